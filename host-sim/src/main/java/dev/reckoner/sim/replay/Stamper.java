package dev.reckoner.sim.replay;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;
import org.agrona.collections.Long2LongHashMap;

/**
 * Writes the times in PDUs for the real time of a replay. The clock is UTC, unless receivers have
 * had a sender's own stamps: then it runs on from those, since some drop what seems older.
 */
final class Stamper {
  private static final int MOST_CLOCKS = 1 << 16;
  private static final long MOST_JITTER_NANOS = 250 * Nanos.MILLISECOND;

  private final long utcOffsetNanos;
  private final Long2LongHashMap offsetsNanos = new Long2LongHashMap(Long.MIN_VALUE);

  /** {@code utcOffsetNanos} is UTC, in nanoseconds since 1970, less the real time. */
  Stamper(long utcOffsetNanos) {
    this.utcOffsetNanos = utcOffsetNanos;
  }

  /** Names a PDU's clock. A simulator's radios are often another program than its entities. */
  private static long clockOf(byte[] data, int at, int length) {
    int type = Pdu.type(data, at);
    if (length < Pdu.HEADER_BYTES + Pdu.ID_BYTES || !PduClass.namesOriginator(type)) {
      return EntityKey.NONE;
    }
    return EntityKey.sender(EntityStatePdu.key(data, at)) | (Pdu.isEntityState(type) ? 0 : 1);
  }

  /** Notes a PDU that goes out with its recorded stamp. */
  void noteUnchanged(byte[] data, int at, int length, long realNanos) {
    long clock = clockOf(data, at, length);
    int utcStamp = Timestamp.of(realNanos + utcOffsetNanos, false);
    long offsetNanos = Timestamp.nanosBetween(utcStamp, Pdu.timestamp(data, at));
    long behindNanos = offsetsNanos.getOrDefault(clock, offsetNanos) - offsetNanos;
    boolean isJitter = behindNanos > 0 && behindNanos <= MOST_JITTER_NANOS;
    if (!isJitter && offsetsNanos.size() < MOST_CLOCKS) {
      offsetsNanos.put(clock, offsetNanos);
    }
  }

  /** An absolute stamp stays absolute, and a relative one relative. */
  void stamp(byte[] data, int at, int length, long realNanos) {
    boolean absolute = Timestamp.isAbsolute(Pdu.timestamp(data, at));
    Pdu.putTimestamp(data, at, Timestamp.of(read(clockOf(data, at, length), realNanos), absolute));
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
              ? read(clockOf(data, at, length), dueNanos)
              : dueNanos + utcOffsetNanos);
    }
  }
}
