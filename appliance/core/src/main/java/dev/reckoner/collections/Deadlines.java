package dev.reckoner.collections;

import dev.reckoner.math.Nanos;
import java.util.function.IntConsumer;

/** The time at which each slot expires. */
public final class Deadlines {
  private final long[] nanos;

  /**
   * No deadline is earlier than this. It is too early once that slot has been given a later one.
   */
  private long earliestNanos = Nanos.NEVER;

  public Deadlines(int slots) {
    nanos = new long[slots];
  }

  public long get(int slot) {
    return nanos[slot];
  }

  public void set(int slot, long deadlineNanos) {
    nanos[slot] = deadlineNanos;
    earliestNanos = Math.min(earliestNanos, deadlineNanos);
  }

  /** Visits each slot whose deadline has come. The visitor must give it a later one in the end. */
  public void forEachDue(int slotLimit, long nowNanos, IntConsumer visitor) {
    if (nowNanos < earliestNanos) {
      return;
    }
    long earliest = Nanos.NEVER;
    for (int slot = 0; slot < slotLimit; slot++) {
      while (nanos[slot] <= nowNanos) {
        visitor.accept(slot);
      }
      earliest = Math.min(earliest, nanos[slot]);
    }
    earliestNanos = earliest;
  }
}
