package dev.reckoner.sim.watch.monitor;

import dev.reckoner.math.Nanos;
import dev.reckoner.telemetry.Alarm;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that the monitor knows of one box. */
final class WatchedBox {
  static final long STALE_AFTER_NANOS = 5 * Nanos.SECOND;

  /** Any other alarm is a fault, even one from a later version. */
  private static final Set<String> WARNINGS =
      Stream.of(Alarm.values())
          .filter(alarm -> !alarm.isFault())
          .map(Alarm::key)
          .collect(Collectors.toSet());

  /** The box at one moment. {@code silentS} is null if no telemetry has ever come. */
  record View(String name, Health health, @Nullable Double silentS, Reading reading) {}

  private final String name;
  private final Charts charts = new Charts();
  private Reading reading = Reading.NONE;
  private boolean offline;
  private long heardAtNanos;

  WatchedBox(String name, long nowNanos) {
    this.name = name;
    heardAtNanos = nowNanos;
  }

  void setOffline(boolean offline) {
    this.offline = offline;
  }

  void take(Reading next, long nowNanos) {
    charts.add(reading, next, nowNanos);
    reading = next;
    heardAtNanos = nowNanos;
    offline = false;
  }

  View view(long nowNanos) {
    long silentNanos = nowNanos - heardAtNanos;
    return new View(
        name,
        health(silentNanos),
        reading.box().isEmpty() ? null : Nanos.toSeconds(silentNanos),
        reading);
  }

  private Health health(long silentNanos) {
    if (offline) {
      return Health.OFFLINE;
    }
    if (silentNanos > STALE_AFTER_NANOS) {
      return Health.STALE;
    }
    if (reading.box().isEmpty()) {
      return Health.WAITING;
    }
    List<String> alarms = reading.alarms();
    if (alarms.isEmpty()) {
      return Health.OK;
    }
    return WARNINGS.containsAll(alarms) ? Health.WARNING : Health.FAULT;
  }

  Charts charts() {
    return charts;
  }
}
