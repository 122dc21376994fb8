package dev.reckoner.sim.check.verify;

import dev.reckoner.metrics.Figure;
import dev.reckoner.telemetry.FigureGroup;
import java.util.HashMap;
import java.util.Map;

/** What a box's telemetry said during a run. */
final class TelemetryLog {
  private final Map<String, Double> totalsAtStart = new HashMap<>();
  private final Map<String, Double> highest = new HashMap<>();
  private long messages;
  private long lastNanos;
  private long longestGapNanos;
  private String whySilent = "the box's configuration has no mqtt.broker";

  /** Takes a message from before the run, so that totals count only what the run adds. */
  void startFrom(Map<String, ?> figures) {
    figures.forEach(
        (key, value) -> {
          FigureGroup.Key parsed = FigureGroup.parse(key);
          // A sender's rank changes, so its totals have no one starting point.
          if (value instanceof Number number
              && parsed != null
              && parsed.group() != FigureGroup.SENDER
              && parsed.figure().kind() == Figure.Kind.TOTAL) {
            totalsAtStart.put(key, number.doubleValue());
          }
        });
  }

  void add(long nanos, Map<String, ?> figures) {
    messages++;
    longestGapNanos = longestGapNanos(nanos);
    lastNanos = nanos;
    figures.forEach(
        (key, value) -> {
          if (value instanceof Number number) {
            highest.merge(
                key, number.doubleValue() - totalsAtStart.getOrDefault(key, 0.0), Math::max);
          }
        });
  }

  long messages() {
    return messages;
  }

  /** The gaps from the run's start and up to the given time count too. */
  long longestGapNanos(long nanos) {
    return Math.max(longestGapNanos, nanos - lastNanos);
  }

  /** NaN if no message had the figure. */
  double highest(String key) {
    return highest.getOrDefault(key, Double.NaN);
  }

  String whySilent() {
    return whySilent;
  }

  void explainSilence(String why) {
    whySilent = why;
  }
}
