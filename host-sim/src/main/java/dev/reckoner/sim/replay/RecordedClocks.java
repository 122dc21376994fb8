package dev.reckoner.sim.replay;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;
import org.agrona.collections.Long2ObjectHashMap;

/**
 * Reads from its stamp how late each PDU was captured, so that its new stamp has no jitter.
 *
 * <p>If a sender stamps two states 5 s apart, and the second is captured 5.04 s after the first,
 * then it lags by 0.04 s, and a replay at 4 times stamps them exactly 1.25 s apart. The box's
 * {@code SenderClock} does not serve here, because it moves its anchor by whole steps, which would
 * show as jitter in the new stamps. A clock that strays is not believed, and its PDUs have no lag.
 */
final class RecordedClocks {
  static final int MOST_CLOCKS = 1 << 16;

  private static final long TOLERANCE_NANOS = 250 * Nanos.MILLISECOND;
  private static final long DISTRUST_NANOS = 64 * Nanos.SECOND;

  /** The anchor follows a crystal that is off by one part in this many. */
  private static final long DRIFT_DIVISOR = 10_000;

  private static final class Clock {
    /** The last stamp, and the time in the capture that it stands for. */
    int stamp;

    long nanos;
    long heardAtNanos;
    long distrustedUntilNanos;

    long lagNanos(int otherStamp, long nowNanos) {
      return nowNanos - nanos - Timestamp.nanosBetween(stamp, otherStamp);
    }
  }

  private final Long2ObjectHashMap<Clock> clocks = new Long2ObjectHashMap<>();

  /** Names a PDU's clock. A simulator's radios are often another program than its entities. */
  static long clockOf(byte[] data, int at, int length) {
    int type = Pdu.type(data, at);
    if (length < Pdu.HEADER_BYTES + Pdu.ID_BYTES || !PduClass.namesOriginator(type)) {
      return EntityKey.NONE;
    }
    return EntityKey.sender(EntityStatePdu.key(data, at)) | (Pdu.isEntityState(type) ? 0 : 1);
  }

  /**
   * Learns from a PDU of the capture.
   *
   * @param unheard whether it comes before what is played, so that a step does no harm
   */
  void observe(long clockKey, int stamp, long nowNanos, boolean unheard) {
    Clock clock = clocks.get(clockKey);
    long lagNanos = 0;
    if (clock != null) {
      lagNanos = clock.lagNanos(stamp, nowNanos);
      long driftNanos = (nowNanos - clock.heardAtNanos) / DRIFT_DIVISOR;
      boolean stuck = stamp == clock.stamp && lagNanos > TOLERANCE_NANOS / 4;
      if (stuck || Math.abs(lagNanos) > TOLERANCE_NANOS) {
        clock.distrustedUntilNanos = nowNanos + DISTRUST_NANOS;
        lagNanos = 0;
      }
      lagNanos -= Math.max(-driftNanos, Math.min(driftNanos, lagNanos));
    } else if (clockKey != EntityKey.NONE && clocks.size() < MOST_CLOCKS) {
      clock = new Clock();
      clocks.put(clockKey, clock);
    } else {
      return;
    }
    clock.stamp = stamp;
    clock.nanos = nowNanos - (unheard ? Math.max(0, lagNanos) : lagNanos);
    clock.heardAtNanos = nowNanos;
  }

  /** How long before this time of the capture the stamp was made; 0 if that cannot be told. */
  long lagNanos(long clockKey, int stamp, long nowNanos) {
    Clock clock = clocks.get(clockKey);
    if (clock == null || stamp == 0 || nowNanos < clock.distrustedUntilNanos) {
      return 0;
    }
    long lagNanos = clock.lagNanos(stamp, nowNanos);
    return Math.abs(lagNanos) <= TOLERANCE_NANOS ? lagNanos : 0;
  }
}
