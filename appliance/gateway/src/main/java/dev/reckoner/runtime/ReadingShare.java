package dev.reckoner.runtime;

import dev.reckoner.math.Nanos;

/**
 * Shares the box's thread between reading and frames when it cannot do both. A lost PDU is gone for
 * good while a late frame is only late, so a burst is read first. Under a flood that lasts, each
 * gets half the time, so that neither starves.
 */
final class ReadingShare {
  /** So many full reads in a row are a fifth of the default socket buffer. */
  private static final int TURNS_OF_A_BURST = 8;

  private static final long LONGEST_FRAME_GAP_NANOS = 100 * Nanos.MILLISECOND;
  private static final long MOST_CREDIT_NANOS = Nanos.SECOND;

  /** Credit comes back at one part in so many of the time that passes. */
  private static final int CREDIT_DIVISOR = 20;

  private long creditNanos = MOST_CREDIT_NANOS;
  private long lastTurnNanos;
  private long workedAtNanos;
  private long fairUntilNanos;
  private int turnsBehind;

  /** Whether this turn should go to reading again, given whether the last left datagrams unread. */
  boolean readsOn(boolean behind, long nowNanos) {
    long elapsedNanos = nowNanos - lastTurnNanos;
    lastTurnNanos = nowNanos;
    creditNanos = Math.min(MOST_CREDIT_NANOS, creditNanos + elapsedNanos / CREDIT_DIVISOR);
    turnsBehind = behind ? Math.min(turnsBehind + 1, TURNS_OF_A_BURST) : 0;
    if (!behind || nowNanos < fairUntilNanos) {
      return behind;
    }
    if (turnsBehind < TURNS_OF_A_BURST
        || creditNanos <= 0
        || nowNanos - workedAtNanos >= LONGEST_FRAME_GAP_NANOS) {
      return false;
    }
    creditNanos -= elapsedNanos;
    return true;
  }

  /** Notes a turn that went to frames and hosts. */
  void worked(long startNanos, long tookNanos) {
    workedAtNanos = startNanos;
    fairUntilNanos = startNanos + 2 * tookNanos;
  }
}
