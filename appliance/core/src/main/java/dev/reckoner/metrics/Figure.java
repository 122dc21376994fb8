package dev.reckoner.metrics;

import com.google.errorprone.annotations.Immutable;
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

  @Immutable
  record Meaning(Kind kind, String help) {}

  String name();

  Meaning meaning();

  default Kind kind() {
    return meaning().kind();
  }

  default String help() {
    return meaning().help();
  }

  default String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
