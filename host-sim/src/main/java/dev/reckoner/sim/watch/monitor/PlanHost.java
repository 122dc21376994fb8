package dev.reckoner.sim.watch.monitor;

import dev.reckoner.client.ClientOptions;
import dev.reckoner.client.FrameClient;
import dev.reckoner.input.Addresses;
import dev.reckoner.math.Nanos;
import dev.reckoner.net.Threads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The frame host behind the plan view. It asks for a few frames a second, and reconnects. */
final class PlanHost implements AutoCloseable {
  private static final long PERIOD_NANOS = 200 * Nanos.MILLISECOND;

  private final InetSocketAddress box;
  private final Thread thread = Threads.daemons("plan-host").newThread(this::run);
  private volatile boolean open = true;
  private volatile Plan plan;

  PlanHost(InetSocketAddress box) {
    this.box = box;
    plan = Plan.none("Connecting to " + Addresses.format(box));
    thread.start();
  }

  Plan plan() {
    return plan;
  }

  private void run() {
    ClientOptions options =
        ClientOptions.DEFAULT.withReconnect(true).withName("reckoner-sim monitor");
    try (FrameClient client = FrameClient.connect(box, options)) {
      client.request(Duration.ZERO);
      while (open) {
        if (client.poll(PERIOD_NANOS) && client.picture().requestNumber() != 0) {
          plan = Plan.of(client.picture());
          LockSupport.parkNanos(PERIOD_NANOS);
          client.request(Duration.ZERO);
        } else if (!client.isConnected()) {
          client.lastLoss().ifPresent(this::showLoss);
        }
      }
    } catch (IOException e) {
      showLoss(e);
    }
  }

  private void showLoss(IOException why) {
    plan = Plan.none("No frames from " + Addresses.format(box) + ": " + why.getMessage());
  }

  @Override
  public void close() {
    open = false;
    LockSupport.unpark(thread);
  }
}
