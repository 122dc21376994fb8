package dev.reckoner.world;

import static java.util.Objects.requireNonNull;

import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.Defect;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityStateUpdatePdu;
import dev.reckoner.dis.MotionBounds;
import dev.reckoner.dis.PartFormat;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Quirk;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Applies Entity States and Updates to the table. The usual one is checked on the wire, compared
 * with the last and copied once. Preparing it for reckoning is left to whoever needs that.
 */
final class Reports {
  private static final int EVERYTHING = WorldListener.DESCRIPTION | WorldListener.RECORDS;

  private final EntityTable table;
  private final SenderTable senders;
  private final History history;
  private final Scorekeeper scorekeeper;
  private final Lifetimes lifetimes;
  private final FigureValues<CoreFigure> counters;
  private final WorldListener listener;
  private final Entity entity;
  private final Dating dating = new Dating();

  /** An Update, laid over the entity's last state. */
  private final Arrival merged = new Arrival().moveTo(new byte[EntityStatePdu.MAX_BYTES], 0, 0);

  private long toleranceNanos;
  private boolean keepsScore;
  private long[] totalAccelerationSenders = new long[0];

  Reports(
      WorldSettings settings,
      EntityTable table,
      SenderTable senders,
      History history,
      Scorekeeper scorekeeper,
      Lifetimes lifetimes,
      FigureValues<CoreFigure> counters,
      WorldListener listener) {
    this.table = table;
    this.senders = senders;
    this.history = history;
    this.scorekeeper = scorekeeper;
    this.lifetimes = lifetimes;
    this.counters = counters;
    this.listener = listener;
    entity = table.newView();
    reconfigure(settings);
  }

  void reconfigure(WorldSettings settings) {
    toleranceNanos = settings.clockToleranceNanos();
    keepsScore = settings.scorecard();
    totalAccelerationSenders =
        settings.totalAccelerationSenders().stream().mapToLong(Long::longValue).sorted().toArray();
  }

  @Nullable Defect accept(Arrival arrival, int slot) {
    boolean known = slot != SlotIndex.NONE;
    if (known) {
      entity.moveTo(slot);
    }
    boolean partial = arrival.type() == Pdu.ENTITY_STATE_UPDATE;
    Arrival state = partial ? merge(arrival, known) : arrival;
    Defect defect = MotionBounds.check(state.data, state.at);
    if (defect != null) {
      return defect;
    }
    Sender sender = known ? senders.at(entity.getInt(Entity.SENDER)) : null;
    if (sender == null) {
      sender = senders.of(arrival.key());
    }
    if (sender == null) {
      counters.increment(CoreFigure.SENDERS_REFUSED);
      senders.rowOf(state.key()).heard(state.source, state.nowNanos);
    } else {
      sender.heard(state.source, state.nowNanos);
    }
    if (partial && !known) {
      counters.increment(CoreFigure.PDUS_UNKNOWN_ENTITY);
      history.note(History.Fate.UPDATE_ONLY, arrival);
      return null;
    }
    if (sender != null) {
      observeClock(sender, state, known);
    }
    if ((EntityStatePdu.appearance(state.data, state.at) & EntityStatePdu.DEACTIVATED) != 0) {
      deactivate(state, known);
    } else if (known) {
      update(state, sender, partial ? WorldListener.PARTIAL : 0);
    } else {
      create(state, sender);
    }
    return null;
  }

  private Arrival merge(Arrival update, boolean known) {
    if (known) {
      Reissuer.bringPartsForward(entity, update.nowNanos, merged.data);
    } else {
      Arrays.fill(merged.data, 0, EntityStatePdu.BYTES, (byte) 0);
    }
    EntityStateUpdatePdu.merge(update.data, update.at, merged.data);
    merged.length = EntityStatePdu.length(merged.data, 0);
    merged.source = update.source;
    merged.origin = update.origin;
    merged.nowNanos = update.nowNanos;
    return merged;
  }

  private void observeClock(Sender sender, Arrival state, boolean known) {
    int stamp = Pdu.timestamp(state.data, state.at);
    boolean steady =
        known
            && sender.clock.showsJitter()
            && Dating.keptItsInterval(entity, stamp, state.nowNanos);
    if (sender.clock.observe(stamp, steady, state.nowNanos, toleranceNanos)) {
      sender.clockFault();
    }
  }

