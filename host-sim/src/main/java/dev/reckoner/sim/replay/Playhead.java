package dev.reckoner.sim.replay;

import dev.reckoner.math.Nanos;

/**
 * How the capture's time runs against real time, from one moment on. A position is a time in the
 * capture.
 *
 * @param speed 0 in a pause, and infinite if the datagrams go as fast as they can
 */
record Playhead(long realNanos, long positionNanos, double speed) {
  /** The real time at which a position is reached. */
  long realAt(long position) {
    double aheadNanos = speed == 0 ? Nanos.NEVER : (position - positionNanos) / speed;
    return (long) Math.min(realNanos + aheadNanos, (double) Nanos.NEVER);
  }

  /** The position at a real time. It stands still if the speed is infinite. */
  long positionAt(long real) {
    double aheadNanos = isUnpaced() ? 0 : Math.max(0, real - realNanos) * speed;
    return positionNanos + (long) Math.min(aheadNanos, (double) Nanos.NEVER);
  }

  boolean isUnpaced() {
    return Double.isInfinite(speed);
  }
}
