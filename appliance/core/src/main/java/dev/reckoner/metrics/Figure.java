package dev.reckoner.metrics;

import java.util.Locale;

/** A figure that status, telemetry and the reference page all show. Each is an enum constant. */
public interface Figure {
  /** How a figure behaves over time. */
  enum Kind {
    /** Counts up from the start. */
    TOTAL,
    /** Is true of now, or of the last second. */
    GAUGE,
    TEXT
  }

  String name();

  Kind kind();

  String help();

  default String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
