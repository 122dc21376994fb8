package dev.reckoner.sim.harm;

/**
 * Motion at constant rates: of a vehicle, of what its sender last said, or of what a host believes.
 * The body and its turret turn about one axis only, so their angles are plain sums.
 */
record Course(
    double atS,
    Xyz position,
    Xyz velocity,
    Xyz acceleration,
    double yaw,
    double yawRate,
    double turret,
    double turretRate) {

  /** A vector in ECEF. */
  record Xyz(double x, double y, double z) {
    static final Xyz ZERO = new Xyz(0, 0, 0);

    Xyz plus(Xyz other, double times) {
      return new Xyz(x + other.x * times, y + other.y * times, z + other.z * times);
    }

    double length() {
      return Math.sqrt(x * x + y * y + z * z);
    }
  }

  Course at(double timeS) {
    double t = timeS - atS;
    return new Course(
        timeS,
        position.plus(velocity, t).plus(acceleration, t * t / 2),
        velocity.plus(acceleration, t),
        acceleration,
        yaw + yawRate * t,
        yawRate,
        turret + turretRate * t,
        turretRate);
  }

  /** The same state, valid at another time. */
  Course redated(double timeS) {
    return new Course(timeS, position, velocity, acceleration, yaw, yawRate, turret, turretRate);
  }

  Course still() {
    return new Course(atS, position, Xyz.ZERO, Xyz.ZERO, yaw, 0, turret, 0);
  }

  /** With only the rates that a dead-reckoning algorithm from 2 to 5 uses. */
  Course by(int algorithm) {
    boolean rotates = algorithm == 3 || algorithm == 4;
    return new Course(
        atS,
        position,
        velocity,
        algorithm >= 4 ? acceleration : Xyz.ZERO,
        yaw,
        rotates ? yawRate : 0,
        turret,
        turretRate);
  }

  double metresFrom(Course other) {
    return position.plus(other.position, -1).length();
  }

  /** The larger of the angles between the bodies and between the turrets. */
  double radiansFrom(Course other) {
    double yawRad = Math.abs(Math.IEEEremainder(yaw - other.yaw, 2 * Math.PI));
    return Math.max(yawRad, Math.abs(turret - other.turret));
  }
}
