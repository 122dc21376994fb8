package dev.reckoner.sim.watch.monitor;

import dev.reckoner.telemetry.BoxFigure;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Writes the rows of one box's alarms. Events can be lost on the way, so it counts them by their
 * numbers, and checks what they add up to against the alarms that the telemetry lists.
 */
final class AlarmLedger {
  /** What outlasts the monitor. {@code lastNumber} is -1 until it is known. */
  record Saved(List<String> standing, double startTime, long lastNumber) {
    static final Saved NONE = new Saved(List.of(), 0, -1);
  }

  /** An event can arrive a little after the telemetry that shows its effect. */
  private static final int READINGS_TO_AWAIT_EVENTS = 3;

  private static final int MAX_STANDING = 100;

  private final String box;
  private final HistoryStore history;
  private final Set<String> standing;
  private final Set<String> raisedSinceReading = new HashSet<>();
  private double startTime;
  private long lastNumber;
  private int disagreements;

  AlarmLedger(String box, HistoryStore history, Saved saved) {
    this.box = box;
    this.history = history;
    standing = new TreeSet<>(saved.standing());
    startTime = saved.startTime();
    lastNumber = saved.lastNumber();
  }

  Saved saved() {
    return new Saved(standing(), startTime, lastNumber);
  }

  List<String> standing() {
    return List.copyOf(standing);
  }

  void take(Event event, double time) {
    // An event comes twice if its first acknowledgement was lost.
    if (history.has(box, event)) {
      return;
    }
    if (event.number() > 0) {
      countUpTo(event.startTime(), event.number() - 1, time);
      lastNumber = Math.max(lastNumber, event.number());
    }
    // The event that clears an alarm repeats the symptom, which is no longer true.
    String detail = event.isRaised() ? event.detail() : "";
    history.add(
        new HistoryRow(time, box, event.alarm(), event.state(), event.severity(), detail), event);
    if (!event.isRaised()) {
      standing.remove(event.alarm());
    } else if (standing.size() < MAX_STANDING) {
      standing.add(event.alarm());
      raisedSinceReading.add(event.alarm());
    }
    raisedSinceReading.retainAll(standing);
  }

  /** Marks a gap if events up to this number have not all come. */
  private void countUpTo(double runStartTime, long number, double time) {
    if (lastNumber < 0) {
      lastNumber = number;
    } else if (runStartTime != startTime) {
      lastNumber = 0;
    }
    startTime = runStartTime;
    long missed = number - lastNumber;
    if (missed > 0) {
      String detail = (missed == 1 ? "1 event" : missed + " events") + " did not reach the monitor";
      history.add(new HistoryRow(time, box, "", "gap", HistoryRow.WARNING, detail));
      lastNumber = number;
    }
  }

  void check(Reading reading, double now) {
    raisedSinceReading.clear();
    if (reading.number(BoxFigure.EVENTS_WAITING) > 0) {
      disagreements = 0;
      return;
    }
    double runStartTime = reading.number(BoxFigure.START_TIME);
    long events = (long) reading.number(BoxFigure.ALARM_EVENTS);
    List<String> alarms = reading.alarms();
    boolean counted = lastNumber >= 0 && events <= (runStartTime == startTime ? lastNumber : 0);
    if ((counted && standing.equals(Set.copyOf(alarms)))
        || ++disagreements >= READINGS_TO_AWAIT_EVENTS) {
      disagreements = 0;
      countUpTo(runStartTime, events, now);
      String detail = "at or before this time, as the telemetry shows; no event told of it";
      clearAllBut(Set.copyOf(alarms), now, detail);
      for (String alarm : alarms) {
        if (standing.add(alarm)) {
          String severity = Health.of(List.of(alarm)).key();
          history.add(new HistoryRow(now, box, alarm, HistoryRow.RAISED, severity, detail));
        }
      }
    }
  }

  /** A new run starts with no alarm, though its first events come before its first telemetry. */
  void restart(double time) {
    clearAllBut(raisedSinceReading, time, "the box restarted");
  }

  /** For as long as two boxes share the name, their numbers mean nothing. */
  void loseCount() {
    lastNumber = -1;
  }

  private void clearAllBut(Set<String> kept, double time, String detail) {
    for (String alarm : standing()) {
      if (!kept.contains(alarm)) {
        standing.remove(alarm);
        history.add(new HistoryRow(time, box, alarm, HistoryRow.CLEARED, HistoryRow.OK, detail));
      }
    }
  }
}
