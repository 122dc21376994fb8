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
    double dx = x[i] - other.x[i];
    double dy = y[i] - other.y[i];
    double dz = z[i] - other.z[i];
    return Math.sqrt(dx * dx + dy * dy + dz * dz);
  }
}
