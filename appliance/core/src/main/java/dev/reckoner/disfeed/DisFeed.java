package dev.reckoner.disfeed;

import static java.util.Objects.requireNonNull;

import dev.reckoner.collections.Ranking;
import dev.reckoner.collections.RecordQueue;
import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.disfeed.Budget.Lane;
import dev.reckoner.feed.Removal;
import dev.reckoner.host.HostFeed;
import dev.reckoner.host.Schedule;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.poses.PoseStage;
import dev.reckoner.world.Entity;
import dev.reckoner.world.Origin;
import dev.reckoner.world.Reissuer;
import dev.reckoner.world.WorldListener;
import org.jspecify.annotations.Nullable;

/**
 * Gives an unmodified host plain DIS under a packet cap. Once a frame it ranks the entities that
 * the host is most wrong about; whenever the cap allows, it sends the next most needed PDU.
 */
public final class DisFeed extends HostFeed {
  /** The host has been sent this entity. */
  private static final int KNOWN = FIRST_FLAG;

  /** It is new to the host, or looks different. */
  private static final int CHANGED = FIRST_FLAG << 1;

  private static final int PARTS_CHANGED = FIRST_FLAG << 2;

  /** Its need has been forecast since it last changed. */
  private static final int FORECAST = FIRST_FLAG << 3;

  private final Outbox outbox;
  private final HostModel model;
  private final Budget budget;
  private final PduQueues queues = new PduQueues();

  /**
   * Final PDUs, under a cap at most one for each entity that the host knew; tagged 1 if a sender's
   * own.
   */
  private final RecordQueue removals = new RecordQueue(Integer.MAX_VALUE);

  private final FramePlan plan;
  private final Entity visited;
  private final Reissuer reissuer = new Reissuer();
  private final CoupledPairs pairs = new CoupledPairs();
  private final byte[] scratch = new byte[EntityStatePdu.MAX_BYTES + Pdu.MAX_DATAGRAM_BYTES];
  private DisHostSettings settings;
  private Schedule schedule;

  private long retryAtNanos = Nanos.NEVER;
  private boolean passThrough;
  private boolean closed;

  public DisFeed(
      String name,
      Origin origin,
      PoseStage stage,
      DisHostSettings settings,
      double rateHz,
      DatagramSink sink,
      long nowNanos) {
    super(name, origin, stage);
    visited = table.newView();
    outbox = new Outbox(sink, sent);
    model = new HostModel(table.capacity());
    budget = new Budget(settings, new Schedule(rateHz, nowNanos).periodNanos());
    plan = new FramePlan(model, new Forecasts(model, interest.ownship(), table.capacity()));
    reconfigure(settings, rateHz, nowNanos);
  }

  /** Takes new settings. What the host knows, and what waits for it, stay. */
  public void reconfigure(DisHostSettings newSettings, double rateHz, long nowNanos) {
    settings = newSettings;
    schedule = new Schedule(rateHz, nowNanos);
    budget.reconfigure(newSettings, schedule.periodNanos());
    outbox.reconfigure(newSettings);
    queues.reconfigure(newSettings);
    interest.setCapacity(budget.entityCapacity(nowNanos));
    interest.reconfigure(newSettings.interest(), nowNanos);
  }

  @Override
  public CoreFigure countedIn() {
    return CoreFigure.DIS_HOSTS;
  }

  @Override
  public void close() {
    closed = true;
    super.close();
  }

  /** While on, the host gets only what {@link #forward} is given, and what was queued before. */
  @Override
  public void setPassThrough(boolean on) {
    passThrough = on;
    plan.clear();
    outbox.setCapLifted(on);
  }

  @Override
  public void forward(byte[] data, int at, int length, long nowNanos) {
    // What was queued before goes first, so that nothing is reordered.
    sendWhileAllowed(nowNanos);
    outbox.sendAlone(data, at, length, nowNanos);
    retryAtNanos = nowNanos;
  }

  @Override
  protected void changed(Entity entity, int what, long nowNanos) {
    int slot = entity.slot();
    if (!has(slot, KNOWN | CHANGED)) {
      model.startWaiting(slot, nowNanos);
    }
    flags[slot] &= ~FORECAST;
    flags[slot] |= (byte) ((what & WorldListener.DESCRIPTION) != 0 ? CHANGED : 0);
    flags[slot] |= (byte) ((what & WorldListener.RECORDS) != 0 ? PARTS_CHANGED : 0);
    if (passThrough
        && (what & WorldListener.REPORTED) != 0
        && settleUnsent(slot, HostFigure.PDUS_DELIVERED)
        && (has(slot, KNOWN) || (what & WorldListener.PARTIAL) == 0)) {
      noteSent(entity, nowNanos);
    }
  }