  private void deactivate(Arrival state, boolean known) {
    if (!known) {
      counters.increment(CoreFigure.PDUS_UNKNOWN_ENTITY);
      history.note(History.Fate.DEACTIVATED, state);
      return;
    }
    counters.increment(CoreFigure.PDUS_APPLIED);
    // The final report says where and how the entity ended, which DIS hosts are told.
    table.store(entity, state.data, state.at);
    entity.set(Entity.ENDED, true);
    takeOwner(state);
    lifetimes.remove(entity, true, state.nowNanos);
  }

  private void takeOwner(Arrival state) {
    entity.putLong(Entity.SOURCE, state.source);
    entity.putInt(Entity.ORIGIN, state.origin.id());
  }

  private void create(Arrival state, @Nullable Sender sender) {
    int stamp = Pdu.timestamp(state.data, state.at);
    History.Entry past = history.find(state.key());
    if (past != null
        && past.fate() == History.Fate.DEACTIVATED
        && past.source() == state.source
        && isOlder(sender, stamp, past.stamp, state.nowNanos - past.atNanos())) {
      countLate(sender);
      return;
    }
    int slot = table.add(state.key());
    if (slot == SlotIndex.NONE) {
      counters.increment(CoreFigure.PDUS_TABLE_FULL);
      history.note(History.Fate.TABLE_FULL, state);
      return;
    }
    counters.increment(CoreFigure.ENTITIES_CREATED);
    entity.moveTo(slot);
    takeOwner(state);
    entity.putLong(Entity.HOLD_CHANGED_AT, state.nowNanos);
    entity.setJumpM(Float.NaN);
    anchor(stamp, state.nowNanos);
    if (keepsScore) {
      scorekeeper.scrutinise(rowOf(sender, state), state);
    }
    apply(state, sender, state.nowNanos, EVERYTHING);
  }

  private Sender rowOf(@Nullable Sender sender, Arrival state) {
    return sender == null ? senders.rowOf(state.key()) : sender;
  }

  private void update(Arrival state, @Nullable Sender sender, int partial) {
    int stamp = Pdu.timestamp(state.data, state.at);
    int lastStamp = Pdu.timestamp(entity.page, entity.at);
    boolean described =
        !EntityStatePdu.sameDescription(entity.page, entity.at, state.data, state.at);
    // Another simulator has another clock, and one stamp cannot date two positions.
    boolean undated = stamp == lastStamp && hasMoved(state);
    if (state.source != entity.source() || !entity.isFrom(state.origin)) {
      undated = true;
      described |= !entity.isFrom(state.origin);
      scorekeeper.noteNewSource(entity, state, lifetimes.heartbeats().timeoutNanos(entity));
      entity.setPartFormat(PartFormat.UNSURE);
      takeOwner(state);
    } else if (isOlder(sender, stamp, lastStamp, state.nowNanos - entity.validAtNanos())
        && !dating.hasMovedOn(entity, state)) {
      countLate(sender);
      lifetimes.refresh(entity, state.nowNanos);
      return;
    }
    long validAtNanos = validAt(state, undated ? null : sender, stamp);
    if (entity.isHeld()) {
      described |= lifetimes.endHoldOnReport(entity, state);
    } else if (keepsScore) {
      scorekeeper.noteReport(
          entity, rowOf(sender, state), state, validAtNanos, lifetimes.heartbeats());
    }
    int changes = described ? EVERYTHING : entity.recordCount() > 0 ? changesOfRecords(state) : 0;
    apply(state, sender, validAtNanos, changes | partial);
  }

  private boolean hasMoved(Arrival state) {
    int from = EntityStatePdu.LOCATION;
    int to = EntityStatePdu.ORIENTATION;
    return !Arrays.equals(
        entity.page, entity.at + from, entity.at + to, state.data, state.at + from, state.at + to);
  }

  private int changesOfRecords(Arrival state) {
    int from = state.at + EntityStatePdu.BYTES;
    boolean partsMove = entity.partsMove();
    if (!table.records.differOnlyWhereMoved(
        entity.slot(), state.data, from, entity.recordCount(), partsMove)) {
      return WorldListener.RECORDS;
    }
    return partsMove ? WorldListener.RECORDS | WorldListener.ONLY_MOVING_PARTS : 0;
  }

