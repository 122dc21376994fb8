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

  /** Sets one offset to what a step makes of another's. */
  void setRelaxed(int i, Offsets start, Spring step) {
    for (int axis = 0; axis < 3; axis++) {
      float x = start.position[axis][i];
      float v = start.velocity[axis][i];
      position[axis][i] = (float) (step.kept * x + step.pushed * v) + FLUSH - FLUSH;
      velocity[axis][i] = (float) (step.pulled * x + step.keptRate * v) + FLUSH - FLUSH;
      turn[axis][i] = (float) (step.decay * start.turn[axis][i]) + FLUSH - FLUSH;
    }
  }

  /** No less than the distance that is still to be taken up, by a spring of this quickness. */
  double leftM(int i, double perSecond) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
      sum += Math.abs(position[axis][i]) + Math.abs(velocity[axis][i]) / perSecond;
    }
    return sum;
  }

  /** No less than half the angle that is still to be taken up. */
  double halfLeftRad(int i) {
    return (double) Math.abs(turn[0][i]) + Math.abs(turn[1][i]) + Math.abs(turn[2][i]);
  }

  /** Takes every offset one step on. */
  void relax(Spring step, int count) {
    for (int axis = 0; axis < 3; axis++) {
      relax(step, position[axis], velocity[axis], count);
      decay(turn[axis], (float) step.decay, count);
    }
  }

  /** Adds every offset to its pose, whose attitude is a quaternion. */
  void addTo(Poses poses, float[][] scratch, int count) {
    add(0, poses.x, poses.vx, count);
    add(1, poses.y, poses.vy, count);
    add(2, poses.z, poses.vz, count);
    for (int part = 0; part < 4; part++) {
      System.arraycopy(poses.attitudes.component(part), 0, scratch[part], 0, count);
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

  private static void relax(Spring step, float[] x, float[] v, int count) {
    float kept = (float) step.kept;
    float pushed = (float) step.pushed;
    float pulled = (float) step.pulled;
    float keptRate = (float) step.keptRate;
    for (int i = 0; i < count; i++) {
      float rate = fmaf(pulled, x[i], fmaf(keptRate, v[i], FLUSH)) - FLUSH;
      x[i] = fmaf(kept, x[i], fmaf(pushed, v[i], FLUSH)) - FLUSH;
      v[i] = rate;
    }
  }

  private void add(int axis, double[] shown, float[] shownRate, int count) {
    float[] x = position[axis];
    float[] v = velocity[axis];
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
