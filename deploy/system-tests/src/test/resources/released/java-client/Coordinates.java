package dev.reckoner.frame;

/** The axes of a frame's poses. */
public enum Coordinates {
  /** As in DIS. */
  ECEF(0),
  /** Latitude, longitude and height; east, north and up; heading, pitch and roll. */
  GEODETIC(1),
  /** East, north and up from a fixed origin; heading, pitch and roll against that plane. */
  LOCAL(2);

  private final int code;

  Coordinates(int code) {
    this.code = code;
  }

  /** The number in a frame. */
  public int code() {
    return code;
  }
}
