package dev.reckoner.disfeed;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;

/**
 * Sets heartbeats, events and voice against a host's cap, to say how much of each can be promised.
 */
final class CapLoad {
  /** What has a deadline fits while it takes no more than this much of the cap. */
  private static final double FITTING = 0.99;

  /** What does not fit is cut down to this much, so that news and corrections still get through. */
  private static final double WHEN_CUT = 0.9;

  /** However many entities there are, voice may have this much of the cap, or one radio's worth. */
  private static final double LEAST_FOR_VOICE = 0.25;

  private static final double ONE_RADIO_PER_SECOND = 55;

  /** However much else there is, the nearest entities keep this much. */
  private static final double LEAST_FOR_HEARTBEATS = 0.25;

  /** The entities carried change only by this much of the cap, so that they do not come and go. */
  private static final double STEP = 0.05;

  /** Entities that were shed for a busy spell of voice stay shed through a lull this long. */
  private static final long LULL_NANOS = 10 * Nanos.SECOND;

  private final Demand events = new Demand();
  private final Demand voice = new Demand();
  private DisHostSettings settings;
  private long frameNanos;
  private double meanStateBytes = EntityStatePdu.BYTES;
  private double packetsPerEvent = 1;
  private boolean hasVoice;
  private double voicePerSecond;
  private double peakVoicePerSecond;
  private long peakUntilNanos;
  private int entitiesCarried;
  private long tooManySinceNanos = Nanos.NEVER;

  /** The share of the cap that has been cleared of heartbeats; NaN while nothing is shed. */
  private double clearedShare = Double.NaN;

  CapLoad(DisHostSettings settings) {
    this.settings = settings;
  }

  /** What has been learnt of the traffic stays. */
  void reconfigure(DisHostSettings newSettings, long newFrameNanos) {
    settings = newSettings;
    frameNanos = newFrameNanos;
  }

  void noteStateSent(int length) {
    meanStateBytes += (length - meanStateBytes) / 256;
  }

  void noteEvent(int length) {
    packetsPerEvent = packetsPerPdu(length);
    events.add(packetsPerEvent);
  }

  void noteVoice(int length) {
    voice.add(packetsPerPdu(length));
    hasVoice = true;
  }

  /** Call once a frame. */
  void advance(int eventsWaiting, double voicePacketsPerSecond, long nowNanos) {
    // A salvo that is within a second of its end is no reason to shed.
    events.advance(
        Math.max(0, eventsWaiting * packetsPerEvent - settings.maxPacketsPerSecond()), nowNanos);
    voice.advance(0, nowNanos);
    voicePerSecond = voicePacketsPerSecond;
    if (voice.meanPerSecond() >= peakVoicePerSecond / 2 || nowNanos > peakUntilNanos) {
      peakVoicePerSecond =
          Math.max(nowNanos > peakUntilNanos ? 0 : peakVoicePerSecond, voice.meanPerSecond());
      peakUntilNanos = nowNanos + LULL_NANOS;
    }
  }

  /** True from the first Signal on: after any silence, the next call must still find a reserve. */
  boolean hasVoice() {
    return hasVoice;
  }

  double packetsPerPdu(int length) {
    return length == Pdu.aligned(length) ? 1 / pdusPerPacket(length) : 1;
  }

  private double pdusPerPacket(double length) {
    // On average, half a PDU's worth of each bundle stays empty.
    double fitting = settings.bundleBytes() / length;
    return Math.max(1, Math.min(Math.floor(fitting), fitting - 0.5));
  }

  private double statesPerPacket() {
    return pdusPerPacket(meanStateBytes);
  }

  /** What routine traffic can count on. */
  private double packetsPerSecond() {
    return PacketCap.steadyPerSecond(settings.maxPacketsPerSecond() - settings.reserve(hasVoice));
  }

  /** The most states that can go between now and the next frame. */
  int statesPerFrame() {
    return settings.isCapped()
        ? (int)
            (packetsPerSecond() * statesPerPacket() * Nanos.toSeconds(frameNanos)
                + (settings.burst() + 1) * (statesPerPacket() + 0.5))
        : Integer.MAX_VALUE;
  }

  /** The entities whose heartbeats one packet a second carries. */
  private double entitiesPerPacket() {
    return statesPerPacket() * Nanos.toSeconds(settings.heartbeatPlannedNanos() - frameNanos);
  }

  private double heartbeatPacketsPerSecond() {
    return entitiesCarried / Math.max(entitiesPerPacket(), 1e-3);
  }