  /** Whether a state is stamped before one taken moments ago, by a clock that can be believed. */
  private boolean isOlder(@Nullable Sender sender, int stamp, int lastStamp, long sinceLastNanos) {

    long aheadNanos = Timestamp.nanosBetween(stamp, lastStamp);
    return aheadNanos > 0
        && aheadNanos <= toleranceNanos
        && sinceLastNanos <= toleranceNanos
        && sender != null
        && sender.clock.tracks();
  }

  private void countLate(@Nullable Sender sender) {
    counters.increment(CoreFigure.PDUS_LATE);
    if (sender != null) {
      sender.latePdu();
    }
  }

  /** When the report was valid. Without a sender to vouch for its stamp, that is now. */
  private long validAt(Arrival state, @Nullable Sender sender, int stamp) {
    long lagNanos = 0;
    if (sender != null && sender.clock.showsJitter()) {
      lagNanos = dating.lagNanos(entity, state, toleranceNanos);
    } else {
      entity.set(Entity.DATED, false);
    }
    if (sender == null || !sender.clock.believes(lagNanos)) {
      return state.nowNanos;
    }
    anchor(stamp, state.nowNanos - lagNanos);
    return state.nowNanos - lagNanos;
  }

  private void anchor(int stamp, long nanos) {
    entity.putInt(Entity.ANCHOR_STAMP, stamp);
    entity.putLong(Entity.ANCHOR_NANOS, nanos);
  }

  private void apply(Arrival state, @Nullable Sender sender, long validAtNanos, int known) {
    int changes = known | WorldListener.REPORTED;
    counters.increment(CoreFigure.PDUS_APPLIED);
    int dropped = table.store(entity, state.data, state.at);
    entity.putLong(Entity.VALID_AT, validAtNanos);
    entity.set(Entity.STATIONARY, EntityStatePdu.isStationary(state.data, state.at));
    entity.set(
        Entity.TOTAL_ACCELERATION,
        totalAccelerationSenders.length > 0 && sendsTotalAcceleration(state));
    if (sender != null && entity.getInt(Entity.SENDER) == 0) {
      entity.putInt(Entity.SENDER, sender.number);
      sender.entities++;
    }
    if ((changes & WorldListener.DESCRIPTION) != 0) {
      table.noteMarking(entity);
    }
    if (EntityStatePdu.recordCount(state.data, state.at) > 0) {
      counters.add(CoreFigure.RECORDS_DROPPED, dropped);
      if (learnPartFormat(state, sender)) {
        changes = (changes | WorldListener.RECORDS) & ~WorldListener.ONLY_MOVING_PARTS;
      }
    }
    lifetimes.refresh(entity, state.nowNanos);
    listener.updated(entity, changes, state.nowNanos);
  }

  /** Returns true if the entity's parts must now be read in another way. */
  private boolean learnPartFormat(Arrival state, @Nullable Sender sender) {
    PartFormat before = entity.partFormat();
    PartFormat format =
        PartFormat.shownBy(
            Pdu.version(state.data, state.at),
            state.data,
            state.at + EntityStatePdu.BYTES,
            state.at + entity.pduLength());
    if (format == PartFormat.UNSURE) {
      boolean inherits =
          before == PartFormat.UNSURE && sender != null && sender.partFormatSource == state.source;
      format = inherits ? requireNonNull(sender).partFormat : before;
    } else if (sender != null) {
      sender.partFormat = format;
      sender.partFormatSource = state.source;
    }
    if (format == PartFormat.DOUBLES) {
      scorekeeper.noteQuirk(Quirk.PARTS_AS_DOUBLES, state);
    }
    if (format != before) {
      entity.setPartFormat(format);
    }
    return format != before;
  }

  private boolean sendsTotalAcceleration(Arrival state) {
    int algorithm = EntityStatePdu.algorithm(state.data, state.at);
    return Algorithm.usesBodyAxes(algorithm)
        && Algorithm.accelerates(algorithm)
        && Arrays.binarySearch(
                totalAccelerationSenders, EntityKey.id(EntityKey.sender(state.key())))
            >= 0;
  }
}
