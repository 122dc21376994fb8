package dev.reckoner.dis;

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

  public String words() {
    return words;
  }
}
