package dev.reckoner.poses;

import dev.reckoner.reckoning.Poses;

/** The poses of a batch in a port's axes, at each of the nodes of a {@link Quintic}. */
final class Samples {
  /** Not a power of two, so that one entity's samples do not share a cache set. */
  private static final int STRIDE = Poses.CAPACITY + 16;

  private static final int LENGTH = STRIDE * Quintic.NODES.length;
  private static final float TURN = (float) (2 * Math.PI);

  // By axis, then by node and row. The first node's samples have the rows' own numbers.
  final double[][] position = new double[3][LENGTH];
  final float[][] velocity = new float[3][LENGTH];
  final float[][] angle = new float[3][LENGTH];

  void setPaths(int node, Poses poses, int count) {
    System.arraycopy(poses.x, 0, position[0], node * STRIDE, count);
    System.arraycopy(poses.y, 0, position[1], node * STRIDE, count);
    System.arraycopy(poses.z, 0, position[2], node * STRIDE, count);
    System.arraycopy(poses.vx, 0, velocity[0], node * STRIDE, count);
    System.arraycopy(poses.vy, 0, velocity[1], node * STRIDE, count);
    System.arraycopy(poses.vz, 0, velocity[2], node * STRIDE, count);
  }

  void setAngles(int node, Poses poses, int count) {
    System.arraycopy(poses.psi, 0, angle[0], node * STRIDE, count);
    System.arraycopy(poses.theta, 0, angle[1], node * STRIDE, count);
    System.arraycopy(poses.phi, 0, angle[2], node * STRIDE, count);
  }

  /** About the speed at the first node, and no less. */
  double mostSpeed(int i) {
    return Math.abs(velocity[0][i]) + Math.abs(velocity[1][i]) + Math.abs(velocity[2][i]);
  }

  /** The pitch nearest to vertical of the first, middle and last nodes, without its sign. */
  double steepestPitch(int i) {
    float[] pitch = angle[1];
    return Math.max(
        Math.abs(pitch[i]),
        Math.max(Math.abs(pitch[i + 3 * STRIDE]), Math.abs(pitch[i + 6 * STRIDE])));
  }

  /**
   * Fits one coordinate of the position.
   *
   * @param period 360 for a longitude, whose samples may lie either side of 180; or 0
   */
  void fitPosition(int axis, int i, double period, Quintic into) {
    double[] y = position[axis];
    into.fit(
        y[i],
        gain(y, i, 1, period),
        gain(y, i, 2, period),
        gain(y, i, 3, period),
        gain(y, i, 4, period),
        gain(y, i, 5, period),
        gain(y, i, 6, period));
  }

  private static double gain(double[] y, int i, int node, double period) {
    double gain = y[i + node * STRIDE] - y[i];
    return period == 0 ? gain : gain - period * Math.rint(gain / period);
  }

  void fitVelocity(int axis, int i, Quintic into) {
    fit(velocity[axis], i, Float.POSITIVE_INFINITY, into);
  }

  void fitAngle(int axis, int i, Quintic into) {
    fit(angle[axis], i, TURN / 2, into);
  }

  private static void fit(float[] y, int i, float wrapsPast, Quintic into) {
    into.fit(
        y[i],
        gain(y, i, 1, wrapsPast),
        gain(y, i, 2, wrapsPast),
        gain(y, i, 3, wrapsPast),
        gain(y, i, 4, wrapsPast),
        gain(y, i, 5, wrapsPast),
        gain(y, i, 6, wrapsPast));
  }

  private static double gain(float[] y, int i, int node, float wrapsPast) {
    double gain = (double) y[i + node * STRIDE] - y[i];
    return Math.abs(gain) <= wrapsPast ? gain : gain - Math.copySign(2 * Math.PI, gain);
  }
}
