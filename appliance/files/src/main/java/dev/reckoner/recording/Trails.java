package dev.reckoner.recording;

import dev.reckoner.dis.FreezeOrder;
import dev.reckoner.math.Nanos;
import dev.reckoner.recording.Trail.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.agrona.collections.Long2ObjectHashMap;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Trail} of every entity and emitter, and the Stops and Starts that bear on them.
 *
 * <p>Past any cap it forgets everything, and is unsure until all that it forgot must have ended.
 * Jumps into that time are then slow, and not wrong.
 */
final class Trails {
  static final int MAX_TRAILS = 160_000;
  static final int MAX_REPORTS = 800_000;
  static final int MAX_ORDERS = 16_384;

  private static final int MAX_DEPTH = 32;

  /**
   * Orders may pass over this many trails between two sweeps, so a flood cannot take the thread.
   */
  private static final int MAX_TRAILS_PASSED = 20_000_000;

  private record Order(FreezeOrder order, long place, long arrival) {
    long dueNanos() {
      return order.dueNanos();
    }
  }

  private final Long2ObjectHashMap<Trail> byKey = new Long2ObjectHashMap<>(1024, 0.4f);
  private final int datingStates;
  private final List<Trail> entities = new ArrayList<>();
  private final PriorityQueue<Order> waiting =
      new PriorityQueue<>(
          Comparator.comparingLong(Order::dueNanos).thenComparingLong(Order::arrival));
  private final List<Order> obeyed = new ArrayList<>();
  private long nextDueNanos = Nanos.NEVER;
  private long ordersHeard;
  private long lastHoldNanos = -Nanos.NEVER;
  private long unsureUntilNanos = -1;
  private long trailsPassed;
  private int capacity;
  private int depth = MAX_DEPTH;

  Trails(int datingStates) {
    this.datingStates = datingStates;
  }

  /** The number tells apart the owner's emitters, of all types. */
  void addEmitter(Trail entity, int number, long place, long nanos, int what) {
    // No entity's key has the top bit.
    long key = (entity.key * 0x9E37_79B9_7F4A_7C15L + number) | Long.MIN_VALUE;
    Trail emitter = byKey.get(key);
    if (emitter == null) {
      emitter = newTrail(key, (what & Trail.WHOLE) == 0 ? Kind.EMISSIONS : Kind.EMITTER);
      emitter.next = entity.next;
      entity.next = emitter;
    }
    entity.emittersSinceNanos = Math.min(entity.emittersSinceNanos, nanos);
    add(emitter, place, nanos, what, 0);
  }

  void addOrder(FreezeOrder order, long place, long nanos) {
    obeyOrdersDue(nanos);
    enforceCaps(nanos);
    if (order.effect() == FreezeOrder.Effect.HOLD) {
      lastHoldNanos = Math.max(lastHoldNanos, order.dueNanos());
      prolongDoubt(nanos, order.dueNanos() + Trail.HOLD_NANOS);
    }
    waiting.add(new Order(order, place, ordersHeard++));
    nextDueNanos = waiting.element().dueNanos();
  }

  /** Call this every few reports. A trail that was found before it may not be used after it. */
  void enforceCaps(long nanos) {
    if (byKey.size() >= MAX_TRAILS
        || capacity >= MAX_REPORTS
        || waiting.size() + obeyed.size() >= MAX_ORDERS
        || trailsPassed >= MAX_TRAILS_PASSED) {
      forget(nanos, nanos <= lastHoldNanos + Trail.HOLD_NANOS);
    }
  }

  /** Says that reports up to this time have been missed. */
  void forget(long nanos, boolean mayBeHeld) {
    long heldUntilNanos = mayBeHeld ? Math.max(nanos, lastHoldNanos) + Trail.HOLD_NANOS : nanos;
    unsureUntilNanos = Math.max(unsureUntilNanos, heldUntilNanos + Trail.LONGEST_LIFE_NANOS);
    byKey.clear();
    entities.clear();
    waiting.clear();
    obeyed.clear();
    nextDueNanos = Nanos.NEVER;
    capacity = 0;
    trailsPassed = 0;
  }

  @Nullable Trail find(long entity) {
    return byKey.get(entity);
  }

  Trail ofEntity(long key) {
    Trail trail = byKey.get(key);
    if (trail == null) {
      trail = newTrail(key, Kind.ENTITY);
      entities.add(trail);
      depth = Math.max(1, Math.min(depth, datingStates / entities.size()));
    }
    return trail;
  }

