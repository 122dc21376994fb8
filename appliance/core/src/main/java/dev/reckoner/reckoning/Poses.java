package dev.reckoner.reckoning;

import dev.reckoner.math.EulerBatch;

/** A batch of poses, small enough to stay in the first-level cache from one stage to the next. */
public final class Poses {
  public static final int CAPACITY = 256;

  public final double[] x = new double[CAPACITY];
  public final double[] y = new double[CAPACITY];
  public final double[] z = new double[CAPACITY];
  public final float[] vx = new float[CAPACITY];
  public final float[] vy = new float[CAPACITY];
  public final float[] vz = new float[CAPACITY];

  /** The attitudes as quaternions, which it solves into the three arrays below. */
  public final EulerBatch attitudes = new EulerBatch(CAPACITY);

  public final float[] psi = attitudes.psi;
  public final float[] theta = attitudes.theta;
  public final float[] phi = attitudes.phi;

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

  public double distanceSquared(int i, double otherX, double otherY, double otherZ) {
    double dx = x[i] - otherX;
    double dy = y[i] - otherY;
    double dz = z[i] - otherZ;
    return dx * dx + dy * dy + dz * dz;
  }
}
