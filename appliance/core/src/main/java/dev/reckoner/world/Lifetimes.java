package dev.reckoner.world;

import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.FreezeOrder;
import dev.reckoner.dis.FreezeOrder.Effect;
import dev.reckoner.emitters.Emitter;
import dev.reckoner.emitters.EmitterLifetimes;
import dev.reckoner.emitters.EmitterTable;
import dev.reckoner.emitters.Emitters;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import java.util.function.IntConsumer;

/** Ends and pauses entities: timeouts, deactivation, and holds from Stop/Freeze. */
final class Lifetimes {
  /** Passes over the table are spaced by this, so that a flood of orders cannot take the thread. */
  private static final long NANOS_PER_ENTITY_PASSED = 200;

  private final EntityTable table;
  private final EmitterTable emitters;
  private final EmitterLifetimes emitterLifetimes;
  private final SenderTable senders;
  private final History history;
  private final FigureValues<CoreFigure> counters;
  private final WorldListener listener;
  private final FreezeOrders orders = new FreezeOrders();
  private final Reissuer reissuer = new Reissuer();
  private final byte[] broughtForward = new byte[EntityStatePdu.MAX_BYTES];
  private final Arrival lastState = new Arrival();
  private final Entity visited;
  private final IntConsumer expire = this::expire;
  private Heartbeats heartbeats;
  private long maxFreezeNanos;

  /** The time up to which passes over the table have been paid for. */
  private long passesPaidUntilNanos;

  Lifetimes(
      WorldSettings settings,
      EntityTable table,
      Emitters emitters,
      SenderTable senders,
      History history,
      FigureValues<CoreFigure> counters,
      WorldListener listener) {
    this.table = table;
    this.emitters = emitters.table();
    emitterLifetimes = emitters.lifetimes();
    this.senders = senders;
    this.history = history;
    this.counters = counters;
    this.listener = listener;
    visited = table.newView();
    reconfigure(settings);
  }

  void reconfigure(WorldSettings settings) {
    heartbeats = new Heartbeats(settings);
    maxFreezeNanos = settings.maxFreezeNanos();
    emitterLifetimes.reconfigure(
        settings.emitterTimeouts(),
        Math.round(settings.heartbeat().nanos() * settings.timeoutMultiplier()),
        maxFreezeNanos);
  }

  Heartbeats heartbeats() {
    return heartbeats;
  }

  /** Restarts the timeout of an entity that has just been heard. */
  void refresh(Entity entity, long nowNanos) {
    entity.putLong(Entity.HEARD_AT, nowNanos);
    expireAt(entity, nowNanos + heartbeats.timeoutNanos(entity));
  }

  /** A held entity's deadline is the end of its hold, at which its timeout is looked at again. */
  private void expireAt(Entity entity, long timeoutAtNanos) {
    table.deadlines.set(
        entity.slot(),
        entity.isHeld() ? entity.holdChangedAtNanos() + maxFreezeNanos : timeoutAtNanos);
  }

  /** Ends the hold if a report shows that the Stop did not silence the sender. */
  boolean endHoldOnReport(Entity entity, Arrival state) {
    boolean carriesOn =
        state.nowNanos - entity.holdChangedAtNanos() > EmitterLifetimes.IN_FLIGHT_NANOS
            && (EntityStatePdu.appearance(state.data, state.at) & EntityStatePdu.FROZEN) == 0;
    if (carriesOn) {
      setHeld(entity, false);
      applyToEmittersOf(entity.key(), Effect.RESUME, state.nowNanos);
    }
    return carriesOn;
  }

  void remove(Entity entity, boolean deactivated, long nanos) {
    counters.increment(
        deactivated ? CoreFigure.ENTITIES_DEACTIVATED : CoreFigure.ENTITIES_TIMED_OUT);
    lastState.source = entity.source();
    lastState.nowNanos = nanos;
    history.note(
        deactivated ? History.Fate.DEACTIVATED : History.Fate.TIMED_OUT,
        lastState.moveTo(entity.page, entity.at, EntityStatePdu.BYTES));
    listener.removed(entity, deactivated, nanos);
    setHeld(entity, false);
    Sender sender = senders.at(entity.getInt(Entity.SENDER));
    if (sender != null) {
      sender.entities--;
    }
    emitterLifetimes.removeAllOf(entity.key());
    table.remove(entity);
  }

