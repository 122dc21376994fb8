package dev.reckoner.dis;

import org.jspecify.annotations.Nullable;

/** Why a PDU is bad. */
public enum Defect {
  CUT_SHORT("cut short"),
  LENGTH("length field less than a header"),
  VERSION("not DIS version 4 to 7"),
  NOT_FINITE("motion not finite"),
  OUT_OF_BOUNDS("motion out of bounds");

  private final String words;

  Defect(String words) {

    this.words = words;
  }

  /** Its words, and those of the mistake that caused it, where one is known. */
  public String explainedBy(@Nullable Mistake mistake) {
    return mistake == null || mistake == Mistake.ZERO_LENGTH
        ? words
        : words + ": " + mistake.wordsWithAdvice();
  }

  public String words() {
    return words;
  }
}
