package dev.reckoner.sim.watch.monitor;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** A box at a glance, the most urgent first. */
public enum Health {
  FAULT,
  /** Not known to have stopped, but its telemetry has. */
  STALE,
  OFFLINE,
  WARNING,
  /** Online, and its first telemetry is not yet due. */
  WAITING,
  OK;

  /** Whether the box's last figures are still true. */
  boolean isLive() {
    return this == FAULT || this == WARNING || this == OK;
  }

  @JsonValue
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
