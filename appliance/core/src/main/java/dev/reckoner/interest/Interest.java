package dev.reckoner.interest;

import dev.reckoner.collections.SlotIndex;
import dev.reckoner.dis.DesignatorPdu;
import dev.reckoner.dis.EmitterPdus;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.ManagementPdu;
import dev.reckoner.dis.MotionBounds;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.emitters.Emitter;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.FigureValues;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.poses.PoseStage;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import dev.reckoner.world.EntityTable;
import dev.reckoner.world.Origin;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Decides which entities and PDUs one host gets, and tells its feed as entities enter and leave.
 */
public final class Interest {
  /** Ranges are checked this often, and sooner when a new entity may displace another. */
  private static final long SWEEP_NANOS = 100 * Nanos.MILLISECOND;

  /** Hears when an entity starts or stops being delivered, other than by its removal. */
  public interface Listener {
    /** {@code wasHidden} says that a rule had kept it from the host. */
    void entered(Entity entity, boolean wasHidden, long nowNanos);

    void left(Entity entity, long nowNanos);
  }

  private final PoseStage stage;
  private final EntityTable table;
  private final Origin origin;
  private @Nullable Origin overheard;
  private final FigureValues<HostFigure> counters;
  private final Ownship ownship;
  private final Selection selection;
  private final Threats threats;
  private final RadioFilter radios;
  private final Addressees addressees = new Addressees();
  private final Entity visited;
  private final byte[] verdicts;
  private final Poses pose = new Poses(1);
  private InterestSettings settings = InterestSettings.EVERYTHING;
  private String ranges = "";
  private long nextSweepNanos;

  public Interest(
      PoseStage stage, Origin origin, FigureValues<HostFigure> counters, Listener listener) {
    this.stage = stage;
    this.origin = origin;
    this.counters = counters;
    table = stage.table();
    visited = table.newView();
    ownship = new Ownship(table, origin);
    verdicts = stage.slotBytes().borrow();
    selection = new Selection(stage, ownship, verdicts, listener);
    threats = new Threats(table, stage.emitters().table(), ownship, counters, this::placeAgain);
    radios = new RadioFilter(table, stage.emitters(), origin, ownship, counters);
  }

  /** Gives back what it has borrowed. */
  public void close() {
    stage.slotBytes().giveBack(verdicts);
    selection.close();
  }

  /** Takes new rules and judges every entity by them. */
  public void reconfigure(InterestSettings newSettings, long nowNanos) {
    settings = newSettings;
    ranges = newSettings.rangesInWords();
    ownship.reconfigure(newSettings);
    selection.reconfigure(newSettings);
    threats.reconfigure(newSettings);
    radios.reconfigure(newSettings);
    addressees.configure(newSettings.addressees(), newSettings.ownshipId());
    for (int slot = 0; slot < table.slotLimit(); slot++) {
      if (table.isLive(slot)) {
        judge(visited.moveTo(slot), nowNanos);
      }
    }
    nextSweepNanos = nowNanos;
  }

  /** The most entities that the feed can carry; the farthest of the rest are shed, threats last. */
  public void setCapacity(int entities) {
    selection.setCapacity(entities);
  }

  public Verdict verdict(int slot) {
    return selection.verdict(slot);
  }

  @SuppressWarnings("EnumOrdinal") // Verdicts are kept as bytes, one for each slot.
  public boolean delivers(int slot) {
    return verdicts[slot] == Verdict.DELIVERED.ordinal();
  }

  public int count(Verdict verdict) {
    return selection.count(verdict);
  }

  public int threatCount() {
    return threats.size();
  }

  public Ownship ownship() {
    return ownship;
  }

  /** Learns from a PDU that the host itself has sent. */
  public void noticeOwn(byte[] data, int at, int length) {
    if (PduClass.namesOriginator(Pdu.type(data, at)) && length >= EntityStatePdu.FORCE) {
      addressees.learn(EntityStatePdu.key(data, at));
    }
  }

  /**
   * Learns from anyone else's PDU, which may bring a threat into view. Call before {@link #wants}.
   */
  public void notice(byte[] data, int at, int length, long nowNanos) {
    threats.notice(data, at, length, nowNanos);
  }

  /**
   * Whether the host wants a PDU that is not a state, or a state with a coupled Attribute. For a
   * Signal or a management PDU, it also counts the reason.
   */
  public boolean wants(byte[] data, int at, int length) {
    int type = Pdu.type(data, at);
    boolean coupledState = Pdu.isEntityState(type);
    if (!InterestSettings.allows(settings.exercises(), Pdu.exercise(data, at))
        || !InterestSettings.allows(settings.pduTypes(), coupledState ? Pdu.ATTRIBUTE : type)) {
      return false;
    }
    if (type == Pdu.SIGNAL) {
      return radios.wants(data, at, length);
    }
    if (!settings.managementForOthers() && isAddressedElsewhere(data, at, length)) {
      counters.increment(HostFigure.PDUS_FOR_OTHERS);
      return false;
    }
    return !(coupledState || PduClass.isEmission(type))
        || length < EntityStatePdu.FORCE
        || wantsByEntity(data, at, length);
  }

