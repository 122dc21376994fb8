package dev.reckoner.sim.watch.monitor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.reckoner.telemetry.BoxFigure;
import dev.reckoner.telemetry.Topic;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Every box that the broker has told of, with its history. Time is a parameter, and any thread may
 * call.
 */
public final class Fleet implements AutoCloseable {
  public static final int MAX_BOXES = 1000;
  static final int MAX_MESSAGE_BYTES = 256 << 10;

  private static final ObjectMapper JSON = new ObjectMapper();

  /** Messages taken, those that were not a box's, and those of boxes beyond the limit. */
  public record Tally(long taken, long unreadable, long overLimit) {}

  private final HistoryStore history;
  private final Map<String, WatchedBox> boxes = new TreeMap<>();
  private long taken;
  private long unreadable;
  private long overLimit;
  private boolean hasBroker;
  private boolean brokerWasLost;
  private long brokerSinceNanos;
  private boolean closed;

  /** Goes on from where the history ends. */
  Fleet(HistoryStore history, Moment now) {
    this.history = history;
    for (Map.Entry<String, Journal.Saved> box : history.boxes(now.time())) {
      boxes.put(box.getKey(), new WatchedBox(box.getKey(), history, box.getValue(), now));
    }
    history
        .lastKeptAt()
        .ifPresent(
            time -> {
              history.add(
                  HistoryRow.ofMonitor(
                      time, "monitor stopped", HistoryRow.WARNING, HistoryRow.GAP_BEGINS));
              history.add(HistoryRow.ofMonitor(now.time(), "monitor started", HistoryRow.OK, ""));
            });
    history.maintain(now.time());
  }

  /** Takes a message on one of the {@link Topic}s. */
  synchronized void accept(String topic, byte[] payload, Moment now) {
    if (closed) {
      return;
    }
    String name = topic.substring(topic.indexOf('/') + 1, topic.lastIndexOf('/'));
    boolean isStatus = topic.equals(Topic.STATUS.of(name));
    if (isStatus && payload.length == 0) {
      retire(name, now);
    } else if (boxes.size() == MAX_BOXES && !boxes.containsKey(name)) {
      overLimit++;
    } else if (name.isEmpty()
        || name.length() > Reading.MAX_TEXT_CHARS
        || payload.length > MAX_MESSAGE_BYTES) {
      unreadable++;
    } else if (isStatus
        ? takeStatus(name, payload, now)
        : takeJson(name, topic, parse(payload), now)) {
      taken++;
    } else {
      unreadable++;
    }
    history.commitRows();
  }

  /** Clearing the retained status is how a box is retired. Its rows stay. */
  private void retire(String name, Moment now) {
    if (boxes.remove(name) != null) {
      history.forgetBox(name);
      history.add(new HistoryRow(now.time(), name, "", "retired", HistoryRow.OK, ""));
    }
  }

  private boolean takeStatus(String name, byte[] payload, Moment now) {
    String status = new String(payload, StandardCharsets.UTF_8);
    if (!status.equals(Topic.ONLINE) && !status.equals(Topic.OFFLINE)) {
      return false;
    }
    box(name, now).takeStatus(status.equals(Topic.ONLINE), now);
    return true;
  }

  private boolean takeJson(String name, String topic, JsonNode json, Moment now) {
    if (json.path(BoxFigure.SCHEMA.key()).intValue() != BoxFigure.SCHEMA_VERSION) {
      return false;
    }
    if (topic.equals(Topic.TELEMETRY.of(name))) {
      box(name, now).take(Reading.of(json), now);
      return true;
    }
    Event event = Event.of(json);
    if (event.isWellFormed()) {
      box(name, now).take(event, now);
    }
    return event.isWellFormed();
  }

  private static JsonNode parse(byte[] payload) {
    try {
      return JSON.readTree(payload);
    } catch (IOException e) {
      return MissingNode.getInstance();
    }
  }

  private WatchedBox box(String name, Moment now) {
    return boxes.computeIfAbsent(
        name, unused -> new WatchedBox(name, history, Journal.Saved.NONE, now));
  }

  /** {@code problem} is null while the broker is heard, and empty if the cause is not known. */
  synchronized void takeBrokerProblem(@Nullable String problem, Moment now) {
    if (closed) {
      return;
    }
    if (problem == null && !hasBroker) {
      brokerSinceNanos = now.nanos();
      if (brokerWasLost) {
        history.add(HistoryRow.ofMonitor(now.time(), "broker back", HistoryRow.OK, ""));
      }
      brokerWasLost = false;
    } else if (problem != null && !brokerWasLost && (hasBroker || !problem.isEmpty())) {
      history.add(
          HistoryRow.ofMonitor(now.time(), "broker lost", HistoryRow.FAULT, HistoryRow.GAP_BEGINS));
      brokerWasLost = true;
    }
    hasBroker = problem == null;
    history.commitRows();
  }

  /** Notes the boxes that have gone silent, and keeps the history. Call it once a second. */
  synchronized void advance(Moment now) {
    if (closed) {
      return;
    }
    // A box is not to blame while the broker is away, or until it has had time to return.
    if (hasBroker && now.nanos() - brokerSinceNanos > WatchedBox.STALE_AFTER_NANOS) {
      boxes.values().forEach(box -> box.noteAnySilence(now));
    }
    history.maintain(now.time());
  }

  /** The most urgent first, and then by name. */
  synchronized List<WatchedBox.View> views(Moment now) {
    return boxes.values().stream()
        .map(box -> box.view(now))
        .sorted(Comparator.comparing(WatchedBox.View::health))
        .toList();
  }

  synchronized Charts charts(String box, long spanS, Moment now) {
    return history.charts(box, Charts.Span.covering(spanS), now.time());
  }

  /** As {@link HistoryStore#rows}. */
  synchronized HistoryStore.Page rows(String box, long beforeId) {
    return history.rows(box, beforeId);
  }

  synchronized String historyProblem() {
    return history.problem();
  }

  synchronized Tally tally() {
    return new Tally(taken, unreadable, overLimit);
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      history.close();
    }
  }
}
