package dev.reckoner.publish;

import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.host.HostFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.world.Entity;
import dev.reckoner.world.History;
import dev.reckoner.world.Origin;
import dev.reckoner.world.World;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The entities that one connection publishes, from their first report to their deactivation. */
final class PublishingHost {
  private static final long SWEEP_NANOS = 10 * Nanos.MILLISECOND;

  /** So that a large host's leaving neither holds up a frame nor floods the receivers. */
  private static final int PDUS_PER_SWEEP = 500;

  /** Beyond so many, entities spread their first heartbeats, so as not to beat together. */
  private static final int UNSPREAD_ENTITIES = 100;

  private static final double GOLDEN_SHARE = 0.618_033_988_75;

  /** A pose after this long a gap asks for the entity back, if another simulator has it. */
  private static final long RETURN_NANOS = Nanos.SECOND;

  final HostFeed feed;

  /** What an exercise of 0 stands for. It outlasts a reload, since the entities do. */
  final int usualExercise;

  /** That of the last description, for a shot whose firer is not published. */
  int disVersion = PublishedDescription.USUAL_DIS_VERSION;

  /** Whether it has been refused an entity, whose poses may then still come. */
  boolean wasRefused;

  private final long source;
  private final World world;
  private final Entity inTable;
  private final Publishing.Outlet outlet;
  private final Workspace work;
  private final FigureValues<CoreFigure> counters;
  private final Long2ObjectHashMap<PublishedEntity> byKey = new Long2ObjectHashMap<>();

  /**
   * Those with news. They wait until the box has read all that has come, so a bunch counts once.
   */
  private final List<PublishedEntity> queue = new ArrayList<>();

  private long sweepAtNanos = Nanos.NEVER;
  private int pdusLeftInSweep;
  private boolean hasLeft;

  PublishingHost(
      HostFeed feed,
      int usualExercise,
      long source,
      World world,
      Publishing.Outlet outlet,
      Workspace work,
      FigureValues<CoreFigure> counters) {
    this.feed = feed;
    this.usualExercise = usualExercise;
    this.source = source;
    this.world = world;
    this.outlet = outlet;
    this.work = work;
    this.counters = counters;
    inTable = world.entities().newView();
  }

  int size() {
    return byKey.size();
  }

  @Nullable PublishedEntity find(long key) {
    return byKey.get(key);
  }

  void add(PublishedDescription description) {
    double share = size() < UNSPREAD_ENTITIES ? 1 : 1 - size() * GOLDEN_SHARE % 1;
    byKey.put(description.key(), new PublishedEntity(description, share));
    counters.add(CoreFigure.ENTITIES_PUBLISHED, 1);
  }

  void describe(PublishedEntity entity, PublishedDescription changed, long nowNanos) {
    if (changed.equals(entity.description())) {
      return;
    }
    if (entity.hasNews()) {
      // An appearance that lasted only a moment is still sent.
      judge(entity, nowNanos);
    }
    if (isTakenOver(entity)) {
      entity.retire();
    }
    entity.describe(changed);
    enqueue(entity);
  }

  /** Takes a checked pose message, whose motion is in {@code work.state}. */
  void takePose(PublishedEntity entity, ByteBuffer message, int given, long nowNanos) {
    if (nowNanos - entity.heardAtNanos() > RETURN_NANOS && isTakenOver(entity)) {
      entity.retire();
    }
    entity.takePose(message, given, nowNanos, work);
    if (entity.isActive()) {
      enqueue(entity);
    } else {
      judge(entity, nowNanos);
    }
  }

  void end(long key, long nowNanos) {
    PublishedEntity entity = byKey.remove(key);
    if (entity != null) {
      counters.add(CoreFigure.ENTITIES_PUBLISHED, -1);
      deactivate(entity, nowNanos);
    }
    if (queue.size() > size()) {
      // Otherwise entities that come and go quickly could pile up there, past the limit.
      judgeQueue(nowNanos);
    }
  }

  /** Sends nothing yet, since a host can be dropped in the middle of a frame. */
  void leave() {
    hasLeft = true;
    sweepAtNanos = 0;
    byKey.values().forEach(PublishedEntity::shrink);
  }

  /** Whether the host has left, and all its entities have been deactivated. */
  boolean isFinished() {
    return hasLeft && byKey.isEmpty();
  }

