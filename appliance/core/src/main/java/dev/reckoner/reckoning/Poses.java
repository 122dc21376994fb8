package dev.reckoner.reckoning;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.math.EulerBatch;

/** A batch of poses, small enough to stay in the first-level cache from one stage to the next. */
public final class Poses {
  public static final int CAPACITY = 256;

  public final double[] x, y, z;
  public final float[] vx, vy, vz;

  /** The attitudes as quaternions, which it solves into the three arrays below. */
  public final EulerBatch attitudes;

  public final float[] psi, theta, phi;

  public Poses() {
    this(CAPACITY);
  }

  /** For positions and velocities alone. */
  public static Poses withoutAttitudes(int capacity) {
    return new Poses(capacity, 0);
  }

  public Poses(int capacity) {
    this(capacity, capacity);
  }

  private Poses(int capacity, int attitudeCapacity) {
    x = new double[capacity];
    y = new double[capacity];
    z = new double[capacity];
    vx = new float[capacity];
    vy = new float[capacity];
    vz = new float[capacity];
    attitudes = new EulerBatch(attitudeCapacity);
    psi = attitudes.psi;
    theta = attitudes.theta;
    phi = attitudes.phi;
  }

  public void setPath(
      int i, double px, double py, double pz, double speedX, double speedY, double speedZ) {
    x[i] = px;
    y[i] = py;
    z[i] = pz;
    vx[i] = (float) speedX;
    vy[i] = (float) speedY;
    vz[i] = (float) speedZ;
  }

  /** The distance in metres between pose {@code i} here and in the other batch. */
  public double distance(int i, Poses other) {
    return Math.sqrt(distanceSquared(i, other.x[i], other.y[i], other.z[i]));
  }

  /** The square of the distance from pose {@code i} to where an Entity State PDU says. */
  public double distanceSquared(int i, byte[] state, int at) {
    int location = at + EntityStatePdu.LOCATION;
    return distanceSquared(
        i,
        Bytes.f64(state, location),
        Bytes.f64(state, location + 8),
        Bytes.f64(state, location + 16));
  }

  public double distanceSquared(int i, double otherX, double otherY, double otherZ) {
    double dx = x[i] - otherX;
    double dy = y[i] - otherY;
    double dz = z[i] - otherZ;
    return dx * dx + dy * dy + dz * dz;
  }
}
