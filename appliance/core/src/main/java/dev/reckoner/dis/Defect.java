package dev.reckoner.dis;

import dev.reckoner.metrics.Counter;

/** Why a PDU is bad. */
public enum Defect {
  CUT_SHORT(Counter.MALFORMED_CUT_SHORT, "cut short"),
  LENGTH(Counter.MALFORMED_LENGTH, "length field less than a header"),
  VERSION(Counter.MALFORMED_VERSION, "not DIS version 4 to 7"),
  NOT_FINITE(Counter.MALFORMED_NOT_FINITE, "motion not finite"),
  OUT_OF_BOUNDS(Counter.MALFORMED_OUT_OF_BOUNDS, "motion out of bounds");

  private final Counter counter;
  private final String words;

  Defect(Counter counter, String words) {
    this.counter = counter;
    this.words = words;
  }

  public Counter counter() {
    return counter;
  }

  public String words() {
    return words;
  }
}
