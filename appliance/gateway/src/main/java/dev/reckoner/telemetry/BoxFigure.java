package dev.reckoner.telemetry;

import static dev.reckoner.metrics.Figure.Kind.GAUGE;
import static dev.reckoner.metrics.Figure.Kind.TEXT;
import static dev.reckoner.metrics.Figure.Kind.TOTAL;

import dev.reckoner.metrics.Figure;

/** The figures of the program and the board that it runs on. */
public enum BoxFigure implements Figure {
  SCHEMA(GAUGE, "The version of this object's layout"),
  NAME(TEXT, "The box's name"),
  VERSION(TEXT, "Reckoner's version"),
  TIME(GAUGE, "Seconds since 1970, by the box's clock"),
  UPTIME_S(GAUGE, "Seconds since the box started"),
  START_TIME(GAUGE, "What `time` was when the box started. It tells one run from another"),
  ALARMS(TEXT, "The alarms that stand, with commas between"),
  ALARM_EVENTS(TOTAL, "Alarms raised or cleared, which is the `number` of the latest event"),
  CPU_PERCENT(GAUGE, "The process's share of one core in the last second"),
  MEMORY_RESIDENT_BYTES(GAUGE, "The process's resident memory; on Linux only"),
  MEMORY_HEAP_BYTES(GAUGE, "Java heap in use, garbage included"),
  GC_PAUSES(TOTAL, "Garbage collections"),
  GC_PAUSE_MS(TOTAL, "The time that they took"),
  GC_PAUSE_LAST_SECOND_MS(GAUGE, "The part of that time in the last second"),
  TEMPERATURE_C(GAUGE, "The first thermal zone's temperature; only where there is one"),
  SUPPLY_VOLTAGE(TEXT, "`ok` or `low` on a Raspberry Pi; `unknown` where no sensor answers"),
  THROTTLING_FLAGS(GAUGE, "The bits of `vcgencmd get_throttled`; only on older kernels"),
  INTERFACE_DROPS(
      TOTAL,
      "The part of `kernel_drops` that was lost before any socket, in a network card's ring or the kernel's backlog. It counts packets of every kind"),
  MQTT(
      TEXT,
      "`off`, `connecting`, `connected`, or `refused` while the broker turns the box's messages down; the next five are absent while it is `off`"),
  MQTT_PROBLEM(
      TEXT, "Why the box is not connected to its broker, or why the broker refuses its messages"),
  MQTT_VERSION(TEXT, "`5` or `3.1.1`, as of the last connection. Only version 5 reports a refusal"),
  MQTT_CONNECTIONS(TOTAL, "Connections made to the broker"),
  EVENTS_WAITING(GAUGE, "Alarm events that the broker has yet to take"),
  EVENTS_DROPPED(TOTAL, "Alarm events lost because too many waited");

  /** The value of {@link #SCHEMA}. */
  public static final int SCHEMA_VERSION = 1;

  private final Meaning meaning;

  BoxFigure(Kind kind, String help) {
    meaning = new Meaning(kind, help);
  }

  @Override
  public Meaning meaning() {
    return meaning;
  }
}
