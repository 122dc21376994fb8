package dev.reckoner.dis;

/** DIS timestamps: bit 0 says absolute, and the rest is time past the hour. */
public final class Timestamp {
  public static final long HOUR_NANOS = 3_600_000_000_000L;

  private static final double NANOS_PER_UNIT = HOUR_NANOS / 0x1p32;

  private Timestamp() {}

  public static boolean isAbsolute(int stamp) {
    return (stamp & 1) != 0;
  }

  /** The stamp of a clock that reads {@code nanos} past any whole hour. */
  public static int of(long nanos, boolean absolute) {
    long halfUnits = Math.round(Math.floorMod(nanos, HOUR_NANOS) / NANOS_PER_UNIT / 2);
    return (int) (halfUnits << 1) | (absolute ? 1 : 0);
  }

  /** The stamp {@code nanos} later on the same clock. */
  public static int plus(int stamp, long nanos) {
    return stamp + of(nanos, false);
  }

  /** {@code later - earlier}, across the hour's wrap; right to half an hour either way. */
  public static long nanosBetween(int earlier, int later) {
    return (long) (((later & ~1) - (earlier & ~1)) * NANOS_PER_UNIT);
  }
}
