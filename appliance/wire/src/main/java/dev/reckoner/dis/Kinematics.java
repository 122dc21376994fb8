package dev.reckoner.dis;

/**
 * The motion fields of an Entity State PDU, at the wire's precision. Mutable, so that one instance
 * serves a whole stream. Metres, seconds and radians.
 */
public final class Kinematics {
  /** The number of an {@link Algorithm}, or any other byte. */
  public int algorithm;

  /** ECEF position. */
  public double x, y, z;

  /** Velocity: ECEF, or body axes for algorithms 6 to 9. */
  public float vx, vy, vz;

  /** Acceleration, in the same axes as the velocity. */
  public float ax, ay, az;

  /** Euler angles from ECEF to body axes. */
  public float psi, theta, phi;

  /** Angular velocity about the body axes. */
  public float p, q, r;

  /** Adds {@code sign} times the centripetal term ω × V to the acceleration. */
  public void addCentripetal(int sign) {
    ax += sign * (q * vz - r * vy);
    ay += sign * (r * vx - p * vz);
    az += sign * (p * vy - q * vx);
  }

  public void stop() {
    vx = vy = vz = 0;
    ax = ay = az = 0;
    p = q = r = 0;
  }
}
