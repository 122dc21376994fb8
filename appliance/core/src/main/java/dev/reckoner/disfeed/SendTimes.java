package dev.reckoner.disfeed;

import dev.reckoner.math.Nanos;
import java.util.Arrays;

/** Counts a host's entities by when each was last sent, to tell how many heartbeats cannot wait. */
final class SendTimes {
  private static final int STEPS = 1024;

  /** So many steps cover the longest that an entity goes unsent. */
  private static final int STEPS_IN_USE = STEPS / 2;

  private final int[] counts = new int[STEPS];
  private long stepNanos = 1;

  /** Empties it. */
  void reset(long longestUnsentNanos) {
    Arrays.fill(counts, 0);
    stepNanos = longestUnsentNanos / STEPS_IN_USE + 1;
  }

  void add(long sentAtNanos, int entities) {
    counts[(int) (sentAtNanos / stepNanos) & (STEPS - 1)] += entities;
  }

  /**
   * How many of the longest unsent must go before {@code fromNanos}, if all the rest are to go
   * within {@code intervalNanos} of their last time, at {@code perSecond}.
   */
  int due(int entities, long oldestNanos, long fromNanos, long intervalNanos, double perSecond) {
    long step = oldestNanos / stepNanos;
    if (fromNanos / stepNanos - step >= STEPS) {
      // The counts have wrapped, and the oldest is long overdue.
      return entities;
    }
    double perStep = perSecond * Nanos.toSeconds(stepNanos);
    double fitting = perSecond * Nanos.toSeconds(step * stepNanos + intervalNanos - fromNanos);
    int due = 0;
    for (int passed = 0; passed < entities && fitting < entities; step++, fitting += perStep) {
      passed += counts[(int) step & (STEPS - 1)];
      due = Math.max(due, passed - Math.max(0, (int) fitting));
    }
    return due;
  }
}