  private Trail newTrail(long key, Kind kind) {
    Trail trail = new Trail(key, kind);
    byKey.put(key, trail);
    capacity += trail.capacity();
    return trail;
  }

  void add(Trail trail, long place, long nanos, int what, int stamp) {
    if (nanos >= nextDueNanos) {
      obeyOrdersDue(nanos);
    }
    if (trail.isFull()) {
      trail.prune(nanos, depth);
      if (3 * trail.size() > 2 * trail.capacity()) {
        resize(trail, ample(trail));
      }
    }
    trail.add(place, nanos, what, stamp);
    if (trail.isEmpty()) {
      prolongDoubt(nanos, nanos);
    }
  }

  /** An Update or a Stop can keep alive an entity that has been forgotten. */
  private void prolongDoubt(long nanos, long untilNanos) {
    if (nanos <= unsureUntilNanos) {
      unsureUntilNanos = Math.max(unsureUntilNanos, untilNanos + Trail.LONGEST_LIFE_NANOS);
    }
  }

  private void resize(Trail trail, int reports) {
    capacity += reports - trail.capacity();
    trail.resize(reports);
  }

  private void obeyOrdersDue(long nanos) {
    while (!waiting.isEmpty() && waiting.element().dueNanos() <= nanos) {
      Order due = waiting.remove();
      if (trailsPassed < MAX_TRAILS_PASSED && obey(due.order)) {
        obeyed.add(due);
      }
    }
    nextDueNanos = waiting.isEmpty() ? Nanos.NEVER : waiting.element().dueNanos();
  }

  private boolean obey(FreezeOrder order) {
    if (order.namesOneEntity()) {
      return obey(order, byKey.get(order.receiver()));
    }
    boolean changed = false;
    trailsPassed += entities.size();
    for (Trail entity : entities) {
      changed |= order.covers(entity.key) && obey(order, entity);
    }
    return changed;
  }

  private boolean obey(FreezeOrder order, @Nullable Trail entity) {
    boolean changed = false;
    for (Trail trail = entity; trail != null; trail = trail.next) {
      trailsPassed++;
      changed |= trail.obey(order.effect(), order.dueNanos());
    }
    return changed;
  }

  /** Drops all that is over, and lists the places of the rest. Returns false if it is unsure. */
  boolean sweep(long nowNanos, LongArrayList places) {
    obeyOrdersDue(nowNanos);
    enforceCaps(nowNanos);
    trailsPassed = 0;
    places.clear();
    long sinceNanos = Nanos.NEVER;
    int kept = 0;
    for (int i = 0; i < entities.size(); i++) {
      Trail entity = entities.get(i);
      sweepEmitters(entity, nowNanos, places);
      if (entity.next == null && entity.isOver(nowNanos)) {
        remove(entity);
      } else {
        entity.prune(nowNanos, depth);
        list(entity, places);
        sinceNanos = Math.min(sinceNanos, Math.min(entity.firstNanos(), entity.emittersSinceNanos));
        if (kept++ != i) {
          entities.set(kept - 1, entity);
        }
      }
    }
    entities.subList(kept, entities.size()).clear();
    depth = Math.max(1, Math.min(MAX_DEPTH, datingStates / Math.max(1, kept)));
    long earliestNanos = sinceNanos;
    obeyed.removeIf(order -> order.dueNanos() < earliestNanos);
    obeyed.forEach(order -> places.addLong(order.place));
    waiting.forEach(order -> places.addLong(order.place));
    return nowNanos > unsureUntilNanos;
  }

  private void sweepEmitters(Trail entity, long nowNanos, LongArrayList places) {
    entity.emittersSinceNanos = Nanos.NEVER;
    Trail before = entity;
    for (Trail emitter = entity.next; emitter != null; emitter = emitter.next) {
      emitter.prune(nowNanos, 1);
      if (emitter.isOver(nowNanos)) {
        remove(emitter);
        before.next = emitter.next;
      } else {
        list(emitter, places);
        entity.emittersSinceNanos = Math.min(entity.emittersSinceNanos, emitter.firstNanos());
        before = emitter;
      }
    }
  }

  private void list(Trail trail, LongArrayList places) {
    trail.addPlacesTo(places);
    if (trail.capacity() > 2 * ample(trail)) {
      resize(trail, ample(trail));
    }
  }

  /** Room for enough reports that pruning is rare. */
  private int ample(Trail trail) {
    return 2 * trail.size() + depth;
  }

  private void remove(Trail trail) {
    byKey.remove(trail.key);
    capacity -= trail.capacity();
  }
}