  /** Sends all that is due, and returns when more will be. */
  long advance(long nowNanos) {
    judgeQueue(nowNanos);
    if (nowNanos >= sweepAtNanos) {
      sweep(nowNanos, PDUS_PER_SWEEP);
    }
    return sweepAtNanos;
  }

  /** Deactivates every entity at once. */
  void endAll(long nowNanos) {
    leave();
    sweep(nowNanos, Integer.MAX_VALUE);
  }

  private void enqueue(PublishedEntity entity) {
    if (!entity.isQueued) {
      entity.isQueued = true;
      queue.add(entity);
    }
  }

  void judgeQueue(long nowNanos) {
    for (int i = 0; i < queue.size() && !hasLeft; i++) {
      queue.get(i).isQueued = false;
      judge(queue.get(i), nowNanos);
    }
    queue.clear();
  }

  private void judge(PublishedEntity entity, long nowNanos) {
    if (entity.description().has(EntityStatePdu.DEACTIVATED)) {
      deactivate(entity, nowNanos);
    } else if (entity.judge(work)) {
      report(entity, nowNanos);
      sweepAtNanos = Math.min(sweepAtNanos, dueNanos(entity));
    }
  }

  private static long dueNanos(PublishedEntity entity) {
    return entity.isActive()
        ? Math.min(entity.heartbeatAtNanos(), entity.silentAtNanos())
        : Nanos.NEVER;
  }

  private void sweep(long nowNanos, int mostPdus) {
    pdusLeftInSweep = mostPdus;
    long earliestNanos = Nanos.NEVER;
    var entities = byKey.values().iterator();
    while (entities.hasNext() && pdusLeftInSweep > 0) {
      PublishedEntity entity = entities.next();
      if (hasLeft) {
        entities.remove();
        counters.add(CoreFigure.ENTITIES_PUBLISHED, -1);
        deactivate(entity, nowNanos);
      } else {
        earliestNanos = Math.min(earliestNanos, keepAlive(entity, nowNanos));
      }
    }
    boolean unfinished = pdusLeftInSweep <= 0 || hasLeft;
    sweepAtNanos = Math.max(unfinished ? 0 : earliestNanos, nowNanos + SWEEP_NANOS);
  }

  /** Does what is due without a pose, and returns when more will be. */
  private long keepAlive(PublishedEntity entity, long nowNanos) {
    if (nowNanos < dueNanos(entity)) {
      return dueNanos(entity);
    }
    if (isTakenOver(entity)) {
      entity.retire();
    } else if (isHeld(entity)) {
      entity.pause(nowNanos);
    } else if (nowNanos >= entity.silentAtNanos()) {
      counters.increment(CoreFigure.PUBLISHED_FELL_SILENT);
      deactivate(entity, nowNanos);
    } else {
      report(entity, nowNanos);
    }
    return dueNanos(entity);
  }

  private void report(PublishedEntity entity, long nowNanos) {
    entity.write(nowNanos, work);
    send(work.pdu, nowNanos);
  }

  private void deactivate(PublishedEntity entity, long nowNanos) {
    if (entity.isActive() && !isTakenOver(entity)) {
      entity.writeFinal(nowNanos, work);
      send(work.pdu, nowNanos);
    }
    entity.retire();
  }

  void send(byte[] pdu, long nowNanos) {
    pdusLeftInSweep--;
    counters.increment(CoreFigure.PDUS_PUBLISHED);
    outlet.send(feed, pdu, 0, Pdu.length(pdu, 0), source, nowNanos);
  }

  /** Whether somebody else has sent or deactivated the entity since this connection last did. */
  private boolean isTakenOver(PublishedEntity entity) {
    if (!entity.isActive()) {
      return false;
    }
    if (lookUp(entity)) {
      return inTable.source() != source || inTable.isFrom(Origin.LAN);
    }
    History.Entry past = world.history().find(entity.description().key());
    return past != null && past.source() != source && past.atNanos() >= entity.sentAtNanos();
  }

  private boolean isHeld(PublishedEntity entity) {
    return lookUp(entity) && inTable.isHeld();
  }

  /** Moves {@link #inTable} to the entity, if the table has it. */
  private boolean lookUp(PublishedEntity entity) {
    int slot = world.entities().slotOf(entity.description().key());
    if (slot != SlotIndex.NONE) {
      inTable.moveTo(slot);
    }
    return slot != SlotIndex.NONE;
  }
}