  @Override
  protected boolean lost(Entity entity, Removal reason, long nowNanos) {
    if (has(entity.slot(), KNOWN)) {
      model.forget(entity.slot());
    } else if (reason != Removal.DEACTIVATED || settings.isCapped()) {
      // A host with no cap is told all the same: it may have the entity from before the box
      // started.
      return false;
    }
    // A host is not told that its own entity has gone, and in pass-through it hears for itself.
    if (entity.isFrom(origin()) || passThrough) {
      return false;
    }
    int length = reissuer.write(entity, nowNanos, scratch);
    EntityStatePdu.setAppearanceBits(scratch, 0, EntityStatePdu.DEACTIVATED);
    return removals.offer(nowNanos, reason == Removal.DEACTIVATED ? 1 : 0, scratch, 0, length);
  }

  @Override
  protected void pass(byte[] data, int at, int length, int attributeAt, int pdus, long nowNanos) {
    PduClass pduClass = PduClass.of(data, at, length);
    if (passThrough) {
      counters.add(HostFigure.PDUS_DELIVERED, pdus);
    } else if (queues.offer(pduClass, data, at, length, nowNanos)) {
      counters.add(HostFigure.PDUS_QUEUED, pdus);
      if (pduClass == PduClass.EVENT) {
        budget.noteEvent(nowNanos);
      }
      // With bundling, the rest wait for the frame to share its datagrams. A stray would go stale.
      boolean stray = attributeAt < 0 && Pdu.isEntityState(Pdu.type(data, at));
      if (pduClass == PduClass.EVENT || stray || settings.bundleBytes() == 0) {
        retryAtNanos =
            Math.min(
                retryAtNanos,
                Math.max(nowNanos, outbox.firstChanceNanos(pduClass == PduClass.EVENT)));
      }
    } else {
      counters.add(HostFigure.dropped(Pdu.type(data, at)), pdus);
    }
  }

  /** The host may have the entity from before the box started, and on the LAN would hear this. */
  @Override
  protected void offerStray(byte[] data, int at, int length, long nowNanos) {
    counters.increment(HostFigure.PDUS_OFFERED);
    // Strays cannot be ranked or coalesced, so under a cap they get no more than spare room.
    if (interest.wantsStray(data, at) && !(settings.isCapped() && queues.passingIsBusy())) {
      pass(data, at, length, -1, 1, nowNanos);
    } else {
      counters.increment(HostFigure.PDUS_FILTERED);
    }
  }

  @Override
  public boolean hasFrameDue(long nowNanos) {
    return !closed && nowNanos >= schedule.dueNanos();
  }

  @Override
  public void planFrame(long nowNanos) {
    if (closed || schedule.take(nowNanos) == 0) {
      return;
    }
    interest.setCapacity(budget.entityCapacity(nowNanos));
    interest.sweep(nowNanos);
    retryAtNanos = nowNanos;
    plan.clear();
    if (!passThrough) {
      rankWaiting(nowNanos);
      if (plan.passedOverTooMany(budget)) {
        plan.clear();
        rankWaiting(nowNanos);
      }
      plan.close(budget, schedule);
    }
  }

  private void rankWaiting(long nowNanos) {
    boolean capped = settings.isCapped();
    int nowMillis = Forecasts.millis(nowNanos);
    for (int first = 0; first < table.slotLimit(); first += Long.BYTES) {
      for (long found = flagged(first, CHANGED | UNSENT); found != 0; found &= found - 1) {
        int slot = slotOf(first, found);
        if (!capped) {
          plan.addUnranked(slot, has(slot, CHANGED));
          continue;
        }
        if (!has(slot, FORECAST) || plan.forecasts.millisLeft(slot, nowMillis) < 0) {
          forecast(visited.moveTo(slot), nowNanos);
        }
        plan.add(slot, has(slot, CHANGED), nowMillis);
      }
    }
  }

  private void forecast(Entity entity, long nowNanos) {
    flags[entity.slot()] |= FORECAST;
    if (has(entity.slot(), CHANGED)) {
      plan.forecasts.forChange(entity, nowNanos);
    } else {
      plan.forecasts.forCorrection(entity, has(entity.slot(), PARTS_CHANGED), nowNanos);
    }
  }

  @Override
  public long send(long nowNanos) {
    if (closed) {
      return Nanos.NEVER;
    }
    if (nowNanos >= retryAtNanos) {
      boolean blocked = sendWhileAllowed(nowNanos);
      outbox.flush(nowNanos);
      retryAtNanos =
          blocked ? Math.max(nowNanos + 1, outbox.retryAtNanos(isPressed())) : Nanos.NEVER;
    }
    return Math.min(schedule.dueNanos(), retryAtNanos);
  }

