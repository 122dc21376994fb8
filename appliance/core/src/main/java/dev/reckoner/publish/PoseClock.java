package dev.reckoner.publish;

import dev.reckoner.math.Nanos;

/**
 * Maps the times that a host gives one entity's poses to the box's time.
 *
 * <p>Intervals come from the host's clock, which is free of the link's jitter. The offset comes
 * from the poses that arrive soonest. Where the host's clock stands or steps, arrival time stands
 * in; where it runs fast or slow, its pace is learnt.
 */
final class PoseClock {
  /** A clock that is further than this from arrival time has stepped or stood still. */
  private static final long TOLERANCE_NANOS = 250 * Nanos.MILLISECOND;

  private static final long WINDOW_NANOS = 500 * Nanos.MILLISECOND;
  private static final int WINDOW_POSES = 3;

  /** A pace this close to real time is more likely jitter. */
  private static final double PACE_NOISE = 0.02;

  private boolean started;
  private long trueAtNanos;
  private long arrivalNanos;

  // The host's last time, when it first came, and what has been counted for its repeats.
  private long hostNanos;
  private long tickArrivalNanos;
  private long repeatedNanos;

  private long windowStartNanos;
  private int windowPoses;
  private long leastLagNanos;

  // The promptest pose of this window, and of an earlier one.
  private long promptHostNanos, promptArrivalNanos;
  private long anchorHostNanos, anchorArrivalNanos;

  /** The host's seconds to each of the box's. */
  private double pace;

  private double lastRatio, earlierRatio;

  /** Forgets the host's clock, so that the next pose is true when it arrives. */
  void reset() {
    started = false;
  }

  /** When the last pose was true, by the box's clock. It is never after that pose arrived. */
  long trueAtNanos() {
    return trueAtNanos;
  }

  /** Takes the time of a pose, and returns the seconds since the last. */
  double observe(long newHostNanos, boolean moved, long nowNanos) {
    long stepNanos = 0;
    if (!started) {
      start(newHostNanos, nowNanos);
    } else if (newHostNanos != hostNanos) {
      // A difference that overflows is no worse than any other step.
      double claimedNanos = (newHostNanos - hostNanos) / pace - repeatedNanos;
      boolean believed =
          claimedNanos > 0 && claimedNanos <= (double) (nowNanos + TOLERANCE_NANOS - trueAtNanos);
      stepNanos = believed ? Math.round(claimedNanos) : nowNanos - arrivalNanos;
      tick(newHostNanos, nowNanos);
    } else if (moved || nowNanos - tickArrivalNanos > TOLERANCE_NANOS) {
      stepNanos = nowNanos - tickArrivalNanos - repeatedNanos;
      repeatedNanos += stepNanos;
    }
    arrivalNanos = nowNanos;
    trueAtNanos = Math.min(nowNanos, trueAtNanos + stepNanos);
    return Nanos.toSeconds(stepNanos);
  }

  private void start(long newHostNanos, long nowNanos) {
    started = true;
    trueAtNanos = anchorArrivalNanos = nowNanos;
    anchorHostNanos = newHostNanos;
    pace = lastRatio = earlierRatio = 1;
    tick(newHostNanos, nowNanos);
    startWindow();
  }

  private void tick(long newHostNanos, long nowNanos) {
    hostNanos = newHostNanos;
    tickArrivalNanos = nowNanos;
    repeatedNanos = 0;
  }

  private void startWindow() {
    windowStartNanos = tickArrivalNanos + repeatedNanos;
    windowPoses = 0;
    leastLagNanos = Long.MAX_VALUE;
  }

  /**
   * Says that no newer pose waits. The early poses of a bunch lag because they were held up, but a
   * lag that the newest ones share is the clock's.
   */
  void settle() {
    if (arrivalNanos - trueAtNanos > TOLERANCE_NANOS) {
      trueAtNanos = arrivalNanos;
    }
    if (arrivalNanos - trueAtNanos <= leastLagNanos) {
      leastLagNanos = arrivalNanos - trueAtNanos;
      promptHostNanos = hostNanos;
      promptArrivalNanos = arrivalNanos;
    }
    if (++windowPoses >= WINDOW_POSES && arrivalNanos - windowStartNanos >= WINDOW_NANOS) {
      trueAtNanos += leastLagNanos;
      learnPace();
      startWindow();
    }
  }

  /** The median of three windows, so that a single step or pause is not taken for a pace. */
  private void learnPace() {
    long spanNanos = promptArrivalNanos - anchorArrivalNanos;
    if (spanNanos < WINDOW_NANOS / 2) {
      return;
    }
    double ratio = (double) (promptHostNanos - anchorHostNanos) / spanNanos;
    double median =
        Math.max(Math.min(ratio, lastRatio), Math.min(Math.max(ratio, lastRatio), earlierRatio));
    pace = median > 0 && Math.abs(median - 1) > PACE_NOISE ? median : 1;
    earlierRatio = lastRatio;
    lastRatio = ratio;
    anchorHostNanos = promptHostNanos;
    anchorArrivalNanos = promptArrivalNanos;
  }
}
