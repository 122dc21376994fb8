package dev.reckoner.sim.watch.monitor;

import dev.reckoner.math.Nanos;
import org.jspecify.annotations.Nullable;

/** All that the monitor knows of one box. */
final class WatchedBox {
  static final long STALE_AFTER_NANOS = 5 * Nanos.SECOND;

  /**
   * The box at one moment.
   *
   * @param silentS null if no telemetry has ever come
   * @param sharedName whether two boxes publish under this name
   */
  record View(
      String name, Health health, @Nullable Double silentS, Reading reading, boolean sharedName) {}

  private final String name;
  private final HistoryStore history;
  private final Journal journal;
  private Reading reading = Reading.NONE;
  private long heardAtNanos;
  private long onlineAtNanos;

  WatchedBox(String name, HistoryStore history, Journal.Saved saved, Moment now) {
    this.name = name;
    this.history = history;
    journal = new Journal(name, history, saved);
    BoxRun run = saved.run();
    double silentS = run == null ? 0 : Math.max(0, now.time() - run.heardAt());
    heardAtNanos = now.nanos() - Nanos.ofSeconds(silentS);
    onlineAtNanos = heardAtNanos;
  }

  void takeStatus(boolean online, Moment now) {
    journal.takeStatus(online, now.time());
    if (online) {
      onlineAtNanos = now.nanos();
    }
    save(now);
  }

  void take(Event event, Moment now) {
    journal.take(event, now.time());
    save(now);
  }

  void take(Reading next, Moment now) {
    boolean sameRun = journal.take(next, now.time());
    history.addSample(name, now.time(), Charts.sample(sameRun ? reading : Reading.NONE, next));
    reading = next;
    heardAtNanos = now.nanos();
    save(now);
  }

  void noteAnySilence(Moment now) {
    if (health(now) == Health.STALE && journal.noteSilence(now.time())) {
      save(now);
    }
  }

  private void save(Moment now) {
    history.saveBox(name, now.time(), journal.saved());
  }

  View view(Moment now) {
    return new View(
        name,
        health(now),
        journal.run() == null ? null : Nanos.toSeconds(now.nanos() - heardAtNanos),
        reading,
        journal.sharesItsName(now.time()));
  }

  private Health health(Moment now) {
    if (journal.isOffline()) {
      return Health.OFFLINE;
    }
    if (now.nanos() - heardAtNanos > STALE_AFTER_NANOS) {
      // A box says that it is online a moment before its first telemetry.
      return now.nanos() - onlineAtNanos > STALE_AFTER_NANOS ? Health.STALE : Health.WAITING;
    }
    if (journal.sharesItsName(now.time())) {
      return Health.FAULT;
    }
    return reading.box().isEmpty() ? Health.WAITING : Health.of(reading.alarms());
  }
}
