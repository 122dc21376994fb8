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
}
