package dev.reckoner.disfeed;

import dev.reckoner.collections.Ranking;
import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.interest.Interest;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.Reissuer;
import dev.reckoner.world.WorldListener;
import org.jspecify.annotations.Nullable;

/** Keeps track of what a DIS host lacks of each entity, and sends entities' states as of now. */
final class EntityStates {
  /** The host has been sent this entity. */
  private static final int KNOWN = DisFeed.FIRST_MARK;

  /** It is new to the host, or looks different. */
  private static final int CHANGED = KNOWN << 1;

  private static final int PARTS_CHANGED = KNOWN << 2;

  /** Its need has been forecast since it last changed. */
  private static final int FORECAST = KNOWN << 3;

  /** Its last state was a heartbeat, which stands in for a report that says nothing new. */
  private static final int HEARTBEATEN = KNOWN << 4;

  /** The host has restarted or been out of reach since it was sent. */
  private static final int DOUBTED = KNOWN << 5;

  /** The marks of an entity that has something to send. */
  static final int WAITING = CHANGED | DisFeed.UNSENT_MARK;

  /** Queues the state of an entity's emitters and radios. */
  interface CatchUp {
    void queueStatesOf(long entityKey, long nowNanos);
  }

  final FramePlan plan;
  final HeartbeatPlan heartbeats;

  private final EntityTable table;
  private final Interest interest;
  private final byte[] flags;
  private final Outbox outbox;
  private final CapLoad load;
  private final Books books;
  private final CatchUp catchUp;
  private final HostModel model;
  private final Forecasts forecasts;
  private final Entity visited;
  private final Reissuer reissuer = new Reissuer();
  private final byte[] scratch = new byte[EntityStatePdu.MAX_BYTES + Pdu.MAX_DATAGRAM_BYTES];

  EntityStates(
      EntityTable table,
      Interest interest,
      byte[] flags,
      Outbox outbox,
      CapLoad load,
      Books books,
      CatchUp catchUp) {
    this.table = table;
    this.interest = interest;
    this.flags = flags;
    this.outbox = outbox;
    this.load = load;
    this.books = books;
    this.catchUp = catchUp;
    visited = table.newView();
    model = new HostModel(table.capacity());
    forecasts = new Forecasts(model, interest.ownship(), table.capacity());
    plan = new FramePlan(model, forecasts);
    heartbeats = new HeartbeatPlan(model);
  }

  void reconfigure(DisHostSettings settings) {
    model.setLongestUnsent(settings.heartbeatNanos() + settings.graceNanos());
    model.setHostGetsOnlyParts(settings.translation().isForOldHost());
    heartbeats.reconfigure(settings);
    forecasts.setHorizon(settings.heartbeatNanos());
  }

  /** As {@link WorldListener#updated}. */
  void changed(int slot, int what, long nowNanos) {
    int bits = flags[slot];
    if ((what & WorldListener.DESCRIPTION) != 0 && (bits & CHANGED) == 0) {
      model.noteChange(slot, (bits & KNOWN) != 0, nowNanos);
      bits |= CHANGED;
    }
    bits |= (what & WorldListener.RECORDS) != 0 ? PARTS_CHANGED : 0;
    flags[slot] = (byte) (bits & ~FORECAST);
  }

  /** Has each known entity sent again, with the state of its emitters and radios behind it. */
  void introduceAllAgain(long nowNanos) {
    for (int slot = 0; slot < table.slotLimit(); slot++) {
      if (isKnown(slot)) {
        changed(slot, WorldListener.DESCRIPTION, nowNanos);
        flags[slot] |= (byte) DOUBTED;
      }
    }
  }

  /** Returns whether the host knew the entity. */
  boolean forget(int slot) {
    if (isKnown(slot)) {
      model.forget(slot);
    }
    return isKnown(slot);
  }

  void clearPlan() {
    plan.clear();
    heartbeats.clear();
  }

  /** Puts a {@link #WAITING} entity in the plan of a host with no cap. */
  void addToPlan(int slot) {
    plan.addUnranked(slot, has(slot, CHANGED));
  }

  /** Puts one in the plan by how much the host needs it. */
  void rank(int slot, int nowMillis, long nowNanos) {
    boolean isChange = has(slot, CHANGED);
    if (!(has(slot, FORECAST) && plan.add(slot, isChange, nowMillis)) && forecast(slot, nowNanos)) {
      plan.add(slot, isChange, nowMillis);
    }
  }

