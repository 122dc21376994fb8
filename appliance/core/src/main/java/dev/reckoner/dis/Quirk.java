package dev.reckoner.dis;

import dev.reckoner.metrics.Counter;

/** A way in which a popular library departs from the standard, and which the box puts right. */
public enum Quirk {
  ZERO_LENGTH(Counter.PDUS_ZERO_LENGTH, "length 0"),
  PARTS_AS_DOUBLES(Counter.PDUS_PARTS_AS_DOUBLES, "parts as doubles"),
  EARLY_VERSION(Counter.PDUS_EARLY_VERSION, "version 1 to 3");

  private final Counter counter;
  private final String words;

  Quirk(Counter counter, String words) {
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
