package dev.reckoner.sim.watch.monitor;

import dev.reckoner.config.MqttSettings;
import dev.reckoner.math.Nanos;
import dev.reckoner.telemetry.BrokerConnection;
import dev.reckoner.telemetry.BrokerLink;
import dev.reckoner.telemetry.Topic;
import java.io.IOException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives a fleet the broker's messages, and tells it when the broker is away or hung. */
final class Subscription implements AutoCloseable {
  /** Less than a box takes to go stale, so that the broker gets the blame. */
  private static final long HUNG_AFTER_NANOS = 3 * Nanos.SECOND;

  private final Fleet fleet;
  private final BrokerLink<BrokerConnection> link;
  private volatile boolean subscribed;
  private volatile long heardAtNanos;

  Subscription(MqttSettings broker, Fleet fleet) {
    this.fleet = fleet;
    String clientId = Monitor.NAME + "-" + UUID.randomUUID().toString().substring(0, 6);
    link =
        new BrokerLink<>(
            broker.url(), () -> BrokerConnection.open(broker, clientId, null), this::follow);
  }

  void start() {
    link.start();
  }

  private void follow(BrokerConnection connection) throws IOException {
    try {
      for (Topic topic : Topic.values()) {
        // The next telemetry is a second away, so none is worth sending again.
        connection.subscribe(topic.of("+"), topic == Topic.TELEMETRY ? 0 : 1, this::accept);
      }
      heardAtNanos = System.nanoTime();
      subscribed = true;
      report();
      while (link.awaitWork()) {
        connection.check();
        // The connection is kept while the answer is awaited: a slow broker loses no events.
        connection.ping();
        heardAtNanos = System.nanoTime();
      }
    } finally {
      subscribed = false;
      report();
    }
  }

  private void accept(String topic, byte[] payload) {
    Moment now = Moment.now();
    heardAtNanos = now.nanos();
    fleet.accept(topic, payload, now);
  }

  /** Null while all is well, and empty before the cause is known. */
  @Nullable String problem() {
    if (!subscribed) {
      return link.problem();
    }
    long silentNanos = System.nanoTime() - heardAtNanos;
    return silentNanos > HUNG_AFTER_NANOS
        ? "no answer for " + silentNanos / Nanos.SECOND + " s"
        : null;
  }

  /** Call it once a second, since a hung broker makes no call of its own. */
  synchronized void report() {
    fleet.takeBrokerProblem(problem(), Moment.now());
  }

  @Override
  public void close() {
    link.close();
  }
}
