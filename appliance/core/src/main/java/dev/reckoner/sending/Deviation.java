package dev.reckoner.sending;

import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Vector;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;

/** How far a dead-reckoned pose is from the truth. Reused for any number of entities. */
public final class Deviation {
  /** The reckoned position less the true one, in ECEF. */
  public final Vector offset = new Vector();

  private final Poses pose = new Poses();
  private final Quaternion attitude = new Quaternion();
  private Quaternion trueAttitude = new Quaternion();

  /** The result holds until {@code truth} changes. */
  public Deviation measure(Motion belief, long nanos, TrueState truth) {
    belief.position(nanos, pose, 0);
    Vector actual = truth.position;
    offset.set(pose.x[0] - actual.x, pose.y[0] - actual.y, pose.z[0] - actual.z);
    belief.attitude(nanos, attitude);
    trueAttitude = truth.attitude;
    return this;
  }

  public double distanceM() {
    return offset.length();
  }

  public double largestAxisM() {
    return Math.max(Math.abs(offset.x), Math.max(Math.abs(offset.y), Math.abs(offset.z)));
  }

  public double angleRadians() {
    return attitude.angleTo(trueAttitude);
  }

  /** As {@code angleRadians() > limit}, but spares the arctangent when well within the limit. */
  boolean turnsMoreThan(double limitRadians) {
    Quaternion a = attitude;
    Quaternion b = trueAttitude;
    double cosineOfHalf = Math.abs(a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z);
    // Up to half a turn, 1 - cos(x / 2) is at least x² / 10. The margin is for float rounding.
    return 1 - cosineOfHalf > limitRadians * limitRadians / 10 - 1e-6
        && angleRadians() > limitRadians;
  }
}
