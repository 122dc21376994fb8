package dev.reckoner.world;

import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;

/**
 * Learns how one sender's stamps map to arrival time, and whether they can be believed.
 *
 * <p>The map is anchored on the PDU that arrived soonest after its stamp, so the lag of any other
 * is its network jitter. A clock that strays past the tolerance is distrusted, for longer each
 * time.
 */
final class SenderClock {
  private static final long WINDOW_NANOS = 2 * Nanos.SECOND;
  private static final int WINDOW_SAMPLES = 16;
  private static final long FIRST_PROBATION_NANOS = 2 * Nanos.SECOND;
  private static final long LONGEST_PROBATION_NANOS = 64 * Nanos.SECOND;

  /** Many stamps count whole milliseconds, so lags as small as this show no jitter to take out. */
  private static final long STAMP_NOISE_NANOS = 3_500_000;

  private static final long JITTER_REMEMBERED_NANOS = 60 * Nanos.SECOND;

  private boolean started;
  private long jitteryUntilNanos;
  private int anchorStamp;
  private long anchorNanos;
  private long trackedSinceNanos;
  private long probationNanos;
  private long lastSeenNanos;
  private long lagNanos;

  private long windowStartNanos;
  private int windowSamples;
  private long windowLeastLagNanos;
  private long windowGainNanos;

  /** Takes the stamp of a state that has just arrived. Returns true if it shows a fault. */
  boolean observe(int stamp, long nowNanos, long toleranceNanos) {
    lastSeenNanos = nowNanos;
    if (!started) {
      started = true;
      restart(stamp, nowNanos);
      return false;
    }
    lagNanos = nowNanos - anchorNanos - Timestamp.nanosBetween(anchorStamp, stamp);
    boolean sameKind = Timestamp.isAbsolute(stamp) == Timestamp.isAbsolute(anchorStamp);
    if (lagNanos < 0) {
      windowGainNanos -= lagNanos;
      anchorStamp = stamp;
      anchorNanos = nowNanos;
      lagNanos = 0;
    }
    windowLeastLagNanos = Math.min(windowLeastLagNanos, lagNanos);
    boolean windowOver =
        ++windowSamples >= WINDOW_SAMPLES && nowNanos - windowStartNanos >= WINDOW_NANOS;
    // Jitter leaves some PDUs prompt; if a whole window lags, the clock is running slow.
    boolean slow =
        lagNanos > toleranceNanos || (windowOver && windowLeastLagNanos > toleranceNanos / 4);
    if (slow || windowGainNanos > toleranceNanos || !sameKind) {
      boolean forgiven = nowNanos - trackedSinceNanos > 2 * LONGEST_PROBATION_NANOS;
      boolean wasBelieved = tracks();
      if (forgiven || probationNanos == 0) {
        probationNanos = FIRST_PROBATION_NANOS;
      } else if (wasBelieved) {
        probationNanos = Math.min(2 * probationNanos, LONGEST_PROBATION_NANOS);
      }
      restart(stamp, nowNanos);
      return true;
    }
    if (lagNanos > STAMP_NOISE_NANOS) {
      jitteryUntilNanos = nowNanos + JITTER_REMEMBERED_NANOS;
    }
    if (windowOver) {
      lagNanos -= windowLeastLagNanos;
      anchor(stamp, nowNanos);
    }
    return false;
  }

  private void restart(int stamp, long nowNanos) {
    trackedSinceNanos = nowNanos;
    lagNanos = 0;
    anchor(stamp, nowNanos);
  }

  private void anchor(int stamp, long nowNanos) {
    anchorStamp = stamp;
    anchorNanos = nowNanos - lagNanos;
    windowStartNanos = nowNanos;
    windowSamples = 0;
    windowLeastLagNanos = Long.MAX_VALUE;
    windowGainNanos = 0;
  }

  /** Whether the last stamp can be used to put PDUs in order. */
  boolean tracks() {
    return lastSeenNanos - trackedSinceNanos >= probationNanos;
  }

  /**
   * Whether the last stamp can also say when its state was valid. A stuck or slow clock looks like
   * jitter at first, so a lag is believed only if it is small beside the time tracked so far.
   */
  boolean dates() {
    return tracks() && 5 * lagNanos <= lastSeenNanos - trackedSinceNanos;
  }

  /**
   * How much longer than the quickest the last PDU took to arrive; 0 on a network without jitter.
   */
  long lagNanos() {
    return lastSeenNanos < jitteryUntilNanos ? lagNanos : 0;
  }

  /** The sender's clock less UTC, within half an hour either way. */
  long offsetNanos(long utcOffsetNanos) {
    return started
        ? Timestamp.nanosBetween(Timestamp.of(anchorNanos + utcOffsetNanos, false), anchorStamp)
        : 0;
  }

  String verdict() {
    if (!tracks()) {
      return "unusable";
    }
    return lastSeenNanos - trackedSinceNanos < Nanos.SECOND ? "unproven" : "usable";
  }
}
