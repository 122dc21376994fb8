package dev.reckoner.math;

/** Time is a long count of nanoseconds on whichever timeline the caller keeps. */
public final class Nanos {
  public static final long MILLISECOND = 1_000_000;
  public static final long SECOND = 1_000_000_000;

  /** Later than any real time, with room left to add to it. */
  public static final long NEVER = Long.MAX_VALUE / 2;

  private Nanos() {}

  public static long ofSeconds(double seconds) {
    return Math.round(seconds * SECOND);
  }

  public static double toSeconds(long nanos) {
    return nanos * 1e-9;
  }
}
