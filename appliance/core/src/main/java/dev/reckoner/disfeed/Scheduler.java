package dev.reckoner.disfeed;

import dev.reckoner.disfeed.HeartbeatPlan.Urgency;
import dev.reckoner.disfeed.Turns.Kind;
import dev.reckoner.math.Nanos;
import org.jspecify.annotations.Nullable;

/** Spends a host's cap, packet by packet, on whatever can least afford to wait. */
final class Scheduler {
  /** What has waited longer than this is in a backlog, and has no claim to every packet. */
  private static final long PROMPT_NANOS = 40 * Nanos.MILLISECOND;

  // How many packets a backlog gets before the host's picture gets one.
  private static final int BACKLOG_IN_A_ROW = 3;
  private static final int FLOOD_OF_EVENTS_IN_A_ROW = 7;

  private enum Outcome {
    SENT,
    BLOCKED,
    NOTHING_WAITS
  }

  private final Turns turns = new Turns();
  private final Lanes lanes;
  private final Sorter sorter;
  private final PduSender pdus;
  private final EntityStates states;
  private final Removals removals;
  private final CapLoad load;
  private Access access = Access.ROUTINE;
  private int eventsInARow;
  private int heartbeatsInARow;
  private int backlogInARow;

  Scheduler(
      Lanes lanes,
      Sorter sorter,
      PduSender pdus,
      EntityStates states,
      Removals removals,
      CapLoad load) {
    this.lanes = lanes;
    this.sorter = sorter;
    this.pdus = pdus;
    this.states = states;
    this.removals = removals;
    this.load = load;
  }

  /** Returns the access of the packet that the cap stopped, or null if all has gone. */
  @Nullable Access sendWhileAllowed(boolean capped, long nowNanos) {
    if (!capped) {
      // Nothing has to wait, so nothing need overtake.
      for (Lane lane = nextInOrder(nowNanos); lane != null; lane = nextInOrder(nowNanos)) {
        pdus.sendNext(lane, Access.URGENT, nowNanos);
      }
    }
    Outcome outcome;
    do {
      outcome = sendNext(nowNanos);
    } while (outcome == Outcome.SENT);
    return outcome == Outcome.BLOCKED ? access : null;
  }

  private @Nullable Lane nextInOrder(long nowNanos) {
    sorter.dropStale(nowNanos);
    return lanes.earliest();
  }

  /** When the oldest of what waits came, leaving out corrections; {@link Nanos#NEVER} for none. */
  long waitingSinceNanos() {
    long changeNanos =
        states.nextChange() == HostModel.NONE
            ? Nanos.NEVER
            : states.plan.changesWaitingSinceNanos();
    return Math.min(lanes.waitingSinceNanos(), Math.min(removals.waitingSinceNanos(), changeNanos));
  }

  private Outcome sendNext(long nowNanos) {
    sorter.dropStale(nowNanos);
    Urgency heartbeat = states.heartbeats.urgency();
    access = Access.URGENT;
    if (heartbeat == Urgency.AT_LIMIT) {
      return outcome(states.sendHeartbeat(access, nowNanos));
    }
    if (lanes.has(Lane.EVENTS)) {
      return sendEvent(nowNanos);
    }
    eventsInARow = 0;
    if (lanes.has(Lane.VOICE)) {
      // A hole in a call is worse than an event that finds no reserve.
      long waitedNanos = nowNanos - lanes.waitingSinceNanos(Lane.VOICE);
      access = waitedNanos > Sorter.VOICE_LIFE_NANOS / 2 ? Access.URGENT : Access.VOICE;
      return send(Lane.VOICE, nowNanos);
    }
    access = Access.ROUTINE;
    if (lanes.has(Lane.FOLLOWERS)) {
      return send(Lane.FOLLOWERS, nowNanos);
    }
    Kind kind = nextTurn(true, nowNanos);
    if (heartbeat == Urgency.DUE && (kind == null || !heartbeatsCanYield(nowNanos))) {
      Outcome outcome = outcome(states.sendHeartbeat(access, nowNanos));
      heartbeatsInARow += outcome == Outcome.SENT ? 1 : 0;
      return outcome;
    }
    if (kind == null || mustYield(kind, nowNanos)) {
      Outcome outcome = mendPicture(heartbeat, nowNanos);
      if (outcome != Outcome.NOTHING_WAITS) {
        backlogInARow = outcome == Outcome.SENT ? 0 : backlogInARow;
        return outcome;
      }
    }
    return kind == null ? sendSpare(nowNanos) : takeTurn(kind, nowNanos);
  }

