package dev.reckoner.sim.replay;

import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import org.agrona.collections.Long2LongHashMap;

/**
 * Writes the times in PDUs for the real time of a replay. The clock is UTC, unless receivers have
 * had a sender's own stamps: then it runs on from those, since some drop what seems older.
 */
final class Stamper {
  private final long utcOffsetNanos;
  private final Long2LongHashMap offsetsNanos = new Long2LongHashMap(Long.MIN_VALUE);

  /** {@code utcOffsetNanos} is UTC, in nanoseconds since 1970, less the real time. */
  Stamper(long utcOffsetNanos) {
    this.utcOffsetNanos = utcOffsetNanos;
  }

  /** Notes a stamp that goes out as it was recorded. */
  void noteUnchanged(long clock, int stamp, long realNanos) {
    if (offsetsNanos.size() < RecordedClocks.MOST_CLOCKS) {
      int utcStamp = Timestamp.of(realNanos + utcOffsetNanos, false);
      offsetsNanos.put(clock, Timestamp.nanosBetween(utcStamp, stamp));
    }
  }

  /** An absolute stamp stays absolute, and a relative one relative. */
  void stamp(byte[] data, int at, long clock, long realNanos) {
    boolean absolute = Timestamp.isAbsolute(Pdu.timestamp(data, at));
    Pdu.putTimestamp(data, at, Timestamp.of(read(clock, realNanos), absolute));
  }

  private long read(long clock, long realNanos) {
    return realNanos + utcOffsetNanos + offsetsNanos.getOrDefault(clock, 0);
  }

  /**
   * Moves the real-world time of a Stop/Freeze or Start/Resume, which must still have its recorded
   * stamp. One that was to act 8 s after it was sent acts 2 s after, at 4 times.
   */
  void moveOrderTime(
      byte[] data, int at, int length, long recordedUtcNanos, long realNanos, double speed) {
    if (Orders.hasTime(data, at, length)) {
      double delayNanos = Orders.delayNanos(data, at, recordedUtcNanos) / speed;
      long dueNanos = realNanos + (long) Math.min(delayNanos, (double) Timestamp.HOUR_NANOS);
      Orders.putTime(
          data,
          at,
          Timestamp.isAbsolute(Pdu.timestamp(data, at))
              ? read(RecordedClocks.clockOf(data, at, length), dueNanos)
              : dueNanos + utcOffsetNanos);
    }
  }
}
