package dev.reckoner.interest;

import dev.reckoner.collections.Ranking;
import dev.reckoner.dis.EntityType;
import dev.reckoner.poses.PoseStage;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import java.util.Arrays;

/** Keeps each entity's verdict for one host, and applies the rules of range, count and capacity. */
@SuppressWarnings("EnumOrdinal") // Verdicts are kept as bytes, one for each slot.
final class Selection {
  // An entity's standing is its group, times this, plus its domain if that can have its own range.
  private static final int GROUP = 8;
  private static final int DOMAINS = 6;

  // The groups. The first two have an allowance each, and no range or count keeps out the others.
  private static final int ORDINARY = 0;
  private static final int MUNITIONS = 1;
  private static final int THREATS = 2;
  private static final int ALWAYS = 3;

  // Scores put those that are always wanted first, then threats, and then the rest by range.
  private static final float THREAT_SHARE = 1e-30f;
  private static final float LEAST_ORDINARY = 1e-6f;

  private static final Verdict[] VERDICTS = Verdict.values();

  private final PoseStage stage;
  private final EntityTable table;
  private final Ownship ownship;
  private final Interest.Listener listener;
  private final Entity visited;
  private final byte[] verdicts;
  private final byte[] standings;
  private final int[] counts = new int[VERDICTS.length];
  private final Ranking candidates;
  private final Ranking munitions = new Ranking();
  private final Poses pose = new Poses(1);

  /** By standing. */
  private final float[] reachSquared = new float[(ALWAYS + 1) * GROUP];

  // By group.
  private final int[] allowances = {0, 0, Integer.MAX_VALUE, Integer.MAX_VALUE};
  private final int[] delivered = new int[ALWAYS + 1];

  /** The score under which a newcomer beats the farthest entity delivered. */
  private final float[] cutOffs = new float[ALWAYS + 1];

  private InterestSettings settings = InterestSettings.EVERYTHING;
  private int capacity = Integer.MAX_VALUE;
  private int nearestSlot = -1;
  private boolean overfull;

  /** The hysteresis, as a factor on the square of a range. */
  private double keptShare = 1;

  /** The verdicts are the caller's array, which it reads for each report. */
  Selection(PoseStage stage, Ownship ownship, byte[] verdicts, Interest.Listener listener) {
    this.stage = stage;
    this.ownship = ownship;
    this.verdicts = verdicts;
    this.listener = listener;
    table = stage.table();
    visited = table.newView();
    standings = stage.slotBytes().borrow();
    candidates = stage.ranking();
  }

  void close() {
    stage.slotBytes().giveBack(standings);
  }

  void reconfigure(InterestSettings next) {
    settings = next;
    keptShare = 1 / Math.pow(1 + next.hysteresis(), 2);
    Arrays.fill(reachSquared, Float.POSITIVE_INFINITY);
    for (int domain = 0; domain < DOMAINS; domain++) {
      double rangeM = next.rangeByDomainM().getOrDefault(domain, next.rangeM());
      reachSquared[ORDINARY * GROUP + domain] =
          reachSquared[MUNITIONS * GROUP + domain] = (float) (rangeM * rangeM) + LEAST_ORDINARY;
    }
    allowances[ORDINARY] = next.nearest();
    allowances[MUNITIONS] = next.nearestMunitions();
    Arrays.fill(cutOffs, Float.POSITIVE_INFINITY);
  }

  void setCapacity(int entities) {
    capacity = entities;
  }

  Verdict verdict(int slot) {
    return VERDICTS[verdicts[slot]];
  }

  private boolean delivers(int slot) {
    return verdicts[slot] == Verdict.DELIVERED.ordinal();
  }

  int count(Verdict verdict) {
    return counts[verdict.ordinal()];
  }

  /** Whether every rule but range, count and capacity allows the entity. */
  boolean isJudgedByPlace(int slot) {
    return delivers(slot) || verdicts[slot] >= Verdict.RANGE.ordinal();
  }

  boolean isMunition(int slot) {
    return group(slot) == MUNITIONS;
  }

  /** That of the nearest entity of the last sweep, in or out of range; or -1. */
  int nearestSlot() {
    return nearestSlot >= 0 && isJudgedByPlace(nearestSlot) ? nearestSlot : -1;
  }

  /** Whether a newcomer has been let in that may displace another, so that a sweep is due. */
  boolean isOverfull() {
    return overfull;
  }

  private int group(int slot) {
    return standings[slot] / GROUP;
  }

  /** Judges an entity that the other rules allow. */
  void place(Entity entity, boolean isThreat, long nowNanos) {
    int slot = entity.slot();
    int domain = EntityType.domain(entity.type());
    int group =
        settings.isAlways(entity.key())
            ? ALWAYS
            : isThreat ? THREATS : EntityType.isMunition(entity.type()) ? MUNITIONS : ORDINARY;
    if (delivers(slot)) {
      overfull |= group != group(slot);
      delivered[group(slot)]--;
      delivered[group]++;
    }
    standings[slot] = (byte) (group * GROUP + (domain < DOMAINS ? domain : 0));
    set(slot, admit(entity, group, nowNanos), nowNanos);
  }