  /** Returns true if it was the cap that stopped it. */
  private boolean sendWhileAllowed(long nowNanos) {
    while (true) {
      int heartbeat = plan.nextHeartbeat();
      boolean urgent = heartbeat != HostModel.NONE && plan.heartbeatsAreUrgent();
      if (!urgent && !queues.events.isEmpty() && budget.eventsGoFirst(nowNanos)) {
        if (!sendEvent(nowNanos)) {
          return true;
        }
        budget.spendEventCredit();
      } else if (heartbeat != HostModel.NONE) {
        if (!sendState(heartbeat, nowNanos)) {
          return true;
        }
        plan.heartbeatSent();
      } else {
        int waiting = waitingLanes(nowNanos);
        if (waiting == 0) {
          budget.forgive();
          return false;
        }
        Lane lane = budget.nextLane(waiting);
        if (!sendFrom(lane, nowNanos)) {
          return true;
        }
        budget.charge(lane);
      }
    }
  }

  private int waitingLanes(long nowNanos) {
    dropStale(plan.changes, CHANGED);
    dropStale(plan.corrections, UNSENT);
    dropOvertakenRemovals();
    return (queues.events.isEmpty() ? 0 : Lane.EVENTS.bit())
        | (removals.isEmpty() && plan.changes.size() == 0 ? 0 : Lane.CHANGES.bit())
        | (queues.nextPassing(nowNanos) == null ? 0 : Lane.PASSING.bit())
        | (plan.corrections.size() == 0 ? 0 : Lane.CORRECTIONS.bit());
  }

  /** Passes over entities that have gone, or been sent, since the frame's plan. */
  private void dropStale(Ranking ranking, int need) {
    while (ranking.size() > 0
        && (!has(ranking.highestSlot(), need) || plan.wasSentThisFrame(ranking.highestSlot()))) {
      ranking.removeHighest();
    }
  }

  /** An ID that has come back, and been sent or taken over by the host, must not be removed. */
  private void dropOvertakenRemovals() {
    for (; !removals.isEmpty(); removals.remove()) {
      Entity again = find(EntityStatePdu.key(removals.data(), removals.offset()));
      if (again == null || !(has(again.slot(), KNOWN) || again.isFrom(origin()))) {
        return;
      }
      settle((int) removals.tag(), HostFigure.PDUS_COALESCED);
    }
  }

  private boolean sendFrom(Lane lane, long nowNanos) {
    return switch (lane) {
      case EVENTS -> sendEvent(nowNanos);
      case CHANGES ->
          removals.isEmpty()
              ? sendState(plan.changes.highestSlot(), nowNanos)
              : sendRemoval(nowNanos);
      case PASSING -> sendPassing(requireNonNull(queues.nextPassing(nowNanos)), nowNanos);
      case CORRECTIONS -> sendState(plan.corrections.highestSlot(), nowNanos);
    };
  }

  private boolean sendEvent(long nowNanos) {
    RecordQueue events = queues.events;
    return sendAfterEntities(
        events, PduClass.entitiesNamed(Pdu.type(events.data(), events.offset())), nowNanos);
  }

  private boolean sendPassing(RecordQueue queue, long nowNanos) {
    int type = Pdu.type(queue.data(), queue.offset());
    if (Pdu.isEntityState(type)) {
      return queue.length() > Pdu.length(queue.data(), queue.offset())
          ? sendCoupledState(queue, nowNanos)
          : sendStray(queue, nowNanos);
    }
    return sendAfterEntities(queue, PduClass.namesOriginator(type) ? 1 : 0, nowNanos);
  }

  /** Sends the queue's first PDU, or first an entity that it names and the host does not know. */
  private boolean sendAfterEntities(RecordQueue queue, int entitiesNamed, long nowNanos) {
    byte[] data = queue.data();
    int at = queue.offset();
    int idsEnd = Math.min(Pdu.length(data, at), EntityStatePdu.ID + entitiesNamed * Pdu.ID_BYTES);
    for (int id = EntityStatePdu.ID; id + Pdu.ID_BYTES <= idsEnd; id += Pdu.ID_BYTES) {
      Entity named = find(Pdu.entityKey(data, at, id));
      if (named != null && interest.delivers(named.slot()) && !has(named.slot(), KNOWN)) {
        return sendState(named.slot(), nowNanos);
      }
    }
    if (!send(data, at, queue.length(), nowNanos)) {
      return false;
    }
    settle(queue.length() > Pdu.length(data, at) ? 2 : 1, HostFigure.PDUS_DELIVERED);
    delays.record(PduClass.of(data, at, queue.length()), queue.time(), nowNanos);
    queues.removeFirst(queue);
    return true;
  }

