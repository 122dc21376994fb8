package dev.reckoner.interest;

import dev.reckoner.collections.Ranking;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;

/** Decides which entities one host gets, and tells its feed as they enter and leave. */
@SuppressWarnings("EnumOrdinal") // Verdicts are kept as bytes, one for each slot.
public final class Interest {
  /** Ranges are checked this often, and sooner when a new entity may displace another. */
  private static final long SWEEP_NANOS = 100 * Nanos.MILLISECOND;

  /** In place of a reach: no range, count or cap keeps this entity out. */
  private static final float ALWAYS = -1;

  private static final Verdict[] VERDICTS = Verdict.values();

  /** Hears when an entity starts or stops being delivered, other than by its removal. */
  public interface Listener {
    void entered(Entity entity, long nowNanos);

    void left(Entity entity, long nowNanos);
  }

  private final EntityTable table;
  private final int hostNumber;
  private final Listener listener;
  private final Ownship ownship = new Ownship();
  private final byte[] verdicts;
  private final float[] reachSquared;
  private final int[] counts = new int[VERDICTS.length];
  private final Ranking candidates = new Ranking();
  private final Poses pose = new Poses();
  private InterestSettings settings = InterestSettings.EVERYTHING;
  private int capacity = Integer.MAX_VALUE;
  private long nextSweepNanos;

  /** The square of the range within which a newcomer beats the farthest entity delivered. */
  private float cutOffSquared = Float.POSITIVE_INFINITY;

  public Interest(EntityTable table, int hostNumber, Listener listener) {
    this.table = table;
    this.hostNumber = hostNumber;
    this.listener = listener;
    verdicts = new byte[table.capacity()];
    reachSquared = new float[table.capacity()];
  }

  /** Takes new rules and judges every entity by them. */
  public void reconfigure(InterestSettings newSettings, long nowNanos) {
    settings = newSettings;
    ownship.reconfigure(newSettings);
    cutOffSquared = Float.POSITIVE_INFINITY;
    for (int slot = 0; slot < table.slotLimit(); slot++) {
      if (table.isLive(slot)) {
        judge(table.entity(slot), nowNanos);
      }
    }
    nextSweepNanos = nowNanos;
  }

  /** The most entities that the feed can carry; the farthest of the rest are shed. */
  public void setCapacity(int entities) {
    capacity = entities;
  }

  public Verdict verdict(int slot) {
    return VERDICTS[verdicts[slot]];
  }

  public boolean delivers(int slot) {
    return verdicts[slot] == Verdict.DELIVERED.ordinal();
  }

  public int count(Verdict verdict) {
    return counts[verdict.ordinal()];
  }

  public Ownship ownship() {
    return ownship;
  }

  /** Whether the host wants a PDU that is not a state, or a state with a coupled Attribute. */
  public boolean wants(byte[] data, int at, int length) {
    int type = Pdu.type(data, at);
    boolean coupledState = Pdu.isEntityState(type);
    if (!InterestSettings.allows(settings.exercises(), Pdu.exercise(data, at))
        || !InterestSettings.allows(settings.pduTypes(), coupledState ? Pdu.ATTRIBUTE : type)) {
      return false;
    }
    if (!(coupledState || PduClass.of(type) == PduClass.EMISSION)
        || length < EntityStatePdu.FORCE) {
      return true;
    }
    long key = EntityStatePdu.key(data, at);
    Entity entity = table.find(key);
    return entity == null
        ? settings.judgeId(key) == Verdict.DELIVERED
        : delivers(entity.slot()) || entity.owner() == hostNumber;
  }

  /** Judges an entity that is new, or whose description or owner has changed. */
  public void judge(Entity entity, long nowNanos) {
    int slot = entity.slot();
    offerOwnship(entity, nowNanos);
    Verdict verdict = entity.owner() == hostNumber ? Verdict.OWN : settings.judge(entity);
    if (verdict == Verdict.DELIVERED) {
      double rangeM =
          settings
              .rangeByDomainM()
              .getOrDefault(EntityType.domain(entity.type()), settings.rangeM());
      reachSquared[slot] = settings.isAlways(entity.key()) ? ALWAYS : (float) (rangeM * rangeM);
      verdict = admit(slot, nowNanos);
    }
    set(slot, verdict, nowNanos);
  }