  private Verdict admit(Entity entity, int group, long nowNanos) {
    int slot = entity.slot();
    if (ownship.isKnown()) {
      entity.position(nowNanos, pose, 0);
    }
    float score = score(slot, nearness(slot, pose, 0));
    if (score > reachSquared[standings[slot]]) {
      return Verdict.RANGE;
    }
    boolean allowed = delivered[group] < allowances[group];
    if (delivers(slot) || (allowed && count(Verdict.DELIVERED) < capacity)) {
      return Verdict.DELIVERED;
    }
    if (group >= THREATS
        || (ownship.isKnown() && allowances[group] > 0 && score < cutOffs[group])) {
      overfull = true;
      return Verdict.DELIVERED;
    }
    return allowed ? Verdict.SHED : Verdict.NEAREST;
  }

  /** The square of the entity's range, lessened by the hysteresis if it is being delivered. */
  private float nearness(int slot, Poses positions, int i) {
    if (!ownship.isKnown()) {
      // With nothing to measure from, those delivered keep their places.
      return delivers(slot) ? 0 : LEAST_ORDINARY;
    }
    return (float) (ownship.rangeSquared(positions, i) * (delivers(slot) ? keptShare : 1));
  }

  private float score(int slot, float nearness) {
    int group = group(slot);
    return group < THREATS
        ? nearness + LEAST_ORDINARY
        : group == THREATS ? nearness * THREAT_SHARE + Float.MIN_NORMAL : 0;
  }

  /** Judges afresh every entity that the other rules allow. */
  void sweep(long nowNanos) {
    overfull = false;
    int shown = count(Verdict.DELIVERED);
    int waiting = count(Verdict.RANGE) + count(Verdict.NEAREST) + count(Verdict.SHED);
    int limit = Math.min(capacity, Math.min(allowances[ORDINARY], allowances[MUNITIONS]));
    boolean settled = waiting == 0 ? shown <= limit : shown == limit && count(Verdict.RANGE) == 0;
    if (settled
        && !(ownship.isKnown() && (settings.dependsOnPlace() || waiting > 0))
        && !settings.dependsOnCount()) {
      return;
    }
    Poses positions = ownship.isKnown() ? stage.positions(nowNanos) : pose;
    boolean allFit = shown + waiting <= limit;
    candidates.clear();
    munitions.clear();
    int threats = 0;
    int always = 0;
    float least = Float.POSITIVE_INFINITY;
    for (int slot = 0; slot < table.slotLimit(); slot++) {
      if (isJudgedByPlace(slot)) {
        int group = group(slot);
        float nearness = nearness(slot, positions, slot);
        float score = score(slot, nearness);
        threats += group == THREATS ? 1 : 0;
        always += group == ALWAYS ? 1 : 0;
        if (nearness < least && group != ALWAYS) {
          least = nearness;
          nearestSlot = slot;
        }
        if (score > reachSquared[standings[slot]]) {
          set(slot, Verdict.RANGE, nowNanos);
        } else if (allFit) {
          set(slot, Verdict.DELIVERED, nowNanos);
        } else {
          (group == MUNITIONS ? munitions : candidates).add(score, slot);
        }
      }
    }
    deliverNearest(threats, always, nowNanos);
  }

  private void deliverNearest(int threats, int always, long nowNanos) {
    float ordinaryCutOff =
        keep(candidates, (long) allowances[ORDINARY] + threats + always, Verdict.NEAREST, nowNanos);
    float munitionsCutOff = keep(munitions, allowances[MUNITIONS], Verdict.NEAREST, nowNanos);
    for (int i = 0; i < munitions.size(); i++) {
      candidates.add(munitions.score(i), munitions.slot(i));
    }
    float capacityCutOff = keep(candidates, Math.max(capacity, always), Verdict.SHED, nowNanos);
    cutOffs[ORDINARY] = Math.min(ordinaryCutOff, capacityCutOff);
    cutOffs[MUNITIONS] = Math.min(munitionsCutOff, capacityCutOff);
    for (int i = 0; i < candidates.size(); i++) {
      set(candidates.slot(i), Verdict.DELIVERED, nowNanos);
    }
  }

  /** Keeps the lowest scores and refuses the rest. Returns the score that a newcomer must beat. */
  private float keep(Ranking ranking, long most, Verdict refusal, long nowNanos) {
    if (ranking.size() <= most) {
      return Float.POSITIVE_INFINITY;
    }
    ranking.splitLowest((int) most, ranking.size());
    for (; ranking.size() > most; ranking.removeHighest()) {
      set(ranking.highestSlot(), refusal, nowNanos);
    }
    float farthest = 0;
    for (int i = 0; i < ranking.size(); i++) {
      farthest = Math.max(farthest, ranking.score(i));
    }
    return farthest;
  }

  /** Gives an entity a verdict, and tells the listener if it enters or leaves by that. */
  void set(int slot, Verdict verdict, long nowNanos) {
    if (verdicts[slot] == verdict.ordinal()) {
      return;
    }
    Verdict before = verdict(slot);
    record(slot, verdict);
    if (before == Verdict.DELIVERED) {
      listener.left(visited.moveTo(slot), nowNanos);
    } else if (verdict == Verdict.DELIVERED) {
      listener.entered(
          visited.moveTo(slot), before != Verdict.ABSENT && before != Verdict.OWN, nowNanos);
    }
  }

  /** The same, but nobody is told. */
  void record(int slot, Verdict verdict) {
    delivered[group(slot)] += (verdict == Verdict.DELIVERED ? 1 : 0) - (delivers(slot) ? 1 : 0);
    counts[verdicts[slot]]--;
    counts[verdict.ordinal()]++;
    verdicts[slot] = (byte) verdict.ordinal();
  }
}
