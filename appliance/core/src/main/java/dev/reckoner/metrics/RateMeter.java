package dev.reckoner.metrics;

import dev.reckoner.math.Nanos;

/** A rate over the last second, and its peak over any 200 ms that ended in that second. */
public final class RateMeter {
  private static final long BUCKET_NANOS = 50 * Nanos.MILLISECOND;
  private static final int PER_SECOND = 20;
  private static final int PER_PEAK = 4;
  private static final int RING_MASK = 31;

  private final long[] buckets = new long[RING_MASK + 1];
  private long current;
  private long currentEndNanos = BUCKET_NANOS;

  public void add(long nowNanos, long amount) {
    roll(nowNanos);
    buckets[(int) current & RING_MASK] += amount;
  }

  public long perSecond(long nowNanos) {
    roll(nowNanos);
    return sumBefore(current, PER_SECOND);
  }

  public long peakPerSecond(long nowNanos) {
    roll(nowNanos);
    long peak = 0;
    for (int back = 0; back < PER_SECOND; back++) {
      peak = Math.max(peak, sumBefore(current - back, PER_PEAK));
    }
    return peak * (PER_SECOND / PER_PEAK);
  }

  private long sumBefore(long bucket, int count) {
    long sum = 0;
    for (int back = 1; back <= count; back++) {
      sum += buckets[(int) (bucket - back) & RING_MASK];
    }
    return sum;
  }

  private void roll(long nowNanos) {
    if (nowNanos < currentEndNanos) {
      return;
    }
    long reached = nowNanos / BUCKET_NANOS;
    for (long bucket = Math.max(current + 1, reached - RING_MASK); bucket <= reached; bucket++) {
      buckets[(int) bucket & RING_MASK] = 0;
    }
    current = reached;
    currentEndNanos = (reached + 1) * BUCKET_NANOS;
  }
}
