package dev.reckoner.sim.watch.monitor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.reckoner.telemetry.BoxFigure;
import dev.reckoner.telemetry.Topic;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Every box that the broker has told of. Time is a parameter, and any thread may call. */
public final class Fleet {
  public static final int MAX_BOXES = 1000;
  static final int MAX_EVENTS = 200;
  static final int MAX_MESSAGE_BYTES = 256 << 10;

  private static final ObjectMapper JSON = new ObjectMapper();

  /** An alarm raised or cleared, at {@code time} seconds since 1970 by its box's clock. */
  record Event(
      String box, double time, String alarm, String state, String severity, String detail) {}

  /** Messages taken, those that were not a box's, and those of boxes beyond the limit. */
  public record Tally(long taken, long unreadable, long overLimit) {}

  private final Map<String, WatchedBox> boxes = new TreeMap<>();
  private final ArrayDeque<Event> events = new ArrayDeque<>();
  private long taken;
  private long unreadable;
  private long overLimit;

  /** Takes a message on one of the {@link Topic}s. */
  synchronized void accept(String topic, byte[] payload, long nowNanos) {
    String name = topic.substring(topic.indexOf('/') + 1, topic.lastIndexOf('/'));
    boolean isStatus = topic.equals(Topic.STATUS.of(name));
    if (isStatus && payload.length == 0) {
      // Clearing the retained status is how a box is retired.
      boxes.remove(name);
    } else if (boxes.size() == MAX_BOXES && !boxes.containsKey(name)) {
      overLimit++;
    } else if (name.isEmpty()
        || name.length() > Reading.MAX_TEXT_CHARS
        || payload.length > MAX_MESSAGE_BYTES) {
      unreadable++;
    } else if (isStatus
        ? takeStatus(name, payload, nowNanos)
        : takeJson(name, topic, parse(payload), nowNanos)) {
      taken++;
    } else {
      unreadable++;
    }
  }

  private boolean takeStatus(String name, byte[] payload, long nowNanos) {
    String status = new String(payload, StandardCharsets.UTF_8);
    if (!status.equals(Topic.ONLINE) && !status.equals(Topic.OFFLINE)) {
      return false;
    }
    box(name, nowNanos).setOffline(status.equals(Topic.OFFLINE));
    return true;
  }

  private boolean takeJson(String name, String topic, JsonNode json, long nowNanos) {
    if (json.path(BoxFigure.SCHEMA.key()).intValue() != BoxFigure.SCHEMA_VERSION) {
      return false;
    }
    if (topic.equals(Topic.TELEMETRY.of(name))) {
      box(name, nowNanos).take(Reading.of(json), nowNanos);
      return true;
    }
    Event event =
        new Event(
            name,
            json.path(BoxFigure.TIME.key()).doubleValue(),
            Reading.text(json.path("alarm")),
            Reading.text(json.path("state")),
            Reading.text(json.path("severity")),
            Reading.text(json.path("detail")));
    if (event.alarm().isEmpty()) {
      return false;
    }
    // An event comes twice if its first acknowledgement was lost.
    if (!events.contains(event)) {
      events.addFirst(event);
    }
    if (events.size() > MAX_EVENTS) {
      events.removeLast();
    }
    return true;
  }

  private static JsonNode parse(byte[] payload) {
    try {
      return JSON.readTree(payload);
    } catch (IOException e) {
      return MissingNode.getInstance();
    }
  }

  private WatchedBox box(String name, long nowNanos) {
    return boxes.computeIfAbsent(name, unused -> new WatchedBox(name, nowNanos));
  }

  /** The most urgent first, and then by name. */
  synchronized List<WatchedBox.View> views(long nowNanos) {
    return boxes.values().stream()
        .map(box -> box.view(nowNanos))
        .sorted(Comparator.comparing(WatchedBox.View::health))
        .toList();
  }

  /** Empty for a box that is not known. */
  synchronized Map<String, double[]> charts(String name, long nowNanos) {
    WatchedBox box = boxes.get(name);
    return box == null ? Map.of() : box.charts().columns(nowNanos);
  }

  /** The newest first. */
  synchronized List<Event> events() {
    return List.copyOf(events);
  }

  synchronized Tally tally() {
    return new Tally(taken, unreadable, overLimit);
  }
}
