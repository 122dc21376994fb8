package dev.reckoner.world;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.Defect;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityStateUpdatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.MotionBounds;
import dev.reckoner.dis.PartFormat;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Quirk;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.Counter;
import dev.reckoner.metrics.Counters;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Every entity and sender, kept up to date from their PDUs. */
public final class World {
  /** Between frames, timeouts are looked for no more often than this. */
  private static final long SWEEP_NANOS = 20 * Nanos.MILLISECOND;

  private static final int TRANSFERRED_ENTITY = 30;

  private final EntityTable table;
  private final SenderTable senders = new SenderTable();
  private final History history = new History();
  private final Lifetimes lifetimes;
  private final Counters<Counter> counters;
  private final WorldListener listener;
  private final Kinematics report = new Kinematics();
  private final Dating dating = new Dating();
  private final Scorekeeper scorekeeper;
  private final byte[] merged = new byte[EntityStatePdu.MAX_BYTES];
  private WorldSettings settings;
  private long advancedAtNanos;
  private long utcOffsetNanos;

  public World(WorldSettings settings, Counters<Counter> counters, WorldListener listener) {
    this.settings = settings;
    this.counters = counters;
    this.listener = listener;
    table = new EntityTable(settings.maxEntities());
    scorekeeper = new Scorekeeper(senders, history, counters);
    lifetimes = new Lifetimes(settings, table, history, counters, listener);
  }

  /** New rules apply to each entity from its next report. The table keeps its size. */
  public void reconfigure(WorldSettings newSettings) {
    settings = newSettings;
    lifetimes.reconfigure(newSettings);
  }

  public EntityTable entities() {
    return table;
  }

  public SenderTable senders() {
    return senders;
  }

  public Scorekeeper scorekeeper() {
    return scorekeeper;
  }

  public History history() {
    return history;
  }

  /** UTC, in nanoseconds since 1970, less the world's own time. */
  public long utcOffsetNanos() {
    return utcOffsetNanos;
  }

  public void setUtcOffsetNanos(long nanos) {
    utcOffsetNanos = nanos;
  }

  /** Carries out every timeout and order that is due. */
  public void advance(long nowNanos) {
    advancedAtNanos = nowNanos;
    lifetimes.advance(nowNanos);
    senders.age(nowNanos);
  }

  /** Ends the holds of the entities picked, as a Stop for termination does, and counts them. */
  public int release(Predicate<Entity> picked, long nowNanos) {
    return lifetimes.release(picked, nowNanos);
  }

  /** As {@link #advance}, but cheap enough to call for each datagram. */
  public void keepUp(long nowNanos) {
    if (nowNanos - advancedAtNanos >= SWEEP_NANOS) {
      advance(nowNanos);
    }
  }

  /**
   * Takes a whole Entity State or Entity State Update.
   *
   * @param entity the entity that it names, if that is in the table
   * @return what is wrong with it, in which case nothing has changed; or null
   */
  public @Nullable Defect acceptState(
      @Nullable Entity entity, byte[] data, int at, long source, int owner, long nowNanos) {
    if (Pdu.type(data, at) == Pdu.ENTITY_STATE) {
      return acceptFullState(entity, data, at, source, owner, nowNanos);
    }
    if (entity == null) {
      return acceptStrayUpdate(data, at, source, nowNanos);
    }
    Reissuer.bringPartsForward(entity, nowNanos, merged);
    EntityStateUpdatePdu.merge(data, at, merged);
    return acceptFullState(entity, merged, 0, source, owner, nowNanos);
  }

  private @Nullable Defect acceptStrayUpdate(byte[] data, int at, long source, long nowNanos) {
    Arrays.fill(merged, 0, EntityStatePdu.BYTES, (byte) 0);
    EntityStateUpdatePdu.merge(data, at, merged);
    EntityStatePdu.read(merged, 0, report);
    Defect defect = MotionBounds.check(report, merged, 0);
    if (defect == null) {
      counters.increment(Counter.PDUS_UNKNOWN_ENTITY);
      heard(senders.of(EntityStatePdu.key(data, at)), source, nowNanos);
      history.note(
          History.Fate.UPDATE_ONLY, null, data, at, EntityStateUpdatePdu.BYTES, source, nowNanos);
    }
    return defect;
  }

  private @Nullable Defect acceptFullState(
      @Nullable Entity entity, byte[] data, int at, long source, int owner, long nowNanos) {
    EntityStatePdu.read(data, at, report);
    Defect defect = MotionBounds.check(report, data, at);
    if (defect != null) {
      return defect;
    }
    Sender sender =
        entity != null && entity.sender != null
            ? entity.sender
            : senders.of(EntityStatePdu.key(data, at));
    heard(sender, source, nowNanos);
    int stamp = Pdu.timestamp(data, at);
    if (sender != null
        && sender.clock.observe(
            stamp,
            entity != null
                && sender.clock.showsJitter()
                && Dating.keptItsInterval(entity, stamp, nowNanos),
            nowNanos,
            settings.clockToleranceNanos())) {
      sender.clockFault();
    }
    if ((EntityStatePdu.appearance(data, at) & EntityStatePdu.DEACTIVATED) != 0) {
      deactivate(entity, data, at, source, owner, nowNanos);
    } else if (entity == null) {
      create(sender, data, at, source, owner, nowNanos);
    } else {
      update(entity, sender, data, at, source, owner, nowNanos);
    }
    return null;
  }

