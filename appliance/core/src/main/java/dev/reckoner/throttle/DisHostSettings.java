package dev.reckoner.throttle;

import dev.reckoner.interest.InterestSettings;
import dev.reckoner.math.Nanos;

/**
 * What one unmodified DIS host gets.
 *
 * @param maxPacketsPerSecond a hard cap over any one second, or {@link #UNCAPPED}
 * @param burst the most packets sent back to back
 * @param bundleBytes the size up to which PDUs share a datagram; 0 for one PDU in each
 */
public record DisHostSettings(
    int maxPacketsPerSecond,
    int burst,
    long heartbeatNanos,
    int bundleBytes,
    InterestSettings interest) {
  public static final int UNCAPPED = 0;

  /** A little over one frame's worth at 60 Hz, so that the host wakes about once a frame. */
  public static int defaultBurst(int maxPacketsPerSecond) {
    return Math.max(maxPacketsPerSecond / 40, Math.min(4, (maxPacketsPerSecond + 4) / 5));
  }

  /** Every entity, a 5 s heartbeat and no bundling, under the given cap. */
  public static DisHostSettings cappedAt(int maxPacketsPerSecond) {
    return new DisHostSettings(
        maxPacketsPerSecond,
        defaultBurst(maxPacketsPerSecond),
        5 * Nanos.SECOND,
        0,
        InterestSettings.EVERYTHING);
  }

  public boolean isCapped() {
    return maxPacketsPerSecond != UNCAPPED;
  }
}
