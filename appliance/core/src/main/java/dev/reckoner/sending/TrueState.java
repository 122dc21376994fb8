package dev.reckoner.sending;

import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Vector;

/** Where an entity really is and how it moves. Mutable, for reuse. Metres, seconds, radians. */
public final class TrueState {
  /** In ECEF, as are the velocity and the acceleration. */
  public final Vector position = new Vector();

  public final Vector velocity = new Vector();
  public final Vector acceleration = new Vector();

  /** From body axes to ECEF. */
  public final Quaternion attitude = new Quaternion();

  /** About the body axes. */
  public final Vector angularVelocity = new Vector();

  public TrueState set(TrueState other) {
    position.set(other.position);
    velocity.set(other.velocity);
    acceleration.set(other.acceleration);
    attitude.set(other.attitude);
    angularVelocity.set(other.angularVelocity);
    return this;
  }

  /** Sets every rate to 0. */
  public void stop() {
    velocity.set(0, 0, 0);
    acceleration.set(0, 0, 0);
    angularVelocity.set(0, 0, 0);
  }
}
