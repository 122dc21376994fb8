package dev.reckoner.sim.watch.monitor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.metrics.Figure;
import dev.reckoner.telemetry.BoxFigure;
import dev.reckoner.telemetry.FigureGroup;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One message of telemetry, sorted by what each figure describes. It keeps only the figures that
 * this version knows, and only if they are of the right kind: anybody on the broker can publish.
 */
record Reading(
    Map<String, Object> box,
    Map<String, Map<String, Object>> hosts,
    List<Map<String, Object>> senders) {
  static final Reading NONE = new Reading(Map.of(), Map.of(), List.of());
  static final int MAX_TEXT_CHARS = 300;

  /** Beyond this a double counts no longer, and sums of figures could overflow. */
  private static final double MAX_NUMBER = 1e18;

  static Reading of(JsonNode json) {
    Map<String, Object> box = new HashMap<>();
    Map<String, Map<String, Object>> hosts = new LinkedHashMap<>();
    Map<String, Map<String, Object>> senders =
        new TreeMap<>(
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
    for (Map.Entry<String, JsonNode> field : json.properties()) {
      FigureGroup.Key key = FigureGroup.parse(field.getKey());
      Object value = key == null ? null : value(key.figure(), field.getValue());
      if (key != null && value != null) {
        Map<String, Object> figures =
            switch (key.group()) {
              case BOX -> box;
              case HOST -> hosts.computeIfAbsent(key.member(), unused -> new HashMap<>());
              case SENDER -> senders.computeIfAbsent(key.member(), unused -> new HashMap<>());
            };
        figures.put(key.figure().key(), value);
      }
    }
    return new Reading(box, hosts, List.copyOf(senders.values()));
  }

  private static @Nullable Object value(Figure figure, JsonNode value) {
    if (figure.kind() == Figure.Kind.TEXT) {
      return value.isTextual() ? text(value) : null;
    }
    double least = figure.kind() == Figure.Kind.TOTAL ? 0 : -MAX_NUMBER;
    return value.isNumber() && value.asDouble() >= least && value.asDouble() <= MAX_NUMBER
        ? value.numberValue()
        : null;
  }

  static String text(JsonNode value) {
    String text = value.asText();
    return text.substring(0, Math.min(text.length(), MAX_TEXT_CHARS));
  }

  /** One of the box's own figures, or 0. */
  double number(Figure figure) {
    return number(box, figure);
  }

  static double number(Map<String, Object> figures, Figure figure) {
    return figures.get(figure.key()) instanceof Number number ? number.doubleValue() : 0;
  }

  static String text(Map<String, Object> figures, Figure figure) {
    return figures.getOrDefault(figure.key(), "").toString();
  }

  List<String> alarms() {
    return Stream.of(text(box, BoxFigure.ALARMS).split(",", -1))
        .filter(alarm -> !alarm.isEmpty())
        .distinct()
        .toList();
  }
}
