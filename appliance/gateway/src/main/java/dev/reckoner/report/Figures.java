package dev.reckoner.report;

import dev.reckoner.metrics.Figure;
import dev.reckoner.telemetry.FigureGroup;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The figures of the box, a host or a sender, by key. One that is missing reads as 0 or empty. */
record Figures(Map<String, Object> byKey) {
  double number(Figure figure) {
    return byKey.get(figure.key()) instanceof Number number ? number.doubleValue() : 0;
  }

  long whole(Figure figure) {
    return Math.round(number(figure));
  }

  /** A whole number, with its thousands set apart. */
  String grouped(Figure figure) {
    return String.format(Locale.ROOT, "%,d", whole(figure));
  }

  String text(Figure figure) {
    return String.valueOf(byKey.getOrDefault(figure.key(), ""));
  }

  boolean says(Figure figure) {
    return !text(figure).isEmpty();
  }

  /** From a whole status: each host's figures by its name, or each sender's by its rank. */
  Map<String, Figures> members(FigureGroup group) {
    Map<String, Figures> members = new LinkedHashMap<>();
    byKey.forEach(
        (key, value) -> {
          FigureGroup.Key parsed = FigureGroup.parse(key);
          if (parsed != null && parsed.group() == group) {
            members
                .computeIfAbsent(parsed.member(), unused -> new Figures(new LinkedHashMap<>()))
                .byKey
                .put(parsed.figure().key(), value);
          }
        });
    return members;
  }
}
