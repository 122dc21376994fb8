package dev.reckoner.geodesy;

/** A place on WGS-84, with its height above the ellipsoid. */
public record Place(double latitudeDegrees, double longitudeDegrees, double heightM) {
  public LocalFrame frame() {
    return new LocalFrame().setGeodetic(latitudeDegrees, longitudeDegrees, heightM);
  }
}
