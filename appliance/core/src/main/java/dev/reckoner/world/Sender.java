package dev.reckoner.world;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Mistake;
import dev.reckoner.dis.PartFormat;
import dev.reckoner.dis.Quirk;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.SenderFigure;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One simulation application: its clock, and its row of the scorecard. */
public final class Sender {
  private static final double TROUBLE_HALF_LIFE_S = 30;

  /** Ten times the usual threshold, so that only a jump that a viewer would see counts. */
  public static final double TROUBLING_JUMP_M = 10;

  /** The {@link #number} of one of the {@link GuestSenders}, to which no entity points. */
  static final int GUEST = 0;

  /** In a key, in place of an entity's number: an IPv4 address stands for site and application. */
  private static final long NAMELESS = 1;

  long key;

  /** From 1; what its entities keep in place of a reference. */
  final int number;

  final SenderClock clock = new SenderClock();
  int entities;

  /** How the program at {@link #partFormatSource} last showed that it writes parts. */
  PartFormat partFormat = PartFormat.UNSURE;

  long partFormatSource;
  long heardAtNanos;

  /** Whether its PDUs are set aside for their exercise. */
  boolean excluded;

  private final MistakeLog mistakes = new MistakeLog();
  private final WorstEntity worstOfLate = new WorstEntity();
  private final WorstEntity worstEver = new WorstEntity();

  private final Set<Quirk> quirks = EnumSet.noneOf(Quirk.class);
  private long source;
  long pdus;
  private long clockFaults;
  private long latePdus;
  private long lateHeartbeats;
  private long malformed;
  private long jumps;
  private double jumpSumM;
  private double jumpMaxM;

  /** A jump up to this changes no figure but the mean. It is negative once in each second. */
  private double usualJumpM = -1;

  private long conflicts;
  private long conflictKey;
  private long conflictSource;
  private long conflictOtherSource;
  private double trouble;
  private long pdusAtLastSecond;
  private double recentPdus;
  double pdusPerSecond;

  Sender(long key, int number) {
    this.number = number;
    this.key = key;
  }

  /** The key of whoever is at this source, for PDUs that name no sender. */
  static long namelessKey(int exercise, long source) {
    return EntityKey.inExercise(exercise, Endpoint.of(Endpoint.address(source), 0) | NAMELESS);
  }

  /** Gives a guest's row to another sender. A guest has no clock, entities or format of parts. */
  void reuseFor(long newKey) {
    key = newKey;
    excluded = false;
    pdus = pdusAtLastSecond = lateHeartbeats = malformed = jumps = 0;
    recentPdus = pdusPerSecond = jumpSumM = jumpMaxM = trouble = 0;
    usualJumpM = -1;
    quirks.clear();
    mistakes.clear();
    worstOfLate.fade(0);
    worstEver.fade(0);
  }

  void heard(long from, long nowNanos) {
    pdus++;
    source = from;
    heardAtNanos = nowNanos;
  }

  void clockFault() {
    clockFaults++;
    trouble++;
  }

  void latePdu() {
    latePdus++;
  }

  void lateHeartbeat(long entityKey) {
    lateHeartbeats++;
    trouble++;
    blame(entityKey, WorstEntity.Fault.LATE_HEARTBEAT);
  }

  void refused(Defect defect, @Nullable Mistake cause) {
    malformed++;
    trouble++;
    mistakes.refused(defect, cause);
  }

  void showed(Quirk quirk) {
    malformed++;
    trouble++;
    quirks.add(quirk);
  }

  void made(Mistake mistake, long from) {
    mistakes.made(mistake, from);
  }

  /** Returns true if the jump is also for {@link #jumpedUnusually}, as each second's first is. */
  boolean jumped(double metres) {
    jumps++;
    jumpSumM += metres;
    return metres > usualJumpM;
  }

  void jumpedUnusually(long entityKey, double metres) {
    jumpMaxM = Math.max(jumpMaxM, metres);
    if (metres > TROUBLING_JUMP_M) {
      trouble++;
    }
    blame(entityKey, WorstEntity.Fault.JUMP, metres);
    usualJumpM = Math.min(Math.min(jumpMaxM, TROUBLING_JUMP_M), worstOfLate.gravityToBeat());
  }

  void conflict(int turns, long entityKey, long from, long otherFrom) {
    conflicts += turns;
    trouble++;
    conflictKey = entityKey;
    conflictSource = from;
    conflictOtherSource = otherFrom;
    blame(entityKey, WorstEntity.Fault.CONFLICT);
  }

