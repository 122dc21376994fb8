package dev.reckoner.framefeed;

import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.geodesy.Place;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Vector;
import dev.reckoner.reckoning.Poses;
import org.jspecify.annotations.Nullable;

/** Turns ECEF poses into geodetic or tangent-plane ones, in place. Attitudes are quaternions. */
final class Projection {
  private final boolean geodetic;
  private final LocalFrame frame;
  private final Quaternion toLevel = new Quaternion();
  private final Quaternion attitude = new Quaternion();
  private final Vector vector = new Vector();

  /** Geodetic if there is no origin. */
  Projection(@Nullable Place origin) {
    geodetic = origin == null;
    frame = origin == null ? new LocalFrame() : origin.frame();
    frame.levelAttitude(toLevel).invert();
  }

  void apply(Poses poses, int count) {
    for (int i = 0; i < count; i++) {
      if (geodetic) {
        frame.setEcef(poses.x[i], poses.y[i], poses.z[i]).levelAttitude(toLevel).invert();
        vector.set(frame.latitudeDegrees(), frame.longitudeDegrees(), frame.heightM());
      } else {
        Vector origin = frame.origin;
        frame.toEastNorthUp(
            vector.set(poses.x[i] - origin.x, poses.y[i] - origin.y, poses.z[i] - origin.z));
      }
      poses.x[i] = vector.x;
      poses.y[i] = vector.y;
      poses.z[i] = vector.z;
      frame.toEastNorthUp(vector.set(poses.vx[i], poses.vy[i], poses.vz[i]));
      poses.vx[i] = (float) vector.x;
      poses.vy[i] = (float) vector.y;
      poses.vz[i] = (float) vector.z;
      poses.attitudes.set(i, attitude.setProduct(toLevel, poses.attitudes.get(i, attitude)));
    }
  }
}
