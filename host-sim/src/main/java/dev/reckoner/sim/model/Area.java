package dev.reckoner.sim.model;

import dev.reckoner.geodesy.LocalFrame;

/** A circle on the earth, in which entities start and to which they turn back. */
public record Area(double latitudeDegrees, double longitudeDegrees, double radiusM) {
  public static final Area DEFAULT = new Area(36, -117, 50_000);

  /** Entities steer by compass, so the area must keep clear of the poles. */
  public Area {
    Bounds.check("the centre's latitude", latitudeDegrees, -80, 80);
    Bounds.check("the centre's longitude", longitudeDegrees, -180, 180);
    Bounds.check("the radius in metres", radiusM, 100, 500_000);
  }

  public LocalFrame centre() {
    return new LocalFrame().setGeodetic(latitudeDegrees, longitudeDegrees, 0);
  }
}
