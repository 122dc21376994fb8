package dev.reckoner.poses;

import dev.reckoner.frame.Coordinates;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Vector;

/** Turns one place, and directions at it, from ECEF into a port's axes. */
public final class PortAxes {
  private final Coordinates coordinates;
  private final LocalFrame frame;

  public PortAxes(PoseSettings settings) {
    coordinates = settings.coordinates();
    frame = settings.origin().frame();
  }

  /** Turns a position in place. Directions are then those at it. */
  public Vector moveTo(Vector position) {
    return switch (coordinates) {
      case ECEF -> position;
      case GEODETIC -> {
        frame.setEcef(position.x, position.y, position.z);
        yield position.set(frame.latitudeDegrees(), frame.longitudeDegrees(), frame.heightM());
      }
      case LOCAL ->
          turn(
              position.set(
                  position.x - frame.origin.x,
                  position.y - frame.origin.y,
                  position.z - frame.origin.z));
    };
  }

  /** Turns a direction in place. */
  public Vector turn(Vector direction) {
    return coordinates == Coordinates.ECEF ? direction : frame.toEastNorthUp(direction);
  }
}
