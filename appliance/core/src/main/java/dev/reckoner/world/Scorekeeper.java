package dev.reckoner.world;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.dis.Quirk;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import org.jspecify.annotations.Nullable;

/** Notes what each PDU says about its sender, for the scorecard and for {@code why}. */
public final class Scorekeeper {
  /** From a sender as busy as this, only every eighth jump of a path in body axes is measured. */
  private static final double BUSY_PDUS_PER_SECOND = 200;

  private final EntityTable table;
  private final SenderTable senders;
  private final History history;
  private final FigureValues<CoreFigure> counters;
  private final Poses reckoned = new Poses(1);
  private final Motion curve = new Motion();
  private @Nullable Rivalry lastConflict;

  Scorekeeper(
      EntityTable table, SenderTable senders, History history, FigureValues<CoreFigure> counters) {
    this.table = table;
    this.senders = senders;
    this.history = history;
    this.counters = counters;
  }

  /** Notes that an entity, which still holds its last state, is now sent from another source. */
  void noteNewSource(Entity entity, Arrival state, long timeoutNanos) {
    Rivalry rivalry = table.rivalries.computeIfAbsent(entity.slot(), (int slot) -> new Rivalry());
    int turns = rivalry.change(entity, state, timeoutNanos);
    if (turns > 0) {
      counters.add(CoreFigure.ID_CONFLICTS, turns);
      lastConflict = rivalry;
      Sender sender = senders.at(entity.getInt(Entity.SENDER));
      if (sender != null) {
        sender.conflict(turns, entity.key(), entity.source(), state.source);
      }
    }
  }

  /** A change of hands that was announced is no sign of a conflict. */
  void noteTransfer(long key) {
    Rivalry rivalry = table.rivalries.get(table.slotOf(key));
    if (rivalry != null) {
      rivalry.clear();
    }
  }

  /** The latest conflict over an ID, with both addresses; empty once it is over. */
  public String conflict(long nowNanos) {
    return lastConflict != null && lastConflict.stands(nowNanos) ? lastConflict.words() : "";
  }

  /** Measures a report against the entity as it was before. */
  void noteReport(
      Entity entity, Sender sender, Arrival state, long validAtNanos, Heartbeats heartbeats) {
    long lateBeforeNanos = state.nowNanos - heartbeats.heartbeatNanos(entity) / 10 * 11;
    if (entity.heardAtNanos() < lateBeforeNanos && entity.holdChangedAtNanos() < lateBeforeNanos) {
      sender.lateHeartbeat();
    }
    if (!entity.curves()) {
      entity.position(validAtNanos, reckoned, 0);
    } else if (sender.pdusPerSecond < BUSY_PDUS_PER_SECOND || sender.pdus % 8 == 0) {
      entity.prepare(curve).position(validAtNanos, reckoned, 0);
    } else {
      return;
    }
    sender.jumped(Math.sqrt(reckoned.distanceSquared(0, state.data, state.at)));
  }

  /** Counts a bad PDU against its sender, as far as its first bytes tell who that is. */
  public void noteMalformed(Defect defect, Arrival pdu) {
    Sender sender = defect == Defect.VERSION ? null : noteOriginator(pdu);
    if (sender != null) {
      sender.malformed();
    }
    if (pdu.length >= EntityStatePdu.FORCE && Pdu.isEntityState(pdu.type())) {
      history.note(History.Fate.MALFORMED, defect, pdu);
    }
  }

  /** Counts a PDU that the box has put right, and flags its sender if the PDU names one. */
  public void noteQuirk(Quirk quirk, Arrival pdu) {
    counters.increment(CoreFigure.of(quirk));
    Sender sender = originator(pdu);
    if (sender != null) {
      sender.showed(quirk);
    }
  }

  public void noteWrongExercise(Arrival pdu) {
    if (Pdu.isEntityState(pdu.type())) {
      history.note(History.Fate.WRONG_EXERCISE, null, pdu);
    }
  }

  @Nullable Sender noteOriginator(Arrival pdu) {
    Sender sender = originator(pdu);
    if (sender != null) {
      sender.heard(pdu.source, pdu.nowNanos);
    }
    return sender;
  }

  private @Nullable Sender originator(Arrival pdu) {
    return pdu.length < EntityStatePdu.FORCE || !PduClass.namesOriginator(pdu.type())
        ? null
        : senders.of(pdu.key());
  }
}
