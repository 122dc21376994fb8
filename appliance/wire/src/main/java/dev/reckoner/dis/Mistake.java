package dev.reckoner.dis;

/** What the writer of a new sender usually gets wrong. {@link MistakeFinder} recognises them. */
public enum Mistake {
  LITTLE_ENDIAN("little-endian", "DIS numbers are big-endian"),
  DEGREES_AS_LOCATION("degrees in the ECEF fields", "DIS wants metres from the earth's centre"),
  INSIDE_THE_EARTH("a location deep inside the earth", "DIS wants ECEF metres"),
  LARGE_ANGLES("angles of over a full turn", "DIS wants radians"),
  WRONG_LENGTH("a wrong length field", "it must count the PDU's bytes"),
  ZERO_LENGTH("length 0", "the length field is not filled in"),
  PARTS_AS_DOUBLES("parts as doubles", "DIS wants 32-bit floats"),
  EARLY_VERSION("version 1 to 3", "set the version to 6 or 7");

  private final String words;
  private final String advice;

  Mistake(String words, String advice) {
    this.words = words;
    this.advice = advice;
  }

  public String words() {
    return words;
  }

  public String wordsWithAdvice() {
    return words + " (" + advice + ")";
  }
}
