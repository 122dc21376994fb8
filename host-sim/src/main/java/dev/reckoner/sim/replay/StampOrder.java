package dev.reckoner.sim.replay;

/**
 * Keeps one entity's stamps in order where states that a replay makes meet recorded ones, since
 * receivers drop a state that seems older than their last. Recorded states that came out of order
 * stay so among themselves.
 */
final class StampOrder {
  /** More than the 1,676 ns that a stamp counts in. */
  private static final long STEP_NANOS = 4000;

  private long lastNanos = Long.MIN_VALUE;
  private long lastMadeNanos = Long.MIN_VALUE;

  /** The real time for which to stamp a state that is valid at {@code validNanos}. */
  long next(long validNanos, boolean made) {
    long nanos = Math.max(validNanos, (made ? lastNanos : lastMadeNanos) + STEP_NANOS);
    lastNanos = Math.max(lastNanos, nanos);
    lastMadeNanos = made ? nanos : lastMadeNanos;
    return nanos;
  }
}