  /** Lets an entity become the ownship, if there is none. */
  public void offerOwnship(Entity entity, long nowNanos) {
    if (ownship.consider(entity, entity.owner() == hostNumber, nowNanos)) {
      nextSweepNanos = nowNanos;
    }
  }

  private Verdict admit(int slot, long nowNanos) {
    float score = score(slot, nowNanos);
    if (score > Math.abs(reachSquared[slot])) {
      return Verdict.RANGE;
    }
    if (delivers(slot) || count(Verdict.DELIVERED) < limit()) {
      return Verdict.DELIVERED;
    }
    if (reachSquared[slot] == ALWAYS || (ownship.isKnown() && score < cutOffSquared)) {
      nextSweepNanos = nowNanos;
      return Verdict.DELIVERED;
    }
    return capacity < settings.nearest() ? Verdict.SHED : Verdict.NEAREST;
  }

  /** The square of the entity's range, lessened by the hysteresis if it is being delivered. */
  private float score(int slot, long nowNanos) {
    if (reachSquared[slot] == ALWAYS) {
      return 0;
    }
    if (!ownship.isKnown()) {
      // With nothing to measure from, those delivered keep their places.
      return delivers(slot) ? Float.MIN_VALUE : Float.MIN_NORMAL;
    }
    table.motion(slot).position(nowNanos, pose, 0);
    double slack = delivers(slot) ? 1 + settings.hysteresis() : 1;
    return (float) (ownship.rangeSquared(pose, 0) / (slack * slack)) + Float.MIN_VALUE;
  }

  private int limit() {
    return Math.min(capacity, settings.nearest());
  }

  /** Forgets an entity that is being removed. */
  public void remove(Entity entity) {
    ownship.forget(entity);
    record(entity.slot(), Verdict.ABSENT);
  }

  /** Applies the rules that depend on position, if that is due. Call before each frame. */
  public void sweep(long nowNanos) {
    ownship.locate(nowNanos);
    if (nowNanos < nextSweepNanos) {
      return;
    }
    // Hosts take turns, so that their sweeps do not all fall in one frame.
    long phaseNanos = hostNumber * 37L * Nanos.MILLISECOND;
    nextSweepNanos = nowNanos + SWEEP_NANOS - Math.floorMod(nowNanos + phaseNanos, SWEEP_NANOS);
    int waiting = count(Verdict.RANGE) + count(Verdict.NEAREST) + count(Verdict.SHED);
    if (!settings.hasRange() && waiting == 0 && count(Verdict.DELIVERED) <= limit()) {
      return;
    }
    candidates.clear();
    int always = 0;
    for (int slot = 0; slot < table.slotLimit(); slot++) {
      if (delivers(slot) || verdicts[slot] >= Verdict.RANGE.ordinal()) {
        float score = score(slot, nowNanos);
        always += score == 0 ? 1 : 0;
        if (score > Math.abs(reachSquared[slot])) {
          set(slot, Verdict.RANGE, nowNanos);
        } else {
          candidates.add(score, slot);
        }
      }
    }
    deliverNearest(always, nowNanos);
  }

  private void deliverNearest(int always, long nowNanos) {
    int wanted = (int) Math.min(candidates.size(), (long) settings.nearest() + always);
    int carried = Math.min(wanted, Math.max(capacity, always));
    candidates.splitLowest(wanted, candidates.size());
    candidates.splitLowest(carried, wanted);
    float farthest = 0;
    for (int i = candidates.size() - 1; i >= carried; i--) {
      set(candidates.slot(i), i < wanted ? Verdict.SHED : Verdict.NEAREST, nowNanos);
    }
    for (int i = 0; i < carried; i++) {
      farthest = Math.max(farthest, candidates.score(i));
      set(candidates.slot(i), Verdict.DELIVERED, nowNanos);
    }
    cutOffSquared = carried < candidates.size() ? farthest : Float.POSITIVE_INFINITY;
  }

  private void set(int slot, Verdict verdict, long nowNanos) {
    if (verdicts[slot] == verdict.ordinal()) {
      return;
    }
    boolean wasDelivered = delivers(slot);
    record(slot, verdict);
    if (wasDelivered) {
      listener.left(table.entity(slot), nowNanos);
    } else if (verdict == Verdict.DELIVERED) {
      listener.entered(table.entity(slot), nowNanos);
    }
  }

  private void record(int slot, Verdict verdict) {
    counts[verdicts[slot]]--;
    counts[verdict.ordinal()]++;
    verdicts[slot] = (byte) verdict.ordinal();
  }
}
