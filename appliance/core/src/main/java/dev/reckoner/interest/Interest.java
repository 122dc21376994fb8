package dev.reckoner.interest;

import dev.reckoner.collections.Ranking;
import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.ManagementPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.math.Nanos;
import dev.reckoner.poses.PoseStage;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.Origin;
import java.util.Locale;
import java.util.Set;

/** Decides which entities one host gets, and tells its feed as they enter and leave. */
@SuppressWarnings("EnumOrdinal") // Verdicts are kept as bytes, one for each slot.
public final class Interest {
  /** Ranges are checked this often, and sooner when a new entity may displace another. */
  private static final long SWEEP_NANOS = 100 * Nanos.MILLISECOND;

  // By slot, an index into the reaches: one for each domain that can have its own range, then
  // these.
  private static final int DOMAINS = 6;
  private static final byte ANY_DOMAIN = 0;

  /** No range, count or cap keeps this entity out. */
  private static final byte ALWAYS = DOMAINS;

  private static final Verdict[] VERDICTS = Verdict.values();

  /** Hears when an entity starts or stops being delivered, other than by its removal. */
  public interface Listener {
    void entered(Entity entity, long nowNanos);

    void left(Entity entity, long nowNanos);
  }

  private final PoseStage stage;
  private final EntityTable table;
  private final Origin origin;
  private final Listener listener;
  private final Ownship ownship;
  private final Entity visited;
  private final byte[] verdicts;
  private final byte[] reaches;
  private final float[] reachSquared = new float[DOMAINS + 1];
  private final int[] counts = new int[VERDICTS.length];
  private final Ranking candidates;
  private final Addressees addressees = new Addressees();
  private final Poses pose = new Poses(1);
  private InterestSettings settings = InterestSettings.EVERYTHING;
  private int capacity = Integer.MAX_VALUE;
  private long nextSweepNanos;
  private int nearestSlot = -1;

  /** The hysteresis, as a factor on the square of a range. */
  private double keptShare = 1;

  /** The square of the range within which a newcomer beats the farthest entity delivered. */
  private float cutOffSquared = Float.POSITIVE_INFINITY;

  public Interest(PoseStage stage, Origin origin, Listener listener) {
    this.stage = stage;
    this.origin = origin;
    this.listener = listener;
    table = stage.table();
    visited = table.newView();
    ownship = new Ownship(table.newView());
    verdicts = stage.slotBytes().borrow();
    reaches = stage.slotBytes().borrow();
    candidates = stage.ranking();
  }

  /** Gives back what it has borrowed. */
  public void close() {
    stage.slotBytes().giveBack(verdicts);
    stage.slotBytes().giveBack(reaches);
  }

