package dev.reckoner.world;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Mistake;
import java.util.Arrays;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The mistakes that one sender has made, and why its last bad PDU was refused. */
@SuppressWarnings("EnumOrdinal") // An array by ordinal keeps the noting free of allocation.
final class MistakeLog {
  /** Two heartbeats of a parked entity. A sender that has been mended is then accused no longer. */
  static final float RECENT_S = 120;

  static final float EVER_S = Float.MAX_VALUE;

  private static final Mistake[] MISTAKES = Mistake.values();
  private static final int REFUSAL = MISTAKES.length;

  /** The seconds since each mistake, and then since the last refusal; infinite for never. */
  private final float[] agesS = new float[REFUSAL + 1];

  private Defect defect = Defect.VERSION;
  private @Nullable Mistake causeOfDefect;
  private long source;

  MistakeLog() {
    clear();
  }

  void clear() {
    Arrays.fill(agesS, Float.POSITIVE_INFINITY);
  }

  void made(Mistake mistake, long from) {
    agesS[mistake.ordinal()] = 0;
    source = from;
  }

  void refused(Defect why, @Nullable Mistake cause) {
    agesS[REFUSAL] = 0;
    defect = why;
    causeOfDefect = cause;
  }

  void age(double seconds) {
    for (int i = 0; i < agesS.length; i++) {
      agesS[i] += (float) seconds;
    }
  }

  boolean hasRecent() {
    for (int i = 0; i < REFUSAL; i++) {
      if (agesS[i] <= RECENT_S) {
        return true;
      }
    }
    return false;
  }

  /** Two programs may share an ID, so the one at fault is named unless it is at {@code shown}. */
  String words(float withinS, long shown) {
    StringJoiner words = new StringJoiner("; ");
    for (Mistake mistake : MISTAKES) {
      if (agesS[mistake.ordinal()] <= withinS) {
        words.add(mistake.wordsWithAdvice());
      }
    }
    return words.length() == 0 || Endpoint.address(source) == Endpoint.address(shown)
        ? words.toString()
        : words + ", from " + Endpoint.format(source);
  }

  String refusal(float withinS) {
    return agesS[REFUSAL] <= withinS ? defect.explainedBy(causeOfDefect) : "";
  }
}