  private boolean wantsByEntity(byte[] data, int at, int length) {
    long key = EntityStatePdu.key(data, at);
    int slot = table.slotOf(key);
    boolean known = slot != SlotIndex.NONE;
    if (known
        && (delivers(slot) || verdict(slot) == Verdict.OWN || verdict(slot) == Verdict.OVERHEARD)) {
      return true;
    }
    if (known ? !selection.isJudgedByPlace(slot) : settings.judgeId(key) != Verdict.DELIVERED) {
      return false;
    }
    if (Pdu.type(data, at) != Pdu.DESIGNATOR || !EmitterPdus.isReadable(data, at, length)) {
      return !known;
    }
    int spot = at + DesignatorPdu.SPOT_LOCATION;
    // A last report may have no spot, and must still reach a host that had the others.
    return MotionBounds.isPlace(data, spot)
        ? threats.has(key) || ownship.rangeM(data, spot) <= settings.rangeM()
        : !known || DesignatorPdu.isOff(data, at);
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
    return radios.rank(data, at);
  }

  /**
   * Whether the first {@link #voiceRank} is wanted so much more that it may cut the other short.
   */
  public static boolean outranks(float rank, float other) {
    return RadioFilter.outranks(rank, other);
  }

  /**
   * Names the host whose datagram this one has heard for itself, while the box takes it; or null.
   */
  public void overhear(@Nullable Origin other) {
    overheard = other;
  }

  public boolean overhears(Origin sender) {
    return overheard != null && overheard.id() == sender.id();
  }

  public boolean overhears(Entity entity) {
    return overheard != null && entity.isFrom(overheard);
  }

  /** Whether the report that is being taken has come another way than the entity's last. */
  public boolean hasChangedWay(Entity entity) {
    return (overheard != null || selection.count(Verdict.OVERHEARD) > 0)
        && overhears(entity) != (verdict(entity.slot()) == Verdict.OVERHEARD);
  }

  /** Judges an entity that is new, or whose description or owner has changed. */
  public void judge(Entity entity, long nowNanos) {
    boolean own = entity.isFrom(origin);
    if (own) {
      addressees.learn(entity.key());
    }
    considerAsOwnship(entity, own, verdict(entity.slot()) != Verdict.OWN, nowNanos);
    Verdict verdict =
        own ? Verdict.OWN : overhears(entity) ? Verdict.OVERHEARD : settings.judge(entity);
    if (verdict == Verdict.DELIVERED) {
      selection.place(entity, threats.has(entity.key()), nowNanos);
    } else {
      selection.set(entity.slot(), verdict, nowNanos);
    }
  }

  private void placeAgain(long key, long nowNanos) {
    int slot = table.slotOf(key);
    if (slot != SlotIndex.NONE && selection.isJudgedByPlace(slot)) {
      selection.place(visited.moveTo(slot), threats.has(key), nowNanos);
    }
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

  /** Forgets an entity that is being removed. */
  public void remove(Entity entity) {
    ownship.forget(entity);
    threats.forget(entity.key());
    selection.record(entity.slot(), Verdict.ABSENT);
  }

  /** Applies the rules that depend on position, if that is due. Call before each frame. */
  public void sweep(long nowNanos) {
    ownship.locate(nowNanos);
    if (nowNanos >= nextSweepNanos) {
      // All hosts sweep in the same frame, so that they share one reckoning of the positions.
      nextSweepNanos = nowNanos + SWEEP_NANOS - nowNanos % SWEEP_NANOS;
      threats.review(nowNanos);
    } else if (!selection.isOverfull()) {
      return;
    }
    selection.sweep(nowNanos);
  }

  /** The host's ranges in words, such as {@code 30000 m, air 80000 m}; empty if it has none. */
  public String ranges() {
    return ranges;
  }

  /** Why the host's rules by place have no live ownship; empty if they have, or there are none. */
  public String ownshipProblem() {
    return settings.dependsOnPlace() || settings.radios().limitsRange() ? ownship.problem() : "";
  }

  /** From ownship to the nearest entity of the last sweep, in or out of range; -1 if unknown. */
  public long metresToNearest(long nowNanos) {
    return settings.dependsOnPlace() && ownship.isKnown() && selection.nearestSlot() >= 0
        ? Math.round(rangeM(selection.nearestSlot(), nowNanos))
        : -1;
  }

  private double rangeM(int slot, long nowNanos) {
    visited.moveTo(slot).position(nowNanos, pose, 0);
    return Math.sqrt(ownship.rangeSquared(pose, 0));
  }

  /** The verdict in words, with any threat, and the range and its ownship wherever they count. */
  public String explain(Entity entity, long nowNanos) {
    int slot = entity.slot();
    String words = verdict(slot).words();
    if (!selection.isJudgedByPlace(slot)) {
      return words;
    }
    words += verdict(slot) == Verdict.NEAREST && selection.isMunition(slot) ? "_munitions" : "";
    String threat = threats.explain(entity.key(), nowNanos);
    words += threat.isEmpty() ? "" : (delivers(slot) ? " as " : ", though it is ") + threat;
    if (!(settings.dependsOnPlace() || verdict(slot) == Verdict.SHED)) {
      return words;
    }
    if (!ownship.isKnown()) {
      return settings.dependsOnPlace() ? words + "; " + ownship.problem() : words;
    }
    double rangeM = rangeM(slot, nowNanos);
    return String.format(
        Locale.ROOT, "%s: %.0f m from ownship %s", words, rangeM, ownship.nameFor(pose, 0));
  }

  /** What becomes of a radio's Signals, in words. */
  public String explain(Emitter radio) {
    if (radio.originId() == origin.id()) {
      return Verdict.OWN.words();
    }
    if (!InterestSettings.allows(settings.exercises(), EntityKey.exercise(radio.owner()))) {
      return Verdict.EXERCISE.words();
    }
    return InterestSettings.allows(settings.pduTypes(), Pdu.SIGNAL)
        ? radios.explain(radio)
        : Verdict.PDU_TYPE.words();
  }
}
