package dev.reckoner.world;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Mistake;
import dev.reckoner.dis.MistakeFinder;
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
  private boolean keepsScore;

  Scorekeeper(
      EntityTable table, SenderTable senders, History history, FigureValues<CoreFigure> counters) {
    this.table = table;
    this.senders = senders;
    this.history = history;
    this.counters = counters;
  }

  void setKeepsScore(boolean keeps) {
    keepsScore = keeps;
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
      sender.lateHeartbeat(entity.key());
    }
    if (!entity.curves()) {
      entity.position(validAtNanos, reckoned, 0);
    } else if (sender.pdusPerSecond < BUSY_PDUS_PER_SECOND || sender.pdus % 8 == 0) {
      entity.prepare(curve).position(validAtNanos, reckoned, 0);
    } else {
      return;
    }
    double jumpM = Math.sqrt(reckoned.distanceSquared(0, state.data, state.at));
    entity.setJumpM((float) jumpM);
    if (sender.jumped(jumpM)) {
      sender.jumpedUnusually(entity.key(), jumpM);
      scrutinise(sender, state);
    }
  }

  /** Looks for mistakes in an Entity State that has been taken. */
  void scrutinise(Sender sender, Arrival state) {
    Mistake inLocation = MistakeFinder.inLocation(state.data, state.at);
    if (inLocation != null) {
      noteMistake(inLocation, sender, state);
    }
    if (inLocation == Mistake.LITTLE_ENDIAN) {
      return;
    }
    if (MistakeFinder.hasLargeAngles(state.data, state.at)) {
      noteMistake(Mistake.LARGE_ANGLES, sender, state);
    }
    if (MistakeFinder.hasPartsAsDoubles(state.data, state.at)) {
      sender.made(Mistake.PARTS_AS_DOUBLES, state.source);
    }
  }

  private static void noteMistake(Mistake mistake, Sender sender, Arrival state) {
    sender.made(mistake, state.source);
    sender.blame(state.key(), WorstEntity.Fault.MISTAKE);
  }

  /** The recent mistakes of an entity's sender, in words; empty for none. */
  public String mistakesOfSender(Entity entity) {
    Sender sender = senders.at(entity.getInt(Entity.SENDER));
    return sender == null ? "" : sender.mistakes();
  }

  /**
   * Counts a bad PDU against its sender, as far as its first bytes tell who that is.
   *
   * @param available the bytes from its start to the end of its datagram
   * @return the mistake that explains it, if one does
   */
  public @Nullable Mistake noteMalformed(Defect defect, Arrival pdu, int available) {
    Mistake mistake = MistakeFinder.inRefused(defect, pdu.data, pdu.at, available);
    boolean hasId = namesSender(pdu);
    long key = hasId ? pdu.key() : EntityKey.NONE;
    if (hasId && MistakeFinder.hasSwappedHeader(pdu.data, pdu.at, available)) {
      key = MistakeFinder.unswapped(key);
    }
    boolean isDis = defect != Defect.VERSION || mistake != null;
    Sender sender =
        hasId && isDis
            ? senders.rowOf(key)
            : senders.rowOfOutsider(Sender.namelessKey(0, pdu.source));
    sender.heard(pdu.source, pdu.nowNanos);
    sender.refused(defect, mistake);
    if (mistake != null) {
      sender.made(mistake, pdu.source);
    }
    if (hasId && Pdu.isEntityState(pdu.type())) {
      history.noteMalformed(key, defect, mistake, pdu);
      if (isDis) {
        sender.blame(key, WorstEntity.Fault.REFUSED);
      }
    }
    return mistake;
  }

  /** Counts a PDU that the box has put right, and flags its sender. */
  public void noteQuirk(Quirk quirk, Arrival pdu) {
    counters.increment(CoreFigure.of(quirk));
    Sender sender = originator(pdu);
    sender.showed(quirk);
    // One datagram of noise in some thousands passes for an early version.
    if (quirk != Quirk.EARLY_VERSION || Pdu.hasItsFamily(pdu.data, pdu.at)) {
      sender.made(quirk.mistake(), pdu.source);
    }
  }

  public void noteWrongExercise(Arrival pdu) {
    if (Pdu.isEntityState(pdu.type())) {
      history.note(History.Fate.WRONG_EXERCISE, pdu);
    }
    if (keepsScore) {
      Sender sender =
          senders.rowOfOutsider(namesSender(pdu) ? EntityKey.sender(pdu.key()) : namelessKey(pdu));
      sender.heard(pdu.source, pdu.nowNanos);
      sender.excluded = true;
    }
  }

  /** Counts a good PDU that is not a state. */
  void noteOther(Arrival pdu) {
    if (keepsScore) {
      originator(pdu).heard(pdu.source, pdu.nowNanos);
    }
  }

  private Sender originator(Arrival pdu) {
    return namesSender(pdu) ? senders.rowOf(pdu.key()) : senders.rowOfOutsider(namelessKey(pdu));
  }

  private static boolean namesSender(Arrival pdu) {
    return pdu.length >= EntityStatePdu.FORCE && PduClass.namesOriginator(pdu.type());
  }

  private static long namelessKey(Arrival pdu) {
    return Sender.namelessKey(Pdu.exercise(pdu.data, pdu.at), pdu.source);
  }
}