  void order(FreezeOrder order, long nowNanos) {
    if (order.namesOneEntity()
        && order.dueNanos() <= nowNanos
        && orders.nextDueNanos() > nowNanos) {
      carryOut(order);
    } else if (!orders.add(order)) {
      counters.increment(CoreFigure.FREEZE_ORDERS_DROPPED);
    }
    carryOutDueOrders(nowNanos);
  }

  void advance(long nowNanos) {
    carryOutDueOrders(nowNanos);
    expireUpTo(nowNanos);
  }

  private void carryOutDueOrders(long nowNanos) {
    passesPaidUntilNanos = Math.max(passesPaidUntilNanos, nowNanos - Nanos.SECOND / 4);
    while (orders.nextDueNanos() <= nowNanos && passesPaidUntilNanos <= nowNanos) {
      FreezeOrder order = orders.take();
      expireUpTo(order.dueNanos());
      carryOut(order);
    }
  }

  private void expireUpTo(long nanos) {
    table.deadlines.forEachDue(table.slotLimit(), nanos, expire);
    emitterLifetimes.expireUpTo(nanos);
  }

  private void expire(int slot) {
    long deadlineNanos = table.deadlines.get(slot);
    if (visited.moveTo(slot).isHeld()) {
      release(visited, deadlineNanos);
      return;
    }
    Sender sender = senders.at(visited.getInt(Entity.SENDER));
    if (sender != null && deadlineNanos > visited.holdChangedAtNanos()) {
      sender.lateHeartbeat(visited.key());
    }
    remove(visited, false, deadlineNanos);
  }

  private void carryOut(FreezeOrder order) {
    if (order.namesOneEntity()) {
      applyToEmittersOf(order.receiver(), order.effect(), order.dueNanos());
      int slot = table.slotOf(order.receiver());
      if (slot != SlotIndex.NONE) {
        apply(order.effect(), visited.moveTo(slot), order.dueNanos());
      }
      return;
    }
    passesPaidUntilNanos += NANOS_PER_ENTITY_PASSED * (table.slotLimit() + emitters.slotLimit());
    for (int slot = 0; slot < emitters.slotLimit(); slot++) {
      Emitter emitter = emitters.at(slot);
      if (emitter != null && order.covers(emitter.owner())) {
        apply(order.effect(), emitter, order.dueNanos());
      }
    }
    for (int slot = 0; slot < table.slotLimit(); slot++) {
      if (table.isLive(slot) && order.covers(visited.moveTo(slot).key())) {
        apply(order.effect(), visited, order.dueNanos());
      }
    }
  }

  void release(Entity entity, long nanos) {
    applyToEmittersOf(entity.key(), Effect.END, nanos);
    apply(Effect.END, entity, nanos);
  }

  private void applyToEmittersOf(long key, Effect effect, long dueNanos) {
    for (Emitter emitter = emitters.firstOf(key); emitter != null; emitter = emitter.next()) {
      apply(effect, emitter, dueNanos);
    }
  }

  private void apply(Effect effect, Emitter emitter, long dueNanos) {
    switch (effect) {
      case HOLD -> emitterLifetimes.hold(emitter, dueNanos);
      case RESUME -> emitterLifetimes.resume(emitter, dueNanos);
      case END -> emitterLifetimes.release(emitter);
    }
  }

  private void apply(Effect effect, Entity entity, long dueNanos) {
    if (entity.isHeld() == (effect == Effect.HOLD)) {
      return;
    }
    long nanos = Math.max(dueNanos, entity.heardAtNanos());
    reissuer.bringForward(entity, nanos, broughtForward);
    table.store(entity, broughtForward, 0);
    setHeld(entity, effect == Effect.HOLD);
    entity.putLong(Entity.VALID_AT, nanos);
    entity.putLong(Entity.HOLD_CHANGED_AT, nanos);
    long silentSinceNanos = effect == Effect.END ? entity.heardAtNanos() : nanos;
    expireAt(entity, Math.max(nanos, silentSinceNanos + heartbeats.timeoutNanos(entity)));
    listener.updated(entity, WorldListener.DESCRIPTION | WorldListener.RECORDS, nanos);
  }

  private void setHeld(Entity entity, boolean held) {
    counters.add(CoreFigure.ENTITIES_HELD, (held ? 1 : 0) - (entity.isHeld() ? 1 : 0));
    entity.set(Entity.HELD, held);
  }
}
