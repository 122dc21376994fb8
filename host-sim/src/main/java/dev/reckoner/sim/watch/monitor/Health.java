package dev.reckoner.sim.watch.monitor;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.reckoner.telemetry.Alarm;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

  /** Any other alarm is a fault, even one from a later version. */
  private static final Set<String> WARNINGS =
      Stream.of(Alarm.values())
          .filter(alarm -> !alarm.isFault())
          .map(Alarm::key)
          .collect(Collectors.toUnmodifiableSet());

  /** That of a live box on which these alarms stand. */
  static Health of(List<String> alarms) {
    if (alarms.isEmpty()) {
      return OK;
    }
    return WARNINGS.containsAll(alarms) ? WARNING : FAULT;
  }

  /** Whether the box's last figures are still true. */
  boolean isLive() {
    return this == FAULT || this == WARNING || this == OK;
  }

  @JsonValue
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
