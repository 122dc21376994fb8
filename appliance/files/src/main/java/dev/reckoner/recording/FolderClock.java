package dev.reckoner.recording;

import dev.reckoner.math.Nanos;

/**
 * Turns the box's clock, which may step, into the recording's time, which never goes back.
 *
 * <p>If the clock steps back by an hour, the recording's times run on an hour ahead of it, so that
 * intervals stay true. They are the clock's own again as soon as it shows a time later than the
 * last one recorded, as when NTP sets a board that started in 1970.
 */
final class FolderClock {
  /** Datagrams from two sockets can be this far out of order with no step at all. */
  private static final long DISORDER_NANOS = 100 * Nanos.MILLISECOND;

  private long lastNanos;
  private long lastDatagramNanos;
  private long aheadNanos;

  FolderClock(long lastNanos) {
    this.lastNanos = lastDatagramNanos = lastNanos;
  }

  long timeOf(long clockNanos) {
    if (clockNanos >= lastDatagramNanos) {
      aheadNanos = 0;
    } else if (clockNanos + aheadNanos < lastDatagramNanos - DISORDER_NANOS) {
      aheadNanos = lastNanos - clockNanos;
    }
    lastDatagramNanos = Math.max(lastDatagramNanos, clockNanos + aheadNanos);
    return advanceTo(clockNanos + aheadNanos);
  }

  private long advanceTo(long nanos) {
    lastNanos = Math.min(Math.max(lastNanos, nanos), PcapRecords.END_OF_TIME_NANOS - 1);
    return lastNanos;
  }

  /** A remark may be out of order with the datagrams by any amount, so it shows no step back. */
  long timeOfRemark(long clockNanos) {
    return advanceTo(clockNanos >= lastNanos ? clockNanos : clockNanos + aheadNanos);
  }

  long aheadNanos() {
    return aheadNanos;
  }
}
