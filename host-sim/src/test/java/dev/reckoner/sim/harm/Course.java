package dev.reckoner.sim.harm;

import dev.reckoner.sim.oracle.Flight;

/**
 * Motion at constant rates: of a vehicle, of what its sender last said, or of what a host believes.
 */
record Course(double atS, Flight flight, double turret, double turretRate) {
  Course at(double timeS) {
    double t = timeS - atS;
    return new Course(timeS, flight.after(t), turret + turretRate * t, turretRate);
  }

  /** The same state, valid at another time. */
  Course redated(double timeS) {
    return new Course(timeS, flight, turret, turretRate);
  }

  Course still() {
    return new Course(atS, flight.still(), turret, 0);
  }

  /** A vehicle's true course, as a sender that uses this algorithm reports it. */
  Course by(int algorithm) {
    return new Course(atS, flight.toldBy(algorithm), turret, turretRate);
  }

  double speed() {
    return flight.velocity().getNorm();
  }

  double metresFrom(Course other) {
    return flight.metresFrom(other.flight);
  }

  /** The larger of the angles between the bodies and between the turrets. */
  double radiansFrom(Course other) {
    return Math.max(flight.radiansFrom(other.flight), Math.abs(turret - other.turret));
  }
}