  private Outcome sendEvent(long nowNanos) {
    if (eventsInARow >= FLOOD_OF_EVENTS_IN_A_ROW && load.eventsAreFlooding()) {
      // Else the host would never again hear of a new entity or a threat.
      Kind kind = nextTurn(false, nowNanos);
      if (kind != null || lanes.has(Lane.FOLLOWERS)) {
        Outcome outcome =
            kind == null || lanes.has(Lane.FOLLOWERS)
                ? send(Lane.FOLLOWERS, nowNanos)
                : takeTurn(kind, nowNanos);
        eventsInARow = outcome == Outcome.SENT ? 0 : eventsInARow;
        return outcome;
      }
    }
    Outcome outcome = send(Lane.EVENTS, nowNanos);
    eventsInARow += outcome == Outcome.SENT ? 1 : 0;
    return outcome;
  }

  /**
   * Heartbeats that a burst has made late take a while to catch up, and others get some of that.
   */
  private boolean heartbeatsCanYield(long nowNanos) {
    return heartbeatsInARow >= load.lateHeartbeatsInARow()
        && states.heartbeats.isLate(states.heartbeats.slot(), nowNanos);
  }

  private @Nullable Kind nextTurn(boolean withData, long nowNanos) {
    long removalNanos = removals.waitingSinceNanos();
    // A removal goes before the same ID can come back, unless there is a backlog of them.
    boolean changes =
        states.nextChange() != HostModel.NONE
            && (removalNanos == Nanos.NEVER || nowNanos - removalNanos > Nanos.SECOND);
    turns.setWaitingSince(Kind.REMOVALS, removalNanos);
    turns.setWaitingSince(
        Kind.CHANGES, changes ? states.plan.changesWaitingSinceNanos() : Nanos.NEVER);
    turns.setWaitingSince(Kind.NEWS, lanes.waitingSinceNanos(Lane.NEWS));
    turns.setWaitingSince(Kind.DATA, withData ? lanes.waitingSinceNanos(dataLane()) : Nanos.NEVER);
    return turns.next(nowNanos);
  }

  private Lane dataLane() {
    return lanes.has(Lane.ADDRESSED) ? Lane.ADDRESSED : Lane.DATA;
  }

  /** Whether a backlog has kept corrections waiting for long enough. A missing entity is worse. */
  private boolean mustYield(Kind kind, long nowNanos) {
    return backlogInARow >= BACKLOG_IN_A_ROW
        && turns.waitedNanos(kind, nowNanos) > PROMPT_NANOS
        && !turns.isPressing(kind, nowNanos)
        && (states.nextChange() == HostModel.NONE || states.isKnown(states.nextChange()));
  }

  private Outcome takeTurn(Kind kind, long nowNanos) {
    boolean sent =
        switch (kind) {
          case REMOVALS -> removals.sendFirst(access, nowNanos);
          case CHANGES -> states.send(states.nextChange(), access, nowNanos);
          case NEWS -> pdus.sendNext(Lane.NEWS, access, nowNanos);
          case DATA -> pdus.sendNext(dataLane(), access, nowNanos);
        };
    if (sent) {
      turns.take(kind);
      heartbeatsInARow = 0;
      backlogInARow = Math.min(backlogInARow + 1, BACKLOG_IN_A_ROW);
    }
    return outcome(sent);
  }

  private Outcome mendPicture(Urgency heartbeat, long nowNanos) {
    if (heartbeat != Urgency.NONE) {
      return outcome(states.sendHeartbeat(access, nowNanos));
    }
    int slot = states.nextCorrection();
    return slot != HostModel.NONE && states.plan.nextCorrectionIsNews()
        ? outcome(states.send(slot, access, nowNanos))
        : Outcome.NOTHING_WAITS;
  }

  /** What the host can do without. */
  private Outcome sendSpare(long nowNanos) {
    if (lanes.has(Lane.REPEATS)) {
      return send(Lane.REPEATS, nowNanos);
    }
    if (lanes.has(Lane.ELSEWHERE)) {
      return send(Lane.ELSEWHERE, nowNanos);
    }
    int slot = states.nextCorrection();
    return slot == HostModel.NONE
        ? Outcome.NOTHING_WAITS
        : outcome(states.send(slot, access, nowNanos));
  }

  private Outcome send(Lane lane, long nowNanos) {
    return outcome(pdus.sendNext(lane, access, nowNanos));
  }

  private static Outcome outcome(boolean sent) {
    return sent ? Outcome.SENT : Outcome.BLOCKED;
  }
}
