package dev.reckoner.reckoning;

import static dev.reckoner.math.Fused.fmaf;

/** How far from its path each entity of a block is shown, as one array for each field. */
final class Offsets {
  /** Adding and taking away this rounds a spent offset to 0, before it is slow to compute with. */
  private static final float FLUSH = 1e-12f;

  final float[][] position = new float[3][Poses.CAPACITY];
  final float[][] velocity = new float[3][Poses.CAPACITY];

  /** The vector part of a quaternion whose w is 1, in body axes. */
  final float[][] turn = new float[3][Poses.CAPACITY];

  void clear(int i) {
    for (int axis = 0; axis < 3; axis++) {
      position[axis][i] = velocity[axis][i] = turn[axis][i] = 0;
    }
  }

  void copy(int i, Offsets other, int from) {
    for (int axis = 0; axis < 3; axis++) {
      position[axis][i] = other.position[axis][from];
      velocity[axis][i] = other.velocity[axis][from];
      turn[axis][i] = other.turn[axis][from];
    }
  }

  /** Takes every offset one step on, and adds it to its pose, whose attitude is a quaternion. */
  void relaxAndAdd(Spring step, Poses poses, float[][] scratch, int count) {
    relaxAndAdd(step, 0, poses.x, poses.vx, count);
    relaxAndAdd(step, 1, poses.y, poses.vy, count);
    relaxAndAdd(step, 2, poses.z, poses.vz, count);
    for (int part = 0; part < 4; part++) {
      System.arraycopy(poses.attitudes.component(part), 0, scratch[part], 0, count);
    }
    for (int axis = 0; axis < 3; axis++) {
      decay(turn[axis], (float) step.decay, count);
    }
    lessDot(
        poses.attitudes.component(0),
        scratch[1],
        scratch[2],
        scratch[3],
        turn[0],
        turn[1],
        turn[2],
        count);
    for (int axis = 0; axis < 3; axis++) {
      int next = (axis + 1) % 3;
      int last = (axis + 2) % 3;
      plusCross(
          poses.attitudes.component(1 + axis),
          scratch[0],
          scratch[1 + next],
          scratch[1 + last],
          turn[axis],
          turn[last],
          turn[next],
          count);
    }
  }

  private void relaxAndAdd(Spring step, int axis, double[] shown, float[] shownRate, int count) {
    float[] x = position[axis];
    float[] v = velocity[axis];
    float kept = (float) step.kept;
    float pushed = (float) step.pushed;
    float pulled = (float) step.pulled;
    float keptRate = (float) step.keptRate;
    for (int i = 0; i < count; i++) {
      float rate = fmaf(pulled, x[i], fmaf(keptRate, v[i], FLUSH)) - FLUSH;
      x[i] = fmaf(kept, x[i], fmaf(pushed, v[i], FLUSH)) - FLUSH;
      v[i] = rate;
    }
    for (int i = 0; i < count; i++) {
      shownRate[i] += v[i];
    }
    for (int i = 0; i < count; i++) {
      shown[i] += x[i];
    }
  }

  private static void decay(float[] values, float factor, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = values[i] * factor + FLUSH - FLUSH;
    }
  }

  private static void lessDot(
      float[] sum, float[] a, float[] b, float[] c, float[] x, float[] y, float[] z, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] -= a[i] * x[i] + b[i] * y[i] + c[i] * z[i];
    }
  }

  private static void plusCross(
      float[] sum, float[] a, float[] b, float[] c, float[] x, float[] y, float[] z, int count) {
    for (int i = 0; i < count; i++) {
      sum[i] += a[i] * x[i] + b[i] * y[i] - c[i] * z[i];
    }
  }
}