  /** A stray is out of date once its entity is in the table. */
  private boolean sendStray(RecordQueue queue, long nowNanos) {
    if (find(EntityStatePdu.key(queue.data(), queue.offset())) == null) {
      return sendAfterEntities(queue, 0, nowNanos);
    }
    settle(1, HostFigure.PDUS_COALESCED);
    queues.removeFirst(queue);
    return true;
  }

  /** Sends a queued Attribute PDU behind its entity's state as of now. */
  private boolean sendCoupledState(RecordQueue queue, long nowNanos) {
    Entity entity = find(EntityStatePdu.key(queue.data(), queue.offset()));
    if (entity != null && interest.delivers(entity.slot())) {
      if (!send(
          scratch,
          0,
          pairs.behindNewerState(queue, scratch, reissuer.write(entity, nowNanos, scratch)),
          nowNanos)) {
        return false;
      }
      stateDelivered(entity, nowNanos);
    } else {
      // An Update cannot bring back an entity that has gone.
      boolean harmless =
          entity == null
              ? Pdu.type(queue.data(), queue.offset()) == Pdu.ENTITY_STATE_UPDATE
              : entity.isFrom(origin());
      if (!send(
          scratch,
          0,
          harmless
              ? CoupledPairs.asItCame(queue, scratch)
              : CoupledPairs.deactivated(queue, scratch),
          nowNanos)) {
        return false;
      }
    }
    settle(1, HostFigure.PDUS_DELIVERED);
    queues.removeFirst(queue);
    return true;
  }

  private boolean sendRemoval(long nowNanos) {
    if (!send(removals.data(), removals.offset(), removals.length(), nowNanos)) {
      return false;
    }
    settle((int) removals.tag(), HostFigure.PDUS_DELIVERED);
    counters.add(HostFigure.PDUS_GENERATED, 1 - removals.tag());
    removals.remove();
    return true;
  }

  private boolean sendState(int slot, long nowNanos) {
    Entity entity = visited.moveTo(slot);
    if (!send(scratch, 0, reissuer.write(entity, nowNanos, scratch), nowNanos)) {
      return false;
    }
    stateDelivered(entity, nowNanos);
    return true;
  }

  private boolean send(byte[] data, int at, int length, long nowNanos) {
    return outbox.offer(data, at, length, isPressed(), nowNanos);
  }

  private boolean isPressed() {
    return !queues.events.isEmpty() || plan.heartbeatsAreUrgent();
  }

  private void stateDelivered(Entity entity, long nowNanos) {
    if (!settleUnsent(entity.slot(), HostFigure.PDUS_DELIVERED)) {
      counters.increment(HostFigure.PDUS_GENERATED);
    }
    budget.noteStateSent(entity.pduLength());
    noteSent(entity, nowNanos);
  }

  private void noteSent(Entity entity, long nowNanos) {
    int slot = entity.slot();
    if (has(slot, KNOWN)) {
      model.forget(slot);
    }
    model.learn(entity, nowNanos);
    flags[slot] = KNOWN;
  }

  private @Nullable Entity find(long key) {
    int slot = table.slotOf(key);
    return slot == SlotIndex.NONE ? null : visited.moveTo(slot);
  }

  private boolean has(int slot, int bits) {
    return (flags[slot] & bits) != 0;
  }

  @Override
  protected String sendProblem(long nowNanos) {
    return outbox.problem(nowNanos);
  }

  @Override
  public String explain(Entity entity, long nowNanos) {
    boolean wanted = interest.delivers(entity.slot());
    if ((wanted || passThrough) && !entity.isFrom(origin())) {
      String problem = sendProblem(nowNanos);
      if (!problem.isEmpty()) {
        return "unreachable: " + problem;
      }
      if (passThrough) {
        return "delivered as it comes, in pass-through";
      }
      if (settings.isCapped() && !has(entity.slot(), KNOWN)) {
        return "not sent yet: waiting for room under max_packets_per_second";
      }
    }
    return super.explain(entity, nowNanos);
  }

  @Override
  public FigureValues<HostFigure> counters(long nowNanos) {
    counters.add(HostFigure.SEND_FAILURES, outbox.takeLateFailures());
    counters.set(HostFigure.ERROR_MEAN_MM, Math.round(1000 * plan.errorMeanM()));
    counters.set(HostFigure.ERROR_MAX_MM, Math.round(1000 * plan.errorMaxM()));
    counters.set(
        HostFigure.CAP_USED_PERCENT,
        settings.isCapped()
            ? Math.round(100.0 * sent.packetsPerSecond(nowNanos) / settings.maxPacketsPerSecond())
            : 0);
    return super.counters(nowNanos);
  }
}
