package dev.reckoner.reckoning;

/** A batch of poses, small enough to stay in the first-level cache from one stage to the next. */
public final class Poses {
  public static final int CAPACITY = 128;

  public final double[] x = new double[CAPACITY];
  public final double[] y = new double[CAPACITY];
  public final double[] z = new double[CAPACITY];
  public final float[] vx = new float[CAPACITY];
  public final float[] vy = new float[CAPACITY];
  public final float[] vz = new float[CAPACITY];
  public final float[] psi = new float[CAPACITY];
  public final float[] theta = new float[CAPACITY];
  public final float[] phi = new float[CAPACITY];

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
