package dev.reckoner.sim.predict.network;

import org.agrona.collections.LongArrayQueue;

/** One server behind a finite first-in, first-out queue. */
public final class Line {
  public static final long FULL = -1;

  private final int capacity;
  private final LongArrayQueue departures = new LongArrayQueue();
  private long lastDepartureNanos;

  /** The capacity counts the packet being served. */
  public Line(int capacity) {
    this.capacity = capacity;
  }

  /** Returns when the packet's service will end, or {@link #FULL}. Times must not go back. */
  public long offer(long nowNanos, long serviceNanos) {
    while (!departures.isEmpty() && departures.peekLong() <= nowNanos) {
      departures.pollLong();
    }
    if (departures.size() == capacity) {
      return FULL;
    }
    lastDepartureNanos = Math.max(lastDepartureNanos, nowNanos) + serviceNanos;
    departures.addLong(lastDepartureNanos);
    return lastDepartureNanos;
  }
}
