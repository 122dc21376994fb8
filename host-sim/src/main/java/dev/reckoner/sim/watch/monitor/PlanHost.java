package dev.reckoner.sim.watch.monitor;

import dev.reckoner.client.ClientOptions;
import dev.reckoner.client.FrameClient;
import dev.reckoner.input.Addresses;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.HostNote;
import dev.reckoner.net.Threads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/** The frame host behind the plan view. It asks for a few frames a second, and reconnects. */
final class PlanHost implements AutoCloseable {
  private static final long PERIOD_NANOS = 200 * Nanos.MILLISECOND;

  private static final long GOODBYE_MILLIS = 1000;

  /** A box that answers nothing for this long has a picture too old to show. */
  private static final long SILENCE_NANOS = 5 * Nanos.SECOND;

  /**
   * What the page asks for.
   *
   * @param box the name of the box at that address; empty until its telemetry has shown it
   * @param ranges of that box's hosts
   */
  record Answer(String address, String box, List<Ranges> ranges, Plan picture) {}

  /** A host's {@link HostNote#RANGES} and {@link HostNote#OWNSHIP}. */
  record Ranges(String host, String ranges, String ownship) {}

  /** Unique, so that the box can be known by its telemetry listing a host of this name. */
  private final String program =
      "reckoner-sim monitor " + UUID.randomUUID().toString().substring(0, 8);

  private final InetSocketAddress box;
  private final Thread thread = Threads.daemons("plan-host").newThread(this::run);
  private volatile boolean open = true;
  private volatile Plan plan;
  private volatile String boxName = "";

  PlanHost(InetSocketAddress box) {
    this.box = box;
    plan = Plan.none("Connecting to " + Addresses.format(box));
    thread.start();
  }

  Answer plan(List<WatchedBox.View> fleet) {
    List<Ranges> ranges = List.of();
    for (WatchedBox.View view : fleet) {
      if (view.health().isLive() && hasThisHost(view.reading())) {
        boxName = view.name();
        ranges = ranges(view.reading());
      }
    }
    return new Answer(Addresses.format(box), boxName, ranges, plan);
  }

  private boolean hasThisHost(Reading reading) {
    return reading.hosts().values().stream()
        .anyMatch(host -> Reading.text(host, HostNote.PROGRAM).equals(program));
  }

  private static List<Ranges> ranges(Reading reading) {
    return reading.hosts().entrySet().stream()
        .map(
            host ->
                new Ranges(
                    host.getKey(),
                    Reading.text(host.getValue(), HostNote.RANGES),
                    Reading.text(host.getValue(), HostNote.OWNSHIP)))
        .filter(host -> !host.ranges().isEmpty())
        .toList();
  }

  private void run() {
    ClientOptions options = ClientOptions.DEFAULT.withReconnect(true).withName(program);
    try (FrameClient client = FrameClient.connect(box, options)) {
      client.request(Duration.ZERO);
      long heardAtNanos = System.nanoTime();
      boolean wasLost = false;
      while (open) {
        if (client.poll(PERIOD_NANOS) && client.picture().requestNumber() != 0) {
          if (wasLost) {
            // Another box may have the address now.
            boxName = "";
            wasLost = false;
          }
          long nowNanos = System.nanoTime();
          plan = plan.next(client.picture(), nowNanos - heardAtNanos);
          heardAtNanos = nowNanos;
          LockSupport.parkNanos(PERIOD_NANOS);
          client.request(Duration.ZERO);
        } else if (!client.isConnected()) {
          wasLost = true;
          client.lastLoss().ifPresent(this::showLoss);
        } else if (System.nanoTime() - heardAtNanos > SILENCE_NANOS) {
          showLoss(new IOException("it does not answer"));
        }
      }
    } catch (IOException e) {
      showLoss(e);
    }
  }

  private void showLoss(IOException why) {
    plan = Plan.none("No frames from " + Addresses.format(box) + ": " + why.getMessage());
  }

  /** Waits for the client to say goodbye, without which the box would report a lost host. */
  @Override
  public void close() {
    open = false;
    LockSupport.unpark(thread);
    try {
      thread.join(GOODBYE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