  /** Returns false if the entity turns out to need nothing. */
  private boolean forecast(int slot, long nowNanos) {
    flags[slot] |= (byte) FORECAST;
    if (has(slot, CHANGED)) {
      forecasts.forChange(visited.moveTo(slot), nowNanos);
      return true;
    }
    boolean isNews =
        forecasts.forCorrection(visited.moveTo(slot), has(slot, PARTS_CHANGED), nowNanos);
    return isNews
        || !has(slot, HEARTBEATEN)
        || !books.settleUnsent(slot, HostFigure.PDUS_COALESCED);
  }

  /** The entity that is new or looks different and should go first, or {@link HostModel#NONE}. */
  int nextChange() {
    return next(plan.changes, CHANGED);
  }

  /** The same among those that the host merely has an older report of. */
  int nextCorrection() {
    return next(plan.corrections, DisFeed.UNSENT_MARK);
  }

  /** Passes over entities that have gone, or been sent, since the frame's plan. */
  private int next(Ranking ranking, int need) {
    for (; ranking.size() > 0; ranking.removeHighest()) {
      int slot = ranking.highestSlot();
      if (has(slot, need) && !plan.wasSentThisFrame(slot)) {
        return slot;
      }
    }
    return HostModel.NONE;
  }

  boolean sendHeartbeat(Access access, long nowNanos) {
    int slot = heartbeats.slot();
    if (!send(slot, access, nowNanos)) {
      return false;
    }
    heartbeats.noteSent();
    flags[slot] |= (byte) HEARTBEATEN;
    return true;
  }

  /** Returns false if the cap does not allow it now. */
  boolean send(int slot, Access access, long nowNanos) {
    Entity entity = visited.moveTo(slot);
    return outbox.isOpen(entity.pduLength(), access, nowNanos)
        && sendWritten(entity, write(entity, nowNanos), access, nowNanos);
  }

  /** Writes the entity's state as of now to the start of {@link #written}; returns its length. */
  int write(Entity entity, long nowNanos) {
    return reissuer.write(entity, nowNanos, scratch);
  }

  /** It has room for a whole datagram behind the state. */
  byte[] written() {
    return scratch;
  }

  boolean sendWritten(Entity entity, int length, Access access, long nowNanos) {
    if (!outbox.offer(scratch, 0, length, access, nowNanos)) {
      return false;
    }
    int slot = entity.slot();
    if (books.settleUnsent(slot, HostFigure.PDUS_DELIVERED)) {
      books.waited(PduClass.STATE, entity.heardAtNanos(), nowNanos);
    } else {
      books.count(HostFigure.PDUS_GENERATED, 1);
    }
    if (isKnown(slot) && heartbeats.isLate(slot, nowNanos)) {
      books.count(HostFigure.HEARTBEATS_LATE, 1);
    }
    load.noteStateSent(entity.pduLength());
    boolean isFirst = isLacked(slot);
    noteSent(entity, nowNanos);
    if (isFirst) {
      catchUp.queueStatesOf(entity.key(), nowNanos);
    }
    return true;
  }

  /** Notes that the host has the entity's state as of now. */
  void noteSent(Entity entity, long nowNanos) {
    forget(entity.slot());
    model.learn(entity, nowNanos);
    flags[entity.slot()] = KNOWN;
  }

  /** The view lasts until the next call of any method. */
  @Nullable Entity find(long key) {
    int slot = table.slotOf(key);
    return slot == SlotIndex.NONE ? null : visited.moveTo(slot);
  }

  /** The slot of an entity that the host is to get and has not yet, or {@link HostModel#NONE}. */
  int lacked(long key) {
    int slot = table.slotOf(key);
    return slot != SlotIndex.NONE && interest.delivers(slot) && isLacked(slot)
        ? slot
        : HostModel.NONE;
  }

  private boolean isLacked(int slot) {
    return (flags[slot] & (KNOWN | DOUBTED)) != KNOWN;
  }

  boolean isKnown(int slot) {
    return has(slot, KNOWN);
  }

  private boolean has(int slot, int bits) {
    return (flags[slot] & bits) != 0;
  }
}
