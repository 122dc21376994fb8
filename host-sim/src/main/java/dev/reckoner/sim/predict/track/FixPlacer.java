package dev.reckoner.sim.predict.track;

import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.model.FlatGround;
import java.util.List;

/** Turns the values of a {@link Fix} into a position and attitude in ECEF. */
final class FixPlacer {
  /** No ECEF position on or above the earth is this near its centre. */
  private static final double UNDERGROUND_M = 6e6;

  /** At the last position placed. */
  final LocalFrame place = new LocalFrame();

  private final Quaternion level = new Quaternion();
  private final boolean geodetic;
  private final boolean flat;

  FixPlacer(List<TrackColumn> axes, double[] first) {
    geodetic = axes.equals(Headings.GEODETIC);
    flat =
        !axes.contains(TrackColumn.Z)
            || !(new Vector().set(first[0], first[1], first[2]).length() >= UNDERGROUND_M);
  }

  /** A value that is missing counts as 0. */
  TrueState state(double[] values) {
    TrueState state = new TrueState();
    Vector p = state.position.set(values[0], values[1], orZero(values[Fix.HEIGHT]));
    if (geodetic) {
      p.set(place.setGeodetic(p.x, p.y, p.z).origin);
    } else if (flat) {
      FlatGround.place(p.x, p.y, p.z, p);
    }
    state.attitude.setEuler(
        Math.toRadians(orZero(values[Fix.HEADING])),
        Math.toRadians(orZero(values[Fix.PITCH])),
        Math.toRadians(orZero(values[Fix.ROLL])));
    state.attitude.setProduct(place.setEcef(p.x, p.y, p.z).levelAttitude(level), state.attitude);
    return state;
  }

  static double orZero(double value) {
    return Double.isNaN(value) ? 0 : value;
  }
}
