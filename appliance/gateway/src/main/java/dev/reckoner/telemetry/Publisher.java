package dev.reckoner.telemetry;

import dev.reckoner.config.MqttSettings;
import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Publishes a box's status, events and latest telemetry. No caller ever waits for the broker. */
final class Publisher implements AutoCloseable {
  static final int MAX_WAITING_EVENTS = 256;

  /**
   * A broker that has just come back has no subscribers, and would give events to nobody. This is
   * longer than a monitor takes to return.
   */
  private static final long HOLD_EVENTS_NANOS = 3 * Nanos.SECOND;

  private final String name;
  private final BrokerLink<PublishingConnection> link;
  private final AtomicReference<byte @Nullable []> telemetry = new AtomicReference<>();
  private final ArrayDeque<byte[]> events = new ArrayDeque<>();
  private final Map<Topic, String> refusals = new EnumMap<>(Topic.class);
  private final long earlierConnections;
  private long eventsDropped;
  private String version = "";
  private boolean holding;

  /** {@code before} is the closed one whose waiting events and totals this takes over. */
  Publisher(MqttSettings settings, String name, @Nullable Publisher before) {
    this.name = name;
    if (before != null) {
      synchronized (before) {
        events.addAll(before.events);
        eventsDropped = before.eventsDropped;
      }
    }
    earlierConnections = before == null ? 0 : before.connections();
    link =
        new BrokerLink<>(
            settings.url(),
            () -> PublishingConnection.open(settings, "reckoner-" + name, Topic.STATUS.of(name)),
            this::serve);
    link.start();
  }

  private long connections() {
    return earlierConnections + link.connections();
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
    MqttState state = MqttState.CONNECTING;
    String problem = link.problem();
    if (link.isConnected()) {
      state = refusals.isEmpty() ? MqttState.CONNECTED : MqttState.REFUSED;
      problem = refusals.values().stream().findFirst().orElse("");
    }
    status.put(BoxFigure.MQTT.key(), state.key());
    status.put(BoxFigure.MQTT_PROBLEM.key(), problem);
    status.put(BoxFigure.MQTT_VERSION.key(), version);
    status.put(BoxFigure.MQTT_CONNECTIONS.key(), connections());
    status.put(BoxFigure.EVENTS_WAITING.key(), events.size());
    status.put(BoxFigure.EVENTS_DROPPED.key(), eventsDropped);
  }

  private void serve(PublishingConnection connection) throws IOException {
    startSession(connection);
    long startNanos = System.nanoTime();
    // Never twice running, or a box whose connections are all short would send no events.
    holding = !holding && (link.connections() > 1 || oldestEvent() != null);
    boolean announced = false;
    do {
      connection.check();
      announced = announced || publishStatus(connection, Topic.ONLINE);
      holding = holding && System.nanoTime() - startNanos < HOLD_EVENTS_NANOS;
      if (!holding) {
        publishEvents(connection);
      }
      byte[] latest = telemetry.getAndSet(null);
      if (latest != null) {
        publish(connection, Topic.TELEMETRY, latest);
      }
    } while (link.awaitWork());
    publishEvents(connection);
    publishStatus(connection, Topic.OFFLINE);
  }

  private synchronized void startSession(PublishingConnection connection) {
    telemetry.set(null);
    refusals.clear();
    version = connection.hearsRefusals() ? "5" : "3.1.1";
  }

  /** A refused event keeps its place, and is offered again in the next second. */
  private void publishEvents(PublishingConnection connection) throws IOException {
    for (byte[] event = oldestEvent();
        event != null && publish(connection, Topic.EVENTS, event);
        event = oldestEvent()) {
      forget(event);
    }
  }

  private synchronized byte @Nullable [] oldestEvent() {
    return events.peek();
  }

  private synchronized void forget(byte[] event) {
    events.remove(event);
  }

  private boolean publishStatus(PublishingConnection connection, String status) throws IOException {
    return publish(connection, Topic.STATUS, status.getBytes(StandardCharsets.UTF_8));
  }

  /** False if the broker refuses the message. */
  private boolean publish(PublishingConnection connection, Topic topic, byte[] payload)
      throws IOException {
    try {
      connection.publish(topic.of(name), payload, topic == Topic.STATUS);
      setRefusal(topic, null);
      return true;
    } catch (PublishingConnection.RefusedException e) {
      setRefusal(topic, e.getMessage());
      return false;
    }
  }

  private synchronized void setRefusal(Topic topic, @Nullable String why) {
    if (why == null) {
      refusals.remove(topic);
    } else {
      refusals.put(topic, why);
    }
  }

  @Override
  public void close() {
    link.close();
  }
}
