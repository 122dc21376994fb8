package dev.reckoner.sim.predict.network;

import java.util.Arrays;

/** The clock and agenda of a discrete-event simulation: a binary heap that boxes nothing. */
public final class Agenda {
  private long[] times = new long[64];
  private Runnable[] actions = new Runnable[64];
  private int size;
  private long nowNanos;

  public long nowNanos() {
    return nowNanos;
  }

  public void at(long nanos, Runnable action) {
    if (nanos < nowNanos) {
      throw new IllegalArgumentException(
          "an event at " + nanos + " ns is before " + nowNanos + " ns");
    }
    if (size == times.length) {
      times = Arrays.copyOf(times, 2 * size);
      actions = Arrays.copyOf(actions, 2 * size);
    }
    int hole = size++;
    while (hole > 0 && times[(hole - 1) / 2] > nanos) {
      hole = fill(hole, (hole - 1) / 2);
    }
    times[hole] = nanos;
    actions[hole] = action;
  }

  /** Runs every event before the given time, and moves the clock there. */
  public void runUntil(long nanos) {
    while (size > 0 && times[0] < nanos) {
      nowNanos = times[0];
      Runnable action = actions[0];
      removeFirst();
      action.run();
    }
    nowNanos = nanos;
  }

  private void removeFirst() {
    long lastNanos = times[--size];
    int hole = 0;
    for (int child = 1; child < size; child = 2 * hole + 1) {
      child += child + 1 < size && times[child + 1] < times[child] ? 1 : 0;
      if (times[child] >= lastNanos) {
        break;
      }
      hole = fill(hole, child);
    }
    fill(hole, size);
  }

  /** Moves an entry into the hole, and returns the hole that this leaves. */
  private int fill(int hole, int from) {
    times[hole] = times[from];
    actions[hole] = actions[from];
    return from;
  }
}
