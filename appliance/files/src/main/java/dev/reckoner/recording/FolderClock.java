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
  private long aheadNanos;

  FolderClock(long lastNanos) {
    this.lastNanos = lastNanos;
  }

  long timeOf(long clockNanos) {
    if (clockNanos >= lastNanos) {
      aheadNanos = 0;
    } else if (clockNanos + aheadNanos < lastNanos - DISORDER_NANOS) {
      aheadNanos = lastNanos - clockNanos;
    }
    lastNanos = Math.max(lastNanos, clockNanos + aheadNanos);
    lastNanos = Math.min(lastNanos, PcapRecords.END_OF_TIME_NANOS - 1);
    return lastNanos;
  }

  /** For a time that may be long past with no step, such as that of a loss. */
  long timeOfRemark(long clockNanos) {
    return clockNanos + aheadNanos < lastNanos ? lastNanos : timeOf(clockNanos);
  }

  long aheadNanos() {
    return aheadNanos;
  }
}