  /** Takes new rules and judges every entity by them. */
  public void reconfigure(InterestSettings newSettings, long nowNanos) {
    settings = newSettings;
    ownship.reconfigure(newSettings);
    addressees.configure(Set.of(), newSettings.ownshipId());
    keptShare = 1 / Math.pow(1 + newSettings.hysteresis(), 2);
    for (int domain = 0; domain < DOMAINS; domain++) {
      double rangeM = newSettings.rangeByDomainM().getOrDefault(domain, newSettings.rangeM());
      reachSquared[domain] = (float) (rangeM * rangeM);
    }
    reachSquared[ALWAYS] = Float.POSITIVE_INFINITY;
    cutOffSquared = Float.POSITIVE_INFINITY;
    for (int slot = 0; slot < table.slotLimit(); slot++) {
      if (table.isLive(slot)) {
        judge(visited.moveTo(slot), nowNanos);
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
    if (!(coupledState || PduClass.isEmission(type)) || length < EntityStatePdu.FORCE) {
      return true;
    }
    long key = EntityStatePdu.key(data, at);
    int slot = table.slotOf(key);
    return slot == SlotIndex.NONE
        ? settings.judgeId(key) == Verdict.DELIVERED
        : delivers(slot) || verdict(slot) == Verdict.OWN;
  }

  /**
   * Whether the host wants an Update or a deactivation of an entity that the box does not have.
   * Only its ID can be judged, so a host that filters by more than that gets no stream of Updates.
   */
  public boolean wantsStray(byte[] data, int at) {
    return settings.judgeId(EntityStatePdu.key(data, at)) == Verdict.DELIVERED
        && InterestSettings.allows(settings.pduTypes(), Pdu.ENTITY_STATE)
        && (Pdu.type(data, at) == Pdu.ENTITY_STATE || settings.needsOnlyIds());
  }

  /** Whether this is a management PDU for the host, alone or by a wildcard. */
  public boolean isAddressedToHost(byte[] data, int at, int length) {
    return addressees.includes(ManagementPdu.addressee(data, at, length));
  }

  /** Whether this is a management PDU for others. While the host is not known, neither is true. */
  public boolean isAddressedElsewhere(byte[] data, int at, int length) {
    return addressees.excludes(ManagementPdu.addressee(data, at, length));
  }

  /**
   * How little the host wants a whole Signal PDU: lower for a radio that it is tuned to, and then
   * for a nearer one. It is finite, and never negative.
   */
  public float voiceRank(byte[] data, int at) {
    int slot = table.slotOf(EntityStatePdu.key(data, at));
    return slot == SlotIndex.NONE ? 0 : (float) rangeM(slot, visited.moveTo(slot).heardAtNanos());
  }

  /** Judges an entity that is new, or whose description or owner has changed. */
  public void judge(Entity entity, long nowNanos) {
    int slot = entity.slot();
    boolean own = entity.isFrom(origin);
    if (own) {
      addressees.learn(entity.key());
    }
    considerAsOwnship(entity, own, verdict(slot) != Verdict.OWN, nowNanos);
    Verdict verdict = own ? Verdict.OWN : settings.judge(entity);
    if (verdict == Verdict.DELIVERED) {
      int domain = EntityType.domain(entity.type());
      reaches[slot] =
          settings.isAlways(entity.key()) ? ALWAYS : domain < DOMAINS ? (byte) domain : ANY_DOMAIN;
      verdict = admit(entity, nowNanos);
    }
    set(slot, verdict, nowNanos);
  }

  /** Lets the ownship learn from an entity that has been reported. */
  public void offerOwnship(Entity entity, boolean isOwn, long nowNanos) {
    if (isOwn || ownship.isNamed()) {
      considerAsOwnship(entity, isOwn, false, nowNanos);
    }
  }

  private void considerAsOwnship(Entity entity, boolean isOwn, boolean isNew, long nowNanos) {
    if (ownship.consider(entity, isOwn, isNew, nowNanos)) {
      nextSweepNanos = nowNanos;
    }
  }

  /** Why the host's rules by place have no live ownship; empty if they have, or there are none. */
  public String ownshipProblem() {
    return settings.dependsOnPlace() ? ownship.problem() : "";
  }

  /** From ownship to the nearest entity of the last sweep, in or out of range; -1 if unknown. */
  public long metresToNearest(long nowNanos) {
    return settings.dependsOnPlace()
            && ownship.isKnown()
            && nearestSlot >= 0
            && isJudgedByPlace(nearestSlot)
        ? Math.round(rangeM(nearestSlot, nowNanos))
        : -1;
  }

  private double rangeM(int slot, long nowNanos) {
    visited.moveTo(slot).position(nowNanos, pose, 0);
    return Math.sqrt(ownship.rangeSquared(pose, 0));
  }

  private boolean isJudgedByPlace(int slot) {
    return delivers(slot) || verdicts[slot] >= Verdict.RANGE.ordinal();
  }

  /** The verdict in words, with the range and its ownship wherever they count. */
  public String explain(Entity entity, long nowNanos) {
    int slot = entity.slot();
    String words = verdict(slot).words();
    if (!isJudgedByPlace(slot) || !(settings.dependsOnPlace() || verdict(slot) == Verdict.SHED)) {
      return words;
    }
    if (!ownship.isKnown()) {
      return settings.dependsOnPlace() ? words + "; " + ownship.problem() : words;
    }
    double rangeM = rangeM(slot, nowNanos);
    return String.format(
        Locale.ROOT, "%s: %.0f m from ownship %s", words, rangeM, ownship.nameFor(pose, 0));
  }

  private Verdict admit(Entity entity, long nowNanos) {
    int slot = entity.slot();
    if (ownship.isKnown()) {
      entity.position(nowNanos, pose, 0);
    }
    float score = score(slot, pose, 0);
    if (score > reachSquared[reaches[slot]]) {
      return Verdict.RANGE;
    }
    if (delivers(slot) || count(Verdict.DELIVERED) < limit()) {
      return Verdict.DELIVERED;
    }
    if (reaches[slot] == ALWAYS || (ownship.isKnown() && score < cutOffSquared)) {
      nextSweepNanos = nowNanos;
      return Verdict.DELIVERED;
    }
    return capacity < settings.nearest() ? Verdict.SHED : Verdict.NEAREST;
  }

  /** The square of the entity's range, lessened by the hysteresis if it is being delivered. */
  private float score(int slot, Poses positions, int i) {
    if (reaches[slot] == ALWAYS) {
      return 0;
    }
    if (!ownship.isKnown()) {
      // With nothing to measure from, those delivered keep their places.
      return delivers(slot) ? Float.MIN_VALUE : Float.MIN_NORMAL;
    }
    return (float) (ownship.rangeSquared(positions, i) * (delivers(slot) ? keptShare : 1))
        + Float.MIN_VALUE;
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
    // All hosts sweep in the same frame, so that they share one reckoning of the positions.
    nextSweepNanos = nowNanos + SWEEP_NANOS - nowNanos % SWEEP_NANOS;
    int delivered = count(Verdict.DELIVERED);
    int waiting = count(Verdict.RANGE) + count(Verdict.NEAREST) + count(Verdict.SHED);
    boolean settled =
        waiting == 0 ? delivered <= limit() : delivered == limit() && count(Verdict.RANGE) == 0;
    if (settled
        && !(ownship.isKnown() && (settings.dependsOnPlace() || waiting > 0))
        && !settings.dependsOnCount()) {
      return;
    }
    Poses positions = ownship.isKnown() ? stage.positions(nowNanos) : pose;
    boolean allFit = delivered + waiting <= limit();
    candidates.clear();
    int always = 0;
    float nearestScore = Float.POSITIVE_INFINITY;
    for (int slot = 0; slot < table.slotLimit(); slot++) {
      if (isJudgedByPlace(slot)) {
        float score = score(slot, positions, slot);
        always += score == 0 ? 1 : 0;
        if (score > 0 && score < nearestScore) {
          nearestScore = score;
          nearestSlot = slot;
        }
        if (score > reachSquared[reaches[slot]]) {
          set(slot, Verdict.RANGE, nowNanos);
        } else if (allFit) {
          set(slot, Verdict.DELIVERED, nowNanos);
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
      listener.left(visited.moveTo(slot), nowNanos);
    } else if (verdict == Verdict.DELIVERED) {
      listener.entered(visited.moveTo(slot), nowNanos);
    }
  }

  private void record(int slot, Verdict verdict) {
    counts[verdicts[slot]]--;
    counts[verdict.ordinal()]++;
    verdicts[slot] = (byte) verdict.ordinal();
  }
}
