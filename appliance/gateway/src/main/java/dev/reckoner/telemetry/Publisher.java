package dev.reckoner.telemetry;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Publishes a box's status, events and latest telemetry. No caller ever waits for the broker. */
final class Publisher implements AutoCloseable {
  static final int MAX_WAITING_EVENTS = 256;

  private final String name;
  private final BrokerLink link;
  private final AtomicReference<byte @Nullable []> telemetry = new AtomicReference<>();
  private final ArrayDeque<byte[]> events = new ArrayDeque<>();
  private long eventsDropped;

  Publisher(MqttSettings settings, String name) {
    this.name = name;
    link = new BrokerLink(settings, "reckoner-" + name, Topic.STATUS.of(name), this::serve);
    link.start();
  }

  boolean isConnected() {
    return link.isConnected();
  }

  /** Replaces any that has not gone yet. */
  void offerTelemetry(byte[] json) {
    telemetry.set(json);
    link.wake();
  }

  /** When too many wait, the oldest gives way, so that the last word on each alarm is true. */
  synchronized void offerEvent(byte[] json) {
    if (events.size() == MAX_WAITING_EVENTS) {
      events.remove();
      eventsDropped++;
    }
    events.add(json);
    link.wake();
  }

  synchronized void copyTo(Map<String, Object> status) {
    status.put(BoxFigure.MQTT.key(), link.isConnected() ? "connected" : "connecting");
    status.put(BoxFigure.MQTT_PROBLEM.key(), link.problem());
    status.put(BoxFigure.MQTT_CONNECTIONS.key(), link.connections());
    status.put(BoxFigure.EVENTS_WAITING.key(), events.size());
    status.put(BoxFigure.EVENTS_DROPPED.key(), eventsDropped);
  }

  private void serve(BrokerConnection connection) throws IOException {
    telemetry.set(null);
    publishStatus(connection, Topic.ONLINE);
    do {
      connection.check();
      publishEvents(connection);
      byte[] latest = telemetry.getAndSet(null);
      if (latest != null) {
        connection.publish(Topic.TELEMETRY.of(name), latest, false);
      }
    } while (link.awaitWork());
    publishEvents(connection);
    publishStatus(connection, Topic.OFFLINE);
  }

  private void publishEvents(BrokerConnection connection) throws IOException {
    for (byte[] event = oldestEvent(); event != null; event = oldestEvent()) {
      connection.publish(Topic.EVENTS.of(name), event, false);
      forget(event);
    }
  }

  private synchronized byte @Nullable [] oldestEvent() {
    return events.peek();
  }

  private synchronized void forget(byte[] event) {
    events.remove(event);
  }

  private void publishStatus(BrokerConnection connection, String status) throws IOException {
    connection.publish(Topic.STATUS.of(name), status.getBytes(StandardCharsets.UTF_8), true);
  }

  @Override
  public void close() {
    link.close();
  }
}
