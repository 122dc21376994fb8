package dev.reckoner.world;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.PartFormat;
import dev.reckoner.dis.Quirk;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.SenderFigure;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** One simulation application: its clock, and its row of the scorecard. */
public final class Sender {
  private static final double TROUBLE_HALF_LIFE_S = 30;

  /** Ten times the usual threshold, so that only a jump that a viewer would see counts. */
  private static final double TROUBLING_JUMP_M = 10;

  final long key;

  /** From 1; what its entities keep in place of a reference. */
  final int number;

  final SenderClock clock = new SenderClock();
  int entities;

  /** How the program at {@link #partFormatSource} last showed that it writes parts. */
  PartFormat partFormat = PartFormat.UNSURE;

  long partFormatSource;
  long heardAtNanos;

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
  private long conflicts;
  private long conflictKey;
  private long conflictSource;
  private long conflictOtherSource;
  private double trouble;
  private long pdusAtLastSecond;
  double pdusPerSecond;

  Sender(long key, int number) {
    this.number = number;
    this.key = key;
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

  void lateHeartbeat() {
    lateHeartbeats++;
    trouble++;
  }

  void malformed() {
    malformed++;
    trouble++;
  }

  void showed(Quirk quirk) {
    quirks.add(quirk);
    malformed();
  }

  void jumped(double metres) {
    jumps++;
    jumpSumM += metres;
    jumpMaxM = Math.max(jumpMaxM, metres);
    if (metres > TROUBLING_JUMP_M) {
      trouble++;
    }
  }

  void conflict(int turns, long entityKey, long from, long otherFrom) {
    conflicts += turns;
    trouble++;
    conflictKey = entityKey;
    conflictSource = from;
    conflictOtherSource = otherFrom;
  }

  void age(double seconds, double troubleKept) {
    pdusPerSecond = (pdus - pdusAtLastSecond) / seconds;
    pdusAtLastSecond = pdus;
    trouble *= troubleKept;
  }

  static double troubleKeptAfter(double seconds) {
    return Math.pow(0.5, seconds / TROUBLE_HALF_LIFE_S);
  }

  /** Faults outrank any rate; among senders with none, the busiest comes first. */
  float badness() {
    return (float) (trouble >= 0.5 ? 1e6 * (1 + trouble) : Math.min(pdusPerSecond, 1e6));
  }

  /** Every {@link SenderFigure}, by key. */
  public Map<String, Object> figures(long utcOffsetNanos) {
    Map<String, Object> row = new LinkedHashMap<>();
    for (SenderFigure figure : SenderFigure.values()) {
      row.put(figure.key(), value(figure, utcOffsetNanos));
    }
    return row;
  }

  private Object value(SenderFigure figure, long utcOffsetNanos) {
    return switch (figure) {
      case ID -> EntityKey.formatSender(key);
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
    };
  }

  private static double rounded(double value) {
    return Math.rint(value * 1000) / 1000;
  }
}
