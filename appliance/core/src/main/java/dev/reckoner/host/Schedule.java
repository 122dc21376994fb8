package dev.reckoner.host;

import dev.reckoner.math.Nanos;

/** Ticks at a steady rate from time 0, without drift. */
public final class Schedule {
  private final double periodNanos;
  private long nextTick;

  public Schedule(double rateHz, long nowNanos) {
    periodNanos = Nanos.SECOND / rateHz;
    nextTick = (long) Math.ceil(nowNanos / periodNanos);
  }

  public long periodNanos() {
    return (long) periodNanos;
  }

  public long dueNanos() {
    return timeOf(nextTick);
  }

  /** Moves on past {@code nowNanos}, and returns how many ticks have come since the last call. */
  public long take(long nowNanos) {
    if (nowNanos < dueNanos()) {
      return 0;
    }
    long first = nextTick;
    nextTick = Math.max(nextTick, (long) (nowNanos / periodNanos)) + 1;
    if (dueNanos() <= nowNanos) {
      nextTick++;
    }
    return nextTick - first;
  }

  /** When the tick last taken was due. */
  public long lastDueNanos() {
    return timeOf(nextTick - 1);
  }

  private long timeOf(long tick) {
    return Math.round(tick * periodNanos);
  }
}
