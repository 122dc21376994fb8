package dev.reckoner.sim.model;

import dev.reckoner.math.Nanos;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Trig;
import dev.reckoner.sending.TrueState;

/**
 * The motion between two known states: the cubic that meets both positions and velocities, and a
 * steady turn from one attitude to the other. Its rates are the exact derivatives of its poses.
 */
public final class Leg implements Trajectory {
  private long startNanos;
  private long endNanos;

  /** The cubic's coefficients for each axis, lowest power first. */
  private double x0, x1, x2, x3, y0, y1, y2, y3, z0, z1, z2, z3;

  private final Quaternion startAttitude = new Quaternion();
  private double p, q, r;

  /** Reads only the position, velocity and attitude of each state. */
  public Leg set(TrueState from, long startNanos, TrueState to, long endNanos) {
    this.startNanos = startNanos;
    this.endNanos = endNanos;
    double perSecond = 1 / Nanos.toSeconds(endNanos - startNanos);
    x0 = from.position.x;
    y0 = from.position.y;
    z0 = from.position.z;
    x1 = from.velocity.x;
    y1 = from.velocity.y;
    z1 = from.velocity.z;
    double meanX = (to.position.x - x0) * perSecond;
    double meanY = (to.position.y - y0) * perSecond;
    double meanZ = (to.position.z - z0) * perSecond;
    x2 = (3 * meanX - 2 * x1 - to.velocity.x) * perSecond;
    y2 = (3 * meanY - 2 * y1 - to.velocity.y) * perSecond;
    z2 = (3 * meanZ - 2 * z1 - to.velocity.z) * perSecond;
    x3 = (x1 + to.velocity.x - 2 * meanX) * perSecond * perSecond;
    y3 = (y1 + to.velocity.y - 2 * meanY) * perSecond * perSecond;
    z3 = (z1 + to.velocity.z - 2 * meanZ) * perSecond * perSecond;
    setTurn(from.attitude, to.attitude, perSecond);
    return this;
  }

  private void setTurn(Quaternion from, Quaternion to, double perSecond) {
    Quaternion turn = startAttitude.set(from.w, from.x, from.y, from.z).invert();
    turn.setProduct(turn, to);
    double sine = Math.sqrt(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z);
    // Below this the two attitudes differ only by rounding, and a parked entity must not turn.
    double scale = sine < 1e-10 ? 0 : 2 * Trig.atan2(sine, Math.abs(turn.w)) / sine * perSecond;
    scale = Math.copySign(scale, turn.w);
    p = turn.x * scale;
    q = turn.y * scale;
    r = turn.z * scale;
    startAttitude.set(from.w, from.x, from.y, from.z);
  }

  public long startNanos() {
    return startNanos;
  }

  public long endNanos() {
    return endNanos;
  }

  @Override
  public TrueState at(long nanos, TrueState into) {
    double t = Nanos.toSeconds(nanos - startNanos);
    into.position.set(
        x0 + t * (x1 + t * (x2 + t * x3)),
        y0 + t * (y1 + t * (y2 + t * y3)),
        z0 + t * (z1 + t * (z2 + t * z3)));
    into.velocity.set(
        x1 + t * (2 * x2 + 3 * t * x3),
        y1 + t * (2 * y2 + 3 * t * y3),
        z1 + t * (2 * z2 + 3 * t * z3));
    into.acceleration.set(2 * x2 + 6 * t * x3, 2 * y2 + 6 * t * y3, 2 * z2 + 6 * t * z3);
    into.attitude.setProduct(startAttitude, into.attitude.setRotationVector(p * t, q * t, r * t));
    into.angularVelocity.set(p, q, r);
    return into;
  }
}
