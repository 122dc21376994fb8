package dev.reckoner.dis;

/** A way in which a popular library departs from the standard, and which the box puts right. */
public enum Quirk {
  ZERO_LENGTH("length 0"),
  PARTS_AS_DOUBLES("parts as doubles"),
  EARLY_VERSION("version 1 to 3");

  private final String words;

  Quirk(String words) {

    this.words = words;
  }

  public String words() {
    return words;
  }
}
