package dev.reckoner.disfeed;

import dev.reckoner.interest.InterestSettings;
import dev.reckoner.math.Nanos;
import dev.reckoner.translate.Translation;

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
    InterestSettings interest,
    Translation translation) {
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
        InterestSettings.EVERYTHING,
        Translation.NONE);
  }

  /** A burst is paid for by a pause, which must leave room for the heartbeats. */
  int usableBurst() {
    long halfHeartbeat = maxPacketsPerSecond * heartbeatNanos / (2 * Nanos.SECOND);
    return (int) Math.min(burst, Math.max(1, halfHeartbeat));
  }

  /** Packets of each second that routine traffic leaves, so that events and voice need not wait. */
  int reserve(boolean withVoice) {
    int forEvents = Math.min(usableBurst() - 1, Math.max(1, usableBurst() / 6));
    int wanted = withVoice ? Math.max(forEvents, usualBurst() / 2) : forEvents;
    return Math.min(wanted, maxPacketsPerSecond / 20);
  }

  /**
   * The same of each burst. Beside voice it goes in short runs, which are paid for by short pauses.
   */
  int burstReserve(boolean withVoice) {
    return withVoice
        ? Math.max(reserve(true), usableBurst() - (usualBurst() + 1) / 2)
        : reserve(false);
  }

  private int usualBurst() {
    return Math.min(usableBurst(), defaultBurst(maxPacketsPerSecond));
  }

  /** The age at which an entity's heartbeat is planned to have gone. */
  long heartbeatPlannedNanos() {
    return heartbeatDueNanos() - heartbeatNanos / 100;
  }

  /** The age by which it must go. A whole burst is paid for by a pause in which nothing can. */
  long heartbeatDueNanos() {
    long pauseNanos = isCapped() ? usableBurst() * Nanos.SECOND / maxPacketsPerSecond : 0;
    return heartbeatNanos - heartbeatNanos / 100 - pauseNanos;
  }

  /** How late a burst of events or voice may make a heartbeat. */
  long graceNanos() {
    return Math.min(Nanos.SECOND, heartbeatNanos);
  }

  public boolean isCapped() {
    return maxPacketsPerSecond != UNCAPPED;
  }
}
