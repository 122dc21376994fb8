package dev.reckoner.world;

import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;

/**
 * Judges whether one sender's stamps can be believed. {@link Dating} puts them to use.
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
  static final long STAMP_NOISE_NANOS = 3_500_000;

  private static final long JITTER_REMEMBERED_NANOS = 60 * Nanos.SECOND;

  /** So many states in a row that lag by a steady amount are on another clock than the rest. */
  private static final int STEADY_LAGS_OF_A_SECOND_CLOCK = 5;

  private boolean started;
  private int steadyLags;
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

  /**
   * Takes the stamp of a state that has just arrived. Returns true if it shows a fault.
   *
   * @param keptItsInterval whether the state took as long to arrive as its entity's last one
   */
  boolean observe(int stamp, boolean keptItsInterval, long nowNanos, long toleranceNanos) {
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
    if (lagNanos > toleranceNanos / 4) {
      steadyLags = keptItsInterval ? steadyLags + 1 : 0;
    }
    if (slow
        || windowGainNanos > toleranceNanos
        || !sameKind
        || steadyLags == STEADY_LAGS_OF_A_SECOND_CLOCK) {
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
    steadyLags = 0;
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
  boolean believes(long stateLagNanos) {
    return tracks() && 5 * stateLagNanos <= lastSeenNanos - trackedSinceNanos;
  }

  /** Whether any state has lately lagged by enough to be worth taking out. */
  boolean showsJitter() {
    return lastSeenNanos < jitteryUntilNanos;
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
