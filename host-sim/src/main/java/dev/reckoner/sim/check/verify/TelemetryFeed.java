package dev.reckoner.sim.check.verify;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.reckoner.config.Config;
import dev.reckoner.telemetry.BrokerConnection;
import dev.reckoner.telemetry.Topic;
import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.tinylog.Logger;

/** Reads a real box's telemetry from the broker of its configuration, as the box's own user. */
final class TelemetryFeed implements Closeable {
  private static final int FIRST_WITHIN_S = 5;
  private static final int MOST_WAITING = 1024;

  private record Message(long systemNanos, Map<String, Object> figures) {}

  private final BlockingQueue<Message> waiting = new ArrayBlockingQueue<>(MOST_WAITING);
  private final TelemetryLog log;
  private final BrokerConnection broker;

  /** Waits a little for one message, from which totals are then counted. */
  TelemetryFeed(Config config, TelemetryLog log) throws IOException {
    this.log = log;
    String topic = Topic.TELEMETRY.of(config.name());
    log.explainSilence("nothing came on " + topic + " at " + config.mqtt().url());
    BrokerConnection connection = null;
    try {
      connection =
          BrokerConnection.open(
              config.mqtt(), "verify-" + UUID.randomUUID().toString().substring(0, 8), null);
      connection.subscribe(topic, 0, (unused, payload) -> take(payload));
      Message first = waiting.poll(FIRST_WITHIN_S, TimeUnit.SECONDS);
      log.startFrom(first == null ? Map.of() : first.figures);
    } catch (IOException | InterruptedException e) {
      if (connection != null) {
        connection.close();
      }
      throw new IOException("broker " + config.mqtt().url() + ": " + e.getMessage(), e);
    }
    broker = connection;
  }

  private void take(byte[] payload) {
    try {
      waiting.offer(
          new Message(
              System.nanoTime(), Objects.requireNonNullElse(JSON.std.mapFrom(payload), Map.of())));
    } catch (IOException e) {
      Logger.warn("ignored a telemetry message that is not a JSON object");
    }
  }

  /** Hands the log what has come, timed from the given {@link System#nanoTime}. */
  void drain(long startNanos) {
    for (Message message = waiting.poll(); message != null; message = waiting.poll()) {
      log.add(Math.max(0, message.systemNanos - startNanos), message.figures);
    }
  }

  @Override
  public void close() {
    broker.close();
  }
}