  private void heard(@Nullable Sender sender, long source, long nowNanos) {
    if (sender == null) {
      counters.increment(Counter.SENDERS_REFUSED);
    } else {
      sender.heard(source, nowNanos);
    }
  }

  private void deactivate(
      @Nullable Entity entity, byte[] data, int at, long source, int owner, long nowNanos) {
    if (entity == null) {
      counters.increment(Counter.PDUS_UNKNOWN_ENTITY);
      history.note(
          History.Fate.DEACTIVATED, null, data, at, EntityStatePdu.BYTES, source, nowNanos);
      return;
    }
    counters.increment(Counter.PDUS_APPLIED);
    // The final report says where and how the entity ended, which DIS hosts are told.
    table.store(entity, data, at);
    entity.motion.setStill(report, nowNanos);
    entity.partsMove = false;
    entity.source = source;
    entity.owner = owner;
    lifetimes.remove(entity, true, nowNanos);
  }

  private void create(
      @Nullable Sender sender, byte[] data, int at, long source, int owner, long nowNanos) {
    long key = EntityStatePdu.key(data, at);
    int stamp = Pdu.timestamp(data, at);
    History.Entry past = history.find(key);
    if (past != null
        && past.fate() == History.Fate.DEACTIVATED
        && past.source() == source
        && isOlder(sender, stamp, past.stamp, past.atNanos(), nowNanos)) {
      countLate(sender);
      return;
    }
    Entity entity = table.add(key);
    if (entity == null) {
      counters.increment(Counter.PDUS_TABLE_FULL);
      history.note(History.Fate.TABLE_FULL, null, data, at, EntityStatePdu.BYTES, source, nowNanos);
      return;
    }
    counters.increment(Counter.ENTITIES_CREATED);
    entity.source = source;
    entity.holdChangedAtNanos = nowNanos;
    entity.partFormat = PartFormat.UNSURE;
    Dating.restart(entity, nowNanos);
    entity.owner = owner;
    entity.anchorStamp = stamp;
    entity.anchorNanos = nowNanos;
    apply(
        entity,
        sender,
        data,
        at,
        nowNanos,
        WorldListener.DESCRIPTION | WorldListener.RECORDS,
        nowNanos);
  }

  private void update(
      Entity entity,
      @Nullable Sender sender,
      byte[] data,
      int at,
      long source,
      int owner,
      long nowNanos) {
    int stamp = Pdu.timestamp(data, at);
    int lastStamp = Pdu.timestamp(entity.pdu, 0);
    boolean handedOver = source != entity.source || owner != entity.owner;
    if (handedOver) {
      scorekeeper.noteNewSource(entity, source, owner, lifetimes.timeoutNanos(entity), nowNanos);
      entity.partFormat = PartFormat.UNSURE;
    } else if (isOlder(sender, stamp, lastStamp, entity.motion.validAtNanos(), nowNanos)
        && !hasMovedOn(entity)) {
      countLate(sender);
      lifetimes.refresh(entity, nowNanos);
      return;
    }
    // One stamp cannot date two positions, and another simulator has another clock.
    boolean undated =
        handedOver
            || (stamp == lastStamp
                && differs(entity, data, at, EntityStatePdu.LOCATION, EntityStatePdu.ORIENTATION));
    long validAtNanos = validAt(entity, undated ? null : sender, stamp, nowNanos);
    if (sender != null && settings.scorecard()) {
      scorekeeper.noteReport(entity, sender, report, validAtNanos, nowNanos);
    }
    boolean described =
        !EntityStatePdu.sameDescription(entity.pdu, 0, data, at) || entity.owner != owner;
    if (entity.held) {
      described |= lifetimes.endHoldOnReport(entity, EntityStatePdu.appearance(data, at), nowNanos);
    }
    int changes = described ? WorldListener.DESCRIPTION | WorldListener.RECORDS : 0;
    if (!described
        && entity.recordCount() > 0
        && (entity.partsMove
            || differs(entity, data, at, EntityStatePdu.BYTES, entity.pduLength()))) {
      changes = WorldListener.RECORDS;
    }
    entity.source = source;
    entity.owner = owner;
    apply(entity, sender, data, at, validAtNanos, changes, nowNanos);
  }

  private static boolean differs(Entity entity, byte[] data, int at, int from, int to) {
    return !Arrays.equals(entity.pdu, from, to, data, at + from, at + to);
  }

