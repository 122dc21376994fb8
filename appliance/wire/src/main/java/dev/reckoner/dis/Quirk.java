package dev.reckoner.dis;

/** A way in which a popular library departs from the standard, and which the box puts right. */
public enum Quirk {
  ZERO_LENGTH(Mistake.ZERO_LENGTH),
  PARTS_AS_DOUBLES(Mistake.PARTS_AS_DOUBLES),
  EARLY_VERSION(Mistake.EARLY_VERSION);

  private final Mistake mistake;

  Quirk(Mistake mistake) {
    this.mistake = mistake;
  }

  public Mistake mistake() {
    return mistake;
  }

  public String words() {
    return mistake.words();
  }
}
