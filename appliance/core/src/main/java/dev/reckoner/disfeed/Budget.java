package dev.reckoner.disfeed;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.RateMeter;
import java.util.Arrays;

/** What a host's cap means for heartbeats and for the share that each kind of traffic gets. */
@SuppressWarnings("EnumOrdinal") // One number for each lane.
final class Budget {
  /** Traffic that competes for the cap, with its weight when all are waiting. */
  enum Lane {
    EVENTS(4),
    CHANGES(4),
    PASSING(2),
    CORRECTIONS(2);

    private final int weight;

    Lane(int weight) {
      this.weight = weight;
    }

    int bit() {
      return 1 << ordinal();
    }
  }

  private static final Lane[] LANES = Lane.values();

  /** Heartbeats and events may take this much of the cap; entities beyond that are shed. */
  private static final double HEARTBEAT_SHARE = 0.9;

  /** The rate counted on when heartbeats have bunched up. */
  private static final double CATCH_UP_SHARE = 0.97;

  /** Events go before all else while they use less than this much of the cap. */
  private static final double EVENT_SHARE = 0.5;

  private static final double SHARE_STEP = 0.05;
  private static final double SHARE_RETURNED_PER_S = 0.02;
  private static final int LEAST_EVENT_RUN = 64;

  private DisHostSettings settings;
  private long frameNanos;
  private final double[] served = new double[LANES.length];
  private final RateMeter eventRate = new RateMeter();
  private double eventShare;
  private double servedLevel;
  private double eventCredit = Double.MAX_VALUE;
  private long creditedAtNanos;
  private double meanStateBytes = EntityStatePdu.BYTES;

  Budget(DisHostSettings settings, long frameNanos) {
    this.settings = settings;
    this.frameNanos = frameNanos;
  }

  /** What has been learnt of the traffic stays. */
  void reconfigure(DisHostSettings newSettings, long newFrameNanos) {
    settings = newSettings;
    frameNanos = newFrameNanos;
  }

  void noteStateSent(int length) {
    meanStateBytes += (length - meanStateBytes) / 256;
  }

  private double statesPerSecond() {
    return (settings.maxPacketsPerSecond() - settings.reserve()) * statesPerPacket();
  }

  private double statesPerPacket() {
    // On average, half a PDU's worth of each bundle stays empty.
    double fitting = settings.bundleBytes() / meanStateBytes;
    return Math.max(1, Math.min(Math.floor(fitting), fitting - 0.5));
  }

  /** The most states that can go between now and the next frame. */
  int statesPerFrame() {
    return settings.isCapped()
        ? (int)
            (statesPerSecond() * Nanos.toSeconds(frameNanos)
                + (settings.burst() + 1) * (statesPerPacket() + 0.5))
        : Integer.MAX_VALUE;
  }

  /** The pace at which heartbeats can be counted on to go: beside the events, or before them. */
  double nanosPerHeartbeat(boolean besideEvents) {
    double share = CATCH_UP_SHARE - (besideEvents ? eventShare : 0);
    return settings.isCapped() ? Nanos.SECOND / (share * statesPerSecond()) : 1;
  }

  private long marginNanos() {
    return settings.heartbeatNanos() / 25;
  }

  /** The age at which an entity's heartbeat is planned to have gone. */
  long heartbeatPlannedNanos() {
    return heartbeatOverdueNanos() - marginNanos() / 2;
  }

  /** A whole burst is paid for a second later, by a pause in which nothing can go. */
  private long pauseNanos() {
    return settings.isCapped()
        ? settings.usableBurst() * Nanos.SECOND / settings.maxPacketsPerSecond()
        : 0;
  }

  /** The age past which a heartbeat goes even before events. */
  long heartbeatOverdueNanos() {
    return settings.heartbeatNanos() - marginNanos() / 2 - pauseNanos();
  }

  void noteEvent(long nowNanos) {
    eventRate.add(nowNanos, 1);
  }

  /** The most entities whose heartbeats fit beside the events of late. Call once a frame. */
  int entityCapacity(long nowNanos) {
    if (!settings.isCapped()) {
      return Integer.MAX_VALUE;
    }
    // It rises at once but falls slowly, and acts in steps, so that entities do not come and go.
    double demand = (double) eventRate.perSecond(nowNanos) / settings.maxPacketsPerSecond();
    double steps = Math.floor(Math.min(demand, EVENT_SHARE) / SHARE_STEP);
    double topOfStep = steps == 0 ? demand : (steps + 0.9) * SHARE_STEP;
    eventShare =
        Math.max(topOfStep, eventShare - SHARE_RETURNED_PER_S * Nanos.toSeconds(frameNanos));
    double share = HEARTBEAT_SHARE - SHARE_STEP * Math.floor(eventShare / SHARE_STEP);
    double perSecond = share * settings.maxPacketsPerSecond() * statesPerPacket();
    return Math.max(1, (int) (perSecond * Nanos.toSeconds(heartbeatPlannedNanos() - frameNanos)));
  }

  boolean eventsGoFirst(long nowNanos) {
    double perSecond = EVENT_SHARE * settings.maxPacketsPerSecond();
    eventCredit =
        Math.min(
            Math.max(perSecond, LEAST_EVENT_RUN),
            eventCredit + perSecond * Nanos.toSeconds(nowNanos - creditedAtNanos));
    creditedAtNanos = nowNanos;
    return eventCredit >= 1 || !settings.isCapped();
  }

  void spendEventCredit() {
    eventCredit -= 1 / statesPerPacket();
  }

  /** Of the lanes whose bits are set, the one that is furthest behind its share. */
  Lane nextLane(int waiting) {
    int best = Integer.numberOfTrailingZeros(waiting);
    for (int lane = best; lane < LANES.length; lane++) {
      // A lane saves up nothing while it is idle.
      served[lane] = Math.max(served[lane], servedLevel);
      if ((waiting & 1 << lane) != 0 && served[lane] < served[best]) {
        best = lane;
      }
    }
    return LANES[best];
  }

  /** With nothing waiting, no lane owes anything. */
  void forgive() {
    Arrays.fill(served, servedLevel);
  }

  void charge(Lane lane) {
    servedLevel = served[lane.ordinal()];
    served[lane.ordinal()] += 1.0 / lane.weight;
  }
}