  /** The heartbeats that can go in a second if nothing else does. */
  double fullPace() {
    return settings.isCapped() ? FITTING * packetsPerSecond() * statesPerPacket() : Nanos.SECOND;
  }

  /** The same beside events and voice. */
  double sharedPace() {
    double taken = (events.lastingPerSecond() + voicePerSecond) * statesPerPacket();
    return Math.max(fullPace() - taken, neededPace());
  }

  /** A pace that spreads heartbeats which have bunched up, and leaves half of what is spare. */
  double easyPace() {
    return (sharedPace() + neededPace()) / 2;
  }

  private double neededPace() {
    return Math.min(fullPace(), Math.max(1, heartbeatPacketsPerSecond() * statesPerPacket()));
  }

  /** How many late heartbeats go for each other packet, so that they catch up at the easy pace. */
  double lateHeartbeatsInARow() {
    return easyPace() / (sharedPace() - easyPace());
  }

  /** Whether events have for some time been more than there is room for. That is no burst. */
  boolean eventsAreFlooding() {
    return settings.isCapped()
        && events.lastingPerSecond() > packetsPerSecond() - heartbeatPacketsPerSecond();
  }

  /** The packets a second that voice may take; fewer once some of it is being muted. */
  double roomForVoice(boolean overloaded) {
    double besideEvents =
        (overloaded ? WHEN_CUT : FITTING) * packetsPerSecond() - events.lastingPerSecond();
    double leastHeartbeats =
        Math.min(heartbeatPacketsPerSecond(), LEAST_FOR_HEARTBEATS * packetsPerSecond());
    return Math.max(
        besideEvents - heartbeatPacketsPerSecond(),
        Math.min(leastForVoice(), besideEvents - leastHeartbeats));
  }

  private double leastForVoice() {
    return Math.max(LEAST_FOR_VOICE * packetsPerSecond(), ONE_RADIO_PER_SECOND);
  }

  /** The most entities that the host is to have, of so many that it wants. Call once a frame. */
  int entityCapacity(int wanted, long nowNanos) {
    int capacity =
        settings.isCapped()
            ? Math.max(1, (int) cappedCapacity(wanted, nowNanos))
            : Integer.MAX_VALUE;
    entitiesCarried = Math.min(wanted, capacity);
    return capacity;
  }

  private double cappedCapacity(int wanted, long nowNanos) {
    double whole = packetsPerSecond() * entitiesPerPacket();
    boolean shedding = !Double.isNaN(clearedShare);
    // Each round of heartbeats leaves a packet, which under a small cap is more than the margin.
    double most = Math.min(FITTING, 1 - statesPerPacket() / whole);
    double fitting = shedding ? most - STEP / 2 : most;
    boolean tooMany = wanted > fitting * whole;
    tooManySinceNanos = tooMany ? Math.min(tooManySinceNanos, nowNanos) : Nanos.NEVER;
    // So many can be carried for a moment, by heartbeats that are late but within their limit.
    double bearable =
        WHEN_CUT * whole * (1 + (double) settings.graceNanos() / settings.heartbeatNanos());
    double claimed = shareClaimed(voice.lastingPerSecond());
    boolean overloaded =
        tooMany
            ? shedding
                || wanted > bearable
                || nowNanos - tooManySinceNanos >= Demand.LASTING_S * Nanos.SECOND
            : wanted > (fitting - claimed) * whole;
    if (!overloaded) {
      clearedShare = Double.NaN;
      return Math.max(bearable, FITTING * whole);
    }
    // Where entities are shed in any case, the room for voice is kept between transmissions.
    double share = tooMany ? shareClaimed(peakVoicePerSecond) : claimed;
    if (share < STEP / 2) {
      clearedShare = 0;
    } else if (!shedding || Math.abs(share - clearedShare) > STEP) {
      clearedShare = share;
    }
    // The reserve comes out of what is left, so the first voice does not move the edge by itself.
    double keptShare = Math.min(WHEN_CUT, most - STEP) - clearedShare;
    return keptShare * settings.maxPacketsPerSecond() * entitiesPerPacket();
  }

  private double shareClaimed(double voicePacketsPerSecond) {
    double claimed = events.lastingPerSecond() + Math.min(voicePacketsPerSecond, leastForVoice());
    return Math.min(claimed / packetsPerSecond(), WHEN_CUT - LEAST_FOR_HEARTBEATS);
  }
}
