package dev.reckoner.world;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.dis.Quirk;
import dev.reckoner.metrics.Counter;
import dev.reckoner.metrics.Counters;
import dev.reckoner.reckoning.Poses;
import org.jspecify.annotations.Nullable;

/** Notes what each PDU says about its sender, for the scorecard and for {@code why}. */
public final class Scorekeeper {
  private final SenderTable senders;
  private final History history;
  private final Counters<Counter> counters;
  private final Poses reckoned = new Poses();
  private @Nullable Rivalry lastConflict;

  Scorekeeper(SenderTable senders, History history, Counters<Counter> counters) {
    this.counters = counters;
    this.senders = senders;
    this.history = history;
  }

  /** Notes that an entity, which still holds its last state, is now sent from another source. */
  void noteNewSource(Entity entity, long source, int owner, long timeoutNanos, long nowNanos) {
    if (entity.rivalry == null) {
      entity.rivalry = new Rivalry();
    }
    int turns = entity.rivalry.change(entity, source, owner, timeoutNanos, nowNanos);
    if (turns > 0) {
      counters.add(Counter.ID_CONFLICTS, turns);
      lastConflict = entity.rivalry;
      if (entity.sender != null) {
        entity.sender.conflict(turns, entity.key, entity.source, source);
      }
    }
  }

  /** The latest conflict over an ID, with both addresses; empty once it is over. */
  public String conflict(long nowNanos) {
    return lastConflict != null && lastConflict.stands(nowNanos) ? lastConflict.words() : "";
  }

  /** Measures a report against the entity as it was before. */
  void noteReport(
      Entity entity, Sender sender, Kinematics report, long validAtNanos, long nowNanos) {
    if (entity.held) {
      return;
    }
    long silentNanos = nowNanos - Math.max(entity.heardAtNanos, entity.holdChangedAtNanos);
    if (10 * silentNanos > 11 * entity.heartbeatNanos) {
      sender.lateHeartbeat();
    }
    entity.motion.position(validAtNanos, reckoned, 0);
    sender.jumped(Math.sqrt(reckoned.distanceSquared(0, report.x, report.y, report.z)));
  }

  /** Counts a bad PDU against its sender, as far as its first bytes tell who that is. */
  public void noteMalformed(
      Defect defect, byte[] data, int at, int length, long source, long nowNanos) {
    Sender sender =
        defect == Defect.VERSION ? null : noteOriginator(data, at, length, source, nowNanos);
    if (sender != null) {
      sender.malformed();
    }
    if (length >= EntityStatePdu.FORCE && Pdu.isEntityState(Pdu.type(data, at))) {
      history.note(History.Fate.MALFORMED, defect, data, at, length, source, nowNanos);
    }
  }

  /** Counts a PDU that the box has put right, and flags its sender if the PDU names one. */
  public void noteQuirk(Quirk quirk, byte[] data, int at, int length) {
    counters.increment(Counter.of(quirk));
    Sender sender = originator(data, at, length);
    if (sender != null) {
      sender.showed(quirk);
    }
  }

  public void noteWrongExercise(byte[] data, int at, int length, long source, long nowNanos) {
    if (Pdu.isEntityState(Pdu.type(data, at))) {
      history.note(History.Fate.WRONG_EXERCISE, null, data, at, length, source, nowNanos);
    }
  }

  @Nullable Sender noteOriginator(byte[] data, int at, int length, long source, long nowNanos) {
    Sender sender = originator(data, at, length);
    if (sender != null) {
      sender.heard(source, nowNanos);
    }
    return sender;
  }

  private @Nullable Sender originator(byte[] data, int at, int length) {
    return length < EntityStatePdu.FORCE || !PduClass.namesOriginator(Pdu.type(data, at))
        ? null
        : senders.of(EntityStatePdu.key(data, at));
  }
}
