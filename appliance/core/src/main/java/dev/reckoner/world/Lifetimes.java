package dev.reckoner.world;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.Counter;
import dev.reckoner.metrics.Counters;
import dev.reckoner.world.FreezeOrders.Effect;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Ends and pauses entities: timeouts, deactivation, and holds from Stop/Freeze. */
final class Lifetimes {
  /** A state that arrives this soon after a Stop was already on its way. */
  private static final long IN_FLIGHT_NANOS = Nanos.SECOND;

  /** Passes over the table are spaced by this, so that a flood of orders cannot take the thread. */
  private static final long NANOS_PER_ENTITY_PASSED = 200;

  private final EntityTable table;
  private final History history;
  private final Counters<Counter> counters;
  private final WorldListener listener;
  private final FreezeOrders orders = new FreezeOrders();
  private final Reissuer reissuer = new Reissuer();
  private final Kinematics state = new Kinematics();
  private final Consumer<Entity> expire = this::expire;
  private WorldSettings settings;

  /** The time up to which passes over the table have been paid for. */
  private long passesPaidUntilNanos;

  Lifetimes(
      WorldSettings settings,
      EntityTable table,
      History history,
      Counters<Counter> counters,
      WorldListener listener) {
    this.settings = settings;
    this.table = table;
    this.history = history;
    this.counters = counters;
    this.listener = listener;
  }

  void reconfigure(WorldSettings newSettings) {
    settings = newSettings;
  }

  /** Restarts the timeout of an entity that has just been heard. */
  void refresh(Entity entity, long nowNanos) {
    entity.heardAtNanos = nowNanos;
    expireAfter(entity, nowNanos + timeoutNanos(entity));
  }

  /** A held entity's deadline is the end of its hold, at which its timeout is looked at again. */
  private void expireAfter(Entity entity, long timeoutAtNanos) {
    table.expireAt(
        entity,
        entity.held ? entity.holdChangedAtNanos + settings.maxFreezeNanos() : timeoutAtNanos);
  }

  long timeoutNanos(Entity entity) {
    return (long) (entity.heartbeatNanos * settings.timeoutMultiplier() + 0.5);
  }

  /** Ends the hold if a report shows that the Stop did not silence the sender. */
  boolean endHoldOnReport(Entity entity, int appearance, long nowNanos) {
    boolean carriesOn =
        nowNanos - entity.holdChangedAtNanos > IN_FLIGHT_NANOS
            && (appearance & EntityStatePdu.FROZEN) == 0;
    if (carriesOn) {
      setHeld(entity, false);
    }
    return carriesOn;
  }

  void remove(Entity entity, boolean deactivated, long nanos) {
    counters.increment(deactivated ? Counter.ENTITIES_DEACTIVATED : Counter.ENTITIES_TIMED_OUT);
    history.note(
        deactivated ? History.Fate.DEACTIVATED : History.Fate.TIMED_OUT,
        null,
        entity.pdu,
        0,
        entity.pduLength(),
        entity.source,
        nanos);
    listener.removed(entity, deactivated, nanos);
    setHeld(entity, false);
    if (entity.sender != null) {
      entity.sender.entities--;
      entity.sender = null;
    }
    table.remove(entity);
  }

  void order(FreezeOrders.Order order, long nowNanos) {
    if (order.namesOneEntity()
        && order.dueNanos() <= nowNanos
        && orders.nextDueNanos() > nowNanos) {
      carryOut(order);
    } else if (!orders.add(order)) {
      counters.increment(Counter.FREEZE_ORDERS_DROPPED);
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
      FreezeOrders.Order order = orders.take();
      expireUpTo(order.dueNanos());
      carryOut(order);
    }
  }

  private void expireUpTo(long nanos) {
    if (nanos >= table.earliestDeadlineNanos()) {
      table.forEachExpired(nanos, expire);
    }
  }

  private void expire(Entity entity) {
    long deadlineNanos = table.deadlineNanos(entity);
    if (entity.held) {
      apply(Effect.END, entity, deadlineNanos);
      return;
    }
    if (entity.sender != null && deadlineNanos > entity.holdChangedAtNanos) {
      entity.sender.lateHeartbeat();
    }
    remove(entity, false, deadlineNanos);
  }

  private void carryOut(FreezeOrders.Order order) {
    if (order.namesOneEntity()) {
      Entity entity = table.find(order.receiver());
      if (entity != null) {
        apply(order.effect(), entity, order.dueNanos());
      }
      return;
    }
    passesPaidUntilNanos += NANOS_PER_ENTITY_PASSED * table.slotLimit();
    for (int slot = 0; slot < table.slotLimit(); slot++) {
      if (table.isLive(slot) && order.covers(table.entity(slot).key)) {
        apply(order.effect(), table.entity(slot), order.dueNanos());
      }
    }
  }

  /** Ends the hold of each entity that is picked, as a Stop for termination does; counts them. */
  int release(Predicate<Entity> picked, long nowNanos) {
    int released = 0;
    for (int slot = 0; slot < table.slotLimit(); slot++) {
      Entity entity = table.entity(slot);
      if (entity.held && picked.test(entity)) {
        apply(Effect.END, entity, nowNanos);
        released++;
      }
    }
    expireUpTo(nowNanos);
    return released;
  }

  private void apply(Effect effect, Entity entity, long dueNanos) {
    if (entity.held == (effect == Effect.HOLD)) {
      return;
    }
    long nanos = Math.max(dueNanos, entity.heardAtNanos);
    reissuer.bringForward(entity, nanos, entity.pdu);
    setHeld(entity, effect == Effect.HOLD);
    entity.holdChangedAtNanos = nanos;
    EntityStatePdu.read(entity.pdu, 0, state);
    entity.prepare(state, nanos);
    long silentSinceNanos = effect == Effect.END ? entity.heardAtNanos : nanos;
    expireAfter(entity, Math.max(nanos, silentSinceNanos + timeoutNanos(entity)));
    listener.updated(entity, WorldListener.DESCRIPTION | WorldListener.RECORDS, nanos);
  }

  private void setHeld(Entity entity, boolean held) {
    counters.add(Counter.ENTITIES_HELD, (held ? 1 : 0) - (entity.held ? 1 : 0));
    entity.held = held;
  }
}
