package dev.reckoner.sim.model;

import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Trig;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.TrueState;

/**
 * The plane that touches the earth at latitude 0, longitude 0. Its east, north and up lie along
 * ECEF y, z and x, so a per-axis threshold means the same in both.
 */
public final class FlatGround {
  private static final Quaternion LEVEL =
      new LocalFrame().setGeodetic(0, 0, 0).levelAttitude(new Quaternion());

  private FlatGround() {}

  public static void place(double eastM, double northM, double upM, Vector into) {
    into.set(LocalFrame.SEMI_MAJOR_M + upM, eastM, northM);
  }

  /** Sets a state's rates, and points it level along its velocity, which must not be zero. */
  public static TrueState move(
      double eastMps, double northMps, double eastMps2, double northMps2, TrueState into) {
    into.velocity.set(0, eastMps, northMps);
    into.acceleration.set(0, eastMps2, northMps2);
    into.attitude.setProduct(LEVEL, into.attitude.setEuler(Trig.atan2(eastMps, northMps), 0, 0));
    double turnRate =
        (northMps * eastMps2 - eastMps * northMps2) / (eastMps * eastMps + northMps * northMps);
    into.angularVelocity.set(0, 0, turnRate);
    return into;
  }
}