  void blame(long entityKey, WorstEntity.Fault fault) {
    blame(entityKey, fault, fault.gravity());
  }

  private void blame(long entityKey, WorstEntity.Fault fault, double gravity) {
    worstOfLate.offer(entityKey, fault, gravity);
    worstEver.offer(entityKey, fault, gravity);
  }

  void age(double seconds, double shareKept) {
    pdusPerSecond = (pdus - pdusAtLastSecond) / seconds;
    recentPdus = recentPdus() * shareKept;
    pdusAtLastSecond = pdus;
    trouble *= shareKept;
    worstOfLate.fade(shareKept);
    mistakes.age(seconds);
    usualJumpM = -1;
  }

  /** What is left of a fault's weight after so long. */
  static double shareKeptAfter(double seconds) {
    return Math.pow(0.5, seconds / TROUBLE_HALF_LIFE_S);
  }

  /** Its PDUs, with their weight halving as that of faults does. */
  double recentPdus() {
    return recentPdus + (pdus - pdusAtLastSecond);
  }

  /** Its rate. Among those that were silent in the last second, the lately busy come first. */
  double busyness() {
    return pdusPerSecond + recentPdus() / (recentPdus() + 1000) / 10;
  }

  /** A mistake outranks any fault, and a fault any rate. */
  double badness() {
    if (mistakes.hasRecent()) {
      return 1e18 * (1 + trouble);
    }
    return trouble >= 0.5 ? 1e6 * (1 + trouble) : Math.min(busyness(), 1e6);
  }

  /** The mistakes that it has made lately, in words; empty for none. */
  public String mistakes() {
    return mistakes.words(MistakeLog.RECENT_S, source);
  }

  /** Every {@link SenderFigure}, by key. */
  public Map<String, Object> figures(long utcOffsetNanos) {
    return figures(utcOffsetNanos, MistakeLog.RECENT_S, worstOfLate);
  }

  /** The same for a whole capture, in which an early mistake or fault counts as a late one does. */
  public Map<String, Object> figuresOfWholeRun(long utcOffsetNanos) {
    return figures(utcOffsetNanos, MistakeLog.EVER_S, worstEver);
  }

  private Map<String, Object> figures(long utcOffsetNanos, float withinS, WorstEntity worst) {
    Map<String, Object> row = new LinkedHashMap<>();
    for (SenderFigure figure : SenderFigure.values()) {
      row.put(figure.key(), value(figure, utcOffsetNanos, withinS, worst));
    }
    return row;
  }

  private Object value(SenderFigure figure, long utcOffsetNanos, float withinS, WorstEntity worst) {
    return switch (figure) {
      case ID -> isNameless() ? Endpoint.formatAddress(source) : EntityKey.formatSender(key);
      case EXERCISE -> EntityKey.exercise(key);
      case ADDRESS -> Endpoint.format(source);
      case ENTITIES -> entities;
      case PDUS -> pdus;
      case PDUS_PER_SECOND -> rounded(pdusPerSecond);
      case CLOCK -> clock.verdict();
      case CLOCK_OFFSET_S -> rounded(Nanos.toSeconds(clock.offsetNanos(utcOffsetNanos)));
      case CLOCK_FAULTS -> clockFaults;
      case LATE_PDUS -> latePdus;
      case LATE_HEARTBEATS -> lateHeartbeats;
      case JUMP_MEAN_M -> rounded(jumpSumM / Math.max(1, jumps));
      case JUMP_MAX_M -> rounded(jumpMaxM);
      case MALFORMED -> malformed;
      case QUIRKS -> quirks.stream().map(Quirk::words).collect(Collectors.joining(", "));
      case ID_CONFLICTS -> conflicts;
      case CONFLICT ->
          conflicts == 0 ? "" : Rivalry.words(conflictKey, conflictSource, conflictOtherSource);
      case TROUBLE -> rounded(trouble);
      case MISTAKES -> mistakes.words(withinS, source);
      case REFUSAL -> mistakes.refusal(withinS);
      case WORST_ENTITY -> worst.id();
      case WORST_ENTITY_FAULT -> worst.words();
      case STANDING -> standing();
    };
  }

  private boolean isNameless() {
    return EntityKey.number(key) == NAMELESS;
  }

  private String standing() {
    if (excluded) {
      return SenderFigure.EXCLUDED;
    }
    if (isNameless()) {
      return "its PDUs name no sender";
    }
    return number == GUEST ? "not in the sender table" : "";
  }

  private static double rounded(double value) {
    return Math.rint(value * 1000) / 1000;
  }
}
