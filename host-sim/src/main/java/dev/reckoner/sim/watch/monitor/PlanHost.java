package dev.reckoner.sim.watch.monitor;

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
  private static final long ANSWER_WITHIN_NANOS = 5 * Nanos.SECOND;
  private static final long RETRY_MILLIS = 1000;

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
    while (open) {
      try (FrameClient client = FrameClient.connect(box)) {
        while (open) {
          awaitFrame(client);
          plan = Plan.of(client.picture());
          LockSupport.parkNanos(PERIOD_NANOS);
        }
      } catch (IOException e) {
        plan = Plan.none("No frames from " + Addresses.format(box) + ": " + e.getMessage());
        LockSupport.parkNanos(RETRY_MILLIS * Nanos.MILLISECOND);
      }
    }
  }

  private static void awaitFrame(FrameClient client) throws IOException {
    int request = client.request(Duration.ZERO);
    while (client.picture().requestNumber() != request) {
      if (!client.poll(ANSWER_WITHIN_NANOS)) {
        throw new IOException("the box does not answer");
      }
    }
  }

  @Override
  public void close() {
    open = false;
    LockSupport.unpark(thread);
  }
}
