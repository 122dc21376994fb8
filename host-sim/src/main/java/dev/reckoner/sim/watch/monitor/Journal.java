package dev.reckoner.sim.watch.monitor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of one box: its outages, its restarts, and through a ledger its alarms. Times are
 * in seconds since 1970, by the monitor's clock.
 */
final class Journal {
  enum Presence {
    PRESENT,
    SILENT,
    OFFLINE
  }

  /** What outlasts the monitor. */
  record Saved(Presence presence, @Nullable BoxRun run, AlarmLedger.Saved alarms) {
    static final Saved NONE = new Saved(Presence.PRESENT, null, AlarmLedger.Saved.NONE);
  }

  /** Two boxes of one name oust each other from the broker every few seconds. */
  private static final double SHARED_FOR_S = 60;

  private final String box;
  private final HistoryStore history;
  private final AlarmLedger alarms;
  private final BoxClock clock = new BoxClock();
  private Presence presence;
  private @Nullable BoxRun run;
  private @Nullable BoxRun replaced;
  private double sharedUntil;
  private boolean saidOffline;

  Journal(String box, HistoryStore history, Saved saved) {
    this.box = box;
    this.history = history;
    alarms = new AlarmLedger(box, history, saved.alarms());
    presence = saved.presence();
    run = saved.run();
    if (run != null) {
      clock.observe(run, true);
    }
  }

  Saved saved() {
    return new Saved(presence, run, alarms.saved());
  }

  /** Null until the box's first telemetry. */
  @Nullable BoxRun run() {
    return run;
  }

  boolean isOffline() {
    return presence == Presence.OFFLINE;
  }

  boolean sharesItsName(double now) {
    return now < sharedUntil;
  }

  void takeStatus(boolean online, double now) {
    saidOffline = !online;
    // Each time that one of two namesakes ousts the other, the broker says that it is offline.
    if (saidOffline != isOffline() && !sharesItsName(now)) {
      become(online ? Presence.PRESENT : Presence.OFFLINE, now);
    }
  }

  /** Says whether that is news. */
  boolean noteSilence(double now) {
    if (presence != Presence.PRESENT) {
      return false;
    }
    become(saidOffline ? Presence.OFFLINE : Presence.SILENT, now);
    return true;
  }

  private void become(Presence next, double now) {
    presence = next;
    List<String> standing = alarms.standing();
    String last =
        standing.isEmpty()
            ? ""
            : "; its last alarms were " + String.join(", ", standing).replace('_', ' ');
    switch (next) {
      case PRESENT -> write(now, "back", HistoryRow.OK, "");
      case SILENT -> write(now, "silent", HistoryRow.FAULT, "its telemetry has stopped" + last);
      case OFFLINE ->
          write(now, "offline", HistoryRow.FAULT, "it stopped, or the broker lost it" + last);
    }
  }

  void take(Event event, double now) {
    if (sharesItsName(now)) {
      alarms.loseCount();
    }
    alarms.take(event, clock.toMonitorTime(event.time(), now));
  }

  /** Says whether the reading is of the same run as the last. */
  boolean take(Reading reading, double now) {
    BoxRun last = run;
    BoxRun next = BoxRun.of(reading, now);
    boolean continues = last != null && next.continues(last);
    if (last != null && !continues) {
      changeRun(last, next, now);
    }
    run = next;
    clock.observe(next, !continues);
    saidOffline = false;
    if (presence != Presence.PRESENT) {
      become(Presence.PRESENT, now);
    }
    if (sharesItsName(now)) {
      alarms.loseCount();
    } else {
      alarms.check(reading, now);
    }
    return continues;
  }

  private void changeRun(BoxRun last, BoxRun next, double now) {
    boolean tookTurns = replaced != null && next.continues(replaced);
    replaced = last;
    if (tookTurns || next.overlaps(last)) {
      if (!sharesItsName(now)) {
        write(now, "shared name", HistoryRow.FAULT, "two boxes publish under this name");
      }
      sharedUntil = now + SHARED_FOR_S;
    } else if (!sharesItsName(now)) {
      double time = Math.max(last.heardAt(), next.startedAt());
      write(time, "restarted", HistoryRow.WARNING, "");
      alarms.restart(time);
    }
  }

  private void write(double time, String state, String severity, String detail) {
    history.add(new HistoryRow(time, box, "", state, severity, detail));
  }
}