  /** Whether a state is stamped before one taken moments ago, by a clock that can be believed. */
  private boolean isOlder(
      @Nullable Sender sender, int stamp, int lastStamp, long lastNanos, long nowNanos) {
    long toleranceNanos = settings.clockToleranceNanos();
    long aheadNanos = Timestamp.nanosBetween(stamp, lastStamp);
    return aheadNanos > 0
        && aheadNanos <= toleranceNanos
        && nowNanos - lastNanos <= toleranceNanos
        && sender != null
        && sender.clock.tracks();
  }

  /** A report from further along the path is the newer one, and its clock has stepped back. */
  private boolean hasMovedOn(Entity entity) {
    double aheadS = dating.secondsAhead(entity, report, entity.motion.validAtNanos());
    return aheadS > 0 && Double.isFinite(aheadS);
  }

  private void countLate(@Nullable Sender sender) {
    counters.increment(Counter.PDUS_LATE);
    if (sender != null) {
      sender.latePdu();
    }
  }

  /** When the report was valid. Without a sender to vouch for its stamp, that is now. */
  private long validAt(Entity entity, @Nullable Sender sender, int stamp, long nowNanos) {
    long lagNanos = 0;
    if (sender != null && sender.clock.showsJitter()) {
      lagNanos = dating.lagNanos(entity, report, stamp, settings.clockToleranceNanos(), nowNanos);
    } else {
      Dating.restart(entity, nowNanos);
    }
    if (sender == null || !sender.clock.believes(lagNanos)) {
      return nowNanos;
    }
    entity.anchorStamp = stamp;
    entity.anchorNanos = nowNanos - lagNanos;
    return entity.anchorNanos;
  }

  private void apply(
      Entity entity,
      @Nullable Sender sender,
      byte[] data,
      int at,
      long validAtNanos,
      int changes,
      long nowNanos) {
    counters.increment(Counter.PDUS_APPLIED);
    int dropped = table.store(entity, data, at);
    if (dropped > 0) {
      counters.add(Counter.RECORDS_DROPPED, dropped);
    }
    if (entity.sender == null && sender != null) {
      entity.sender = sender;
      sender.entities++;
    }
    boolean still =
        report.algorithm == Algorithm.STATIC.number()
            || (report.vx == 0 && report.vy == 0 && report.vz == 0);
    entity.heartbeatNanos =
        settings.heartbeatNanos(EntityStatePdu.type(data, at), still && Pdu.version(data, at) == 7);
    entity.totalAcceleration =
        !settings.totalAccelerationSenders().isEmpty() && sendsTotalAcceleration(entity);
    if (entity.recordCount() > 0 && learnPartFormat(entity, sender)) {
      changes |= WorldListener.RECORDS;
    }
    entity.prepare(report, validAtNanos);
    lifetimes.refresh(entity, nowNanos);
    int partial = data == merged ? WorldListener.PARTIAL : 0;
    listener.updated(entity, changes | partial | WorldListener.REPORTED, nowNanos);
  }

  /** Returns true if the entity's parts must now be read in another way. */
  private boolean learnPartFormat(Entity entity, @Nullable Sender sender) {
    PartFormat before = entity.partFormat;
    int length = entity.pduLength();
    PartFormat shown =
        PartFormat.shownBy(Pdu.version(entity.pdu, 0), entity.pdu, EntityStatePdu.BYTES, length);
    if (shown != PartFormat.UNSURE) {
      entity.partFormat = shown;
      if (sender != null) {
        sender.partFormat = shown;
        sender.partFormatSource = entity.source;
      }
    } else if (before == PartFormat.UNSURE
        && sender != null
        && sender.partFormatSource == entity.source) {
      entity.partFormat = sender.partFormat;
    }
    if (entity.partFormat == PartFormat.DOUBLES) {
      scorekeeper.noteQuirk(Quirk.PARTS_AS_DOUBLES, entity.pdu, 0, length);
    }
    return entity.partFormat != before;
  }

  private boolean sendsTotalAcceleration(Entity entity) {
    return Algorithm.usesBodyAxes(report.algorithm)
        && Algorithm.accelerates(report.algorithm)
        && settings.totalAccelerationSenders().contains(EntityKey.id(EntityKey.sender(entity.key)));
  }

  /** Takes a whole PDU of any other type. */
  public void acceptOther(byte[] data, int at, int length, long source, long nowNanos) {
    if (settings.scorecard()) {
      scorekeeper.noteOriginator(data, at, length, source, nowNanos);
    }
    if (Pdu.isEarlyVersion(Pdu.version(data, at))) {
      scorekeeper.noteQuirk(Quirk.EARLY_VERSION, data, at, length);
      return;
    }
    if (Pdu.type(data, at) == Pdu.TRANSFER_OWNERSHIP
        && length >= TRANSFERRED_ENTITY + Pdu.ID_BYTES) {
      Entity transferred = table.find(Pdu.entityKey(data, at, TRANSFERRED_ENTITY));
      if (transferred != null && transferred.rivalry != null) {
        transferred.rivalry.clear();
      }
    }
    FreezeOrders.Order order = FreezeOrders.read(data, at, length, nowNanos, utcOffsetNanos);
    if (order != null) {
      lifetimes.order(order, nowNanos);
    }
  }
}
