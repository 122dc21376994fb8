package dev.reckoner.sim.hostmodel;

/** Decides which of a host's datagrams or frames wake it. */
public final class Sleeper {
  /** One that comes this soon after the last finds the host still awake. */
  private static final long AWAKE_NANOS = 10_000;

  private long asleepAtNanos = -1;

  /** Takes each arrival in order of time, and says whether the host was asleep. */
  public boolean wakesAt(long nanos) {
    boolean wakes = nanos > asleepAtNanos;
    asleepAtNanos = nanos + AWAKE_NANOS;
    return wakes;
  }
}
