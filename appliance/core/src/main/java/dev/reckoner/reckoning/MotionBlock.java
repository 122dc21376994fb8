package dev.reckoner.reckoning;

import dev.reckoner.math.Loops;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Trig;
import org.jspecify.annotations.Nullable;

/**
 * Up to {@link Poses#CAPACITY} motions of one kind, as one array for each field. Reckoning them is
 * a series of small loops without branches, because those are what the JIT vectorises.
 */
final class MotionBlock {
  private static final int AXES = 3;
  private static final int QUATERNION = 4;

  /** Working arrays, shared by the blocks of a table. */
  static final class Scratch {
    final double[] t = doubles();
    final double[] sin = doubles();
    final double[] cos = doubles();
    final double[] versine = doubles();
    final double[] vSide = doubles();
    final double[] vInward = doubles();
    final double[] aSide = doubles();
    final double[] aInward = doubles();
    final double[] speed = doubles();
    final float[] sinHalf = new float[Poses.CAPACITY];
    final float[] cosHalf = new float[Poses.CAPACITY];
    final Quaternion attitude = new Quaternion();

    private static double[] doubles() {
      return new double[Poses.CAPACITY];
    }
  }

  final int[] ids = new int[Poses.CAPACITY];
  final @Nullable Offsets offsets;
  int size;

  private final boolean rotates;
  private final boolean curves;
  private final Scratch scratch;

  // Every double, then every float, by field; so one entity moves by a loop over the rows.
  private final double[][] doubles;
  private final float[][] floats;

  private static final int VALID_AT = 0;
  private static final int POSITION = 1;
  private static final int VELOCITY = 4;
  private static final int ACCELERATION = 7;
  private static final int TURNS_PER_SECOND = 10;
  private static final int SECONDS_PER_RADIAN = 11;
  private static final int V_SIDE = 12;
  private static final int V_INWARD = 15;
  private static final int A_SIDE = 18;
  private static final int A_INWARD = 21;

  // A quaternion; then its quarter turn if it rotates, or else the Euler angles as they were sent.
  private static final int START = 0;
  private static final int QUARTER = 4;
  private static final int EULER = 4;

  MotionBlock(boolean rotates, boolean curves, boolean withOffsets, Scratch scratch) {
    offsets = withOffsets ? new Offsets() : null;
    this.rotates = rotates;
    this.curves = curves;
    this.scratch = scratch;
    doubles = new double[curves ? A_INWARD + AXES : TURNS_PER_SECOND + 1][Poses.CAPACITY];
    floats = new float[QUARTER + QUATERNION][Poses.CAPACITY];
  }

  void set(int i, Motion motion, boolean needsQuaternion) {
    doubles[VALID_AT][i] = (double) motion.validAtNanos;
    doubles[TURNS_PER_SECOND][i] = motion.turnsPerSecond;
    setVector(POSITION, i, motion.x, motion.y, motion.z);
    if (curves) {
      doubles[SECONDS_PER_RADIAN][i] = motion.secondsPerRadian();
      setFromCurve(VELOCITY, i, motion, Curve.VELOCITY);
      setFromCurve(ACCELERATION, i, motion, Curve.ACCELERATION);
      setFromCurve(V_SIDE, i, motion, Curve.VELOCITY + Curve.SIDE);
      setFromCurve(V_INWARD, i, motion, Curve.VELOCITY + Curve.INWARD);
      setFromCurve(A_SIDE, i, motion, Curve.ACCELERATION + Curve.SIDE);
      setFromCurve(A_INWARD, i, motion, Curve.ACCELERATION + Curve.INWARD);
    } else {
      setVector(VELOCITY, i, motion.vx, motion.vy, motion.vz);
      setVector(ACCELERATION, i, motion.ax, motion.ay, motion.az);
    }
    if (rotates) {
      setFloats(START, i, motion.startW, motion.startX, motion.startY, motion.startZ);
      setFloats(QUARTER, i, motion.quarterW, motion.quarterX, motion.quarterY, motion.quarterZ);
    } else if (needsQuaternion) {
      Quaternion fixed = motion.attitude(0, scratch.attitude);
      setFloats(START, i, (float) fixed.w, (float) fixed.x, (float) fixed.y, (float) fixed.z);
    } else {
      setFloats(EULER, i, motion.psi, motion.theta, motion.phi, 0);
    }
  }

  private void setFromCurve(int row, int i, Motion motion, int at) {
    setVector(row, i, motion.curve[at], motion.curve[at + 1], motion.curve[at + 2]);
  }

  private void setVector(int row, int i, double x, double y, double z) {
    doubles[row][i] = x;
    doubles[row + 1][i] = y;
    doubles[row + 2][i] = z;
  }

  private void setFloats(int row, int i, float first, float second, float third, float fourth) {
    floats[row][i] = first;
    floats[row + 1][i] = second;
    floats[row + 2][i] = third;
    floats[row + 3][i] = fourth;
  }

  /** Copies a motion from a block of the same kind to place {@code i} here, without its offset. */
  void copy(int i, MotionBlock other, int from) {
    ids[i] = other.ids[from];
    for (int row = 0; row < doubles.length; row++) {
      doubles[row][i] = other.doubles[row][from];
    }
    for (int row = 0; row < floats.length; row++) {
      floats[row][i] = other.floats[row][from];
    }
  }

  boolean isValidAt(int i, long nanos) {
    return doubles[VALID_AT][i] == (double) nanos;
  }

  /** Whether the motion at {@code i} is the first of a block of the same kind. */
  boolean matches(int i, MotionBlock other) {
    boolean same = true;
    for (int row = 0; row < doubles.length; row++) {
      same &=
          doubles[row][i] == other.doubles[row][0]
              || (row == TURNS_PER_SECOND && !rotates && !curves);
    }
    for (int row = 0; row < (rotates ? floats.length : QUATERNION); row++) {
      same &= floats[row][i] == other.floats[row][0];
    }
    return same;
  }

  void copyOffset(int i, MotionBlock other, int from) {
    if (offsets != null && other.offsets != null) {
      offsets.copy(i, other.offsets, from);
    }
  }

  /** Writes the poses, with either their Euler angles or, if asked, their quaternions. */
  void reckon(long nanos, Poses out, boolean asQuaternions) {
    elapsed(doubles[VALID_AT], (double) nanos, scratch.t, size);
    reckonAttitudes(out, asQuaternions);
    reckonPaths(out);
  }

  /**
   * Writes the attitudes, each as of a share of its own span after the given time. {@link
   * #reckonPaths} may follow.
   */
  void reckonAttitudesAhead(
      long nanos, double share, double[] spanS, Poses out, boolean asQuaternions) {
    elapsed(doubles[VALID_AT], (double) nanos, scratch.t, size);
    addShare(scratch.t, share, spanS, size);
    reckonAttitudes(out, asQuaternions);
  }

  /** One component of the acceleration of a motion that does not curve. */
  double acceleration(int axis, int i) {
    return doubles[ACCELERATION + axis][i];
  }

  /** Writes the positions and velocities, at the times of the last attitudes. */
  void reckonPaths(Poses out) {
    Scratch s = scratch;
    if (curves) {
      wholeAngles(s.sin, s.cos, s.versine, size);
      velocityFactors(s, doubles[SECONDS_PER_RADIAN], size);
      accelerationFactors(s, doubles[SECONDS_PER_RADIAN], size);
    }
    reckonAxis(0, out.x, out.vx);
    reckonAxis(1, out.y, out.vy);
    reckonAxis(2, out.z, out.vz);
  }

  private void reckonAttitudes(Poses out, boolean asQuaternions) {
    if (rotates || curves) {
      halfAngles(scratch.t, doubles[TURNS_PER_SECOND], scratch.cos, size);
      sines(scratch.cos, scratch.sin, size);
      cosines(scratch.cos, size);
    }
    if (!rotates && !asQuaternions) {
      System.arraycopy(floats[EULER], 0, out.psi, 0, size);
      System.arraycopy(floats[EULER + 1], 0, out.theta, 0, size);
      System.arraycopy(floats[EULER + 2], 0, out.phi, 0, size);
      return;
    }
    if (rotates) {
      Loops.narrow(scratch.sin, scratch.sinHalf, size);
      Loops.narrow(scratch.cos, scratch.cosHalf, size);
    }
    for (int part = 0; part < QUATERNION; part++) {
      if (rotates) {
        turn(
            floats[START + part],
            floats[QUARTER + part],
            scratch.cosHalf,
            scratch.sinHalf,
            out.attitudes.component(part),
            size);
      } else {
        System.arraycopy(floats[START + part], 0, out.attitudes.component(part), 0, size);
      }
    }
    if (!asQuaternions) {
      out.attitudes.solve(size);
    }
  }

  private void reckonAxis(int axis, double[] position, float[] velocity) {
    Scratch s = scratch;
    straight(
        doubles[POSITION + axis],
        doubles[VELOCITY + axis],
        doubles[ACCELERATION + axis],
        s.t,
        position,
        s.speed,
        size);
    if (curves) {
      plusTurn(
          position, s.vSide, doubles[V_SIDE + axis], s.vInward, doubles[V_INWARD + axis], size);
      plusTurn(
          position, s.aSide, doubles[A_SIDE + axis], s.aInward, doubles[A_INWARD + axis], size);
      plusTurnRate(
          s,
          doubles[V_SIDE + axis],
          doubles[A_SIDE + axis],
          doubles[V_INWARD + axis],
          doubles[A_INWARD + axis],
          size);
    }
    Loops.narrow(s.speed, velocity, size);
  }

  private static void elapsed(double[] sinceNanos, double nanos, double[] t, int count) {
    for (int i = 0; i < count; i++) {
      t[i] = (nanos - sinceNanos[i]) * 1e-9;
    }
  }

  private static void addShare(double[] t, double share, double[] spanS, int count) {
    for (int i = 0; i < count; i++) {
      t[i] += share * spanS[i];
    }
  }

  private static void halfAngles(double[] t, double[] turnsPerSecond, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = Trig.halfAngle(t[i] * turnsPerSecond[i]);
    }
  }

  private static void sines(double[] angle, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = Trig.sin(angle[i]);
    }
  }

  private static void cosines(double[] angle, int count) {
    for (int i = 0; i < count; i++) {
      angle[i] = Trig.cos(angle[i]);
    }
  }

  /** From the half angle's sine and cosine to the whole angle's sine and versine. */
  private static void wholeAngles(double[] sin, double[] cos, double[] versine, int count) {
    for (int i = 0; i < count; i++) {
      double sinHalf = sin[i];
      sin[i] = Formulas.sin(sinHalf, cos[i]);
      versine[i] = Formulas.versine(sinHalf);
    }
  }

  private static void velocityFactors(Scratch s, double[] secondsPerRadian, int count) {
    for (int i = 0; i < count; i++) {
      double side = Formulas.velocitySide(s.versine[i], secondsPerRadian[i]);
      s.vInward[i] = Formulas.velocityInward(s.t[i], s.sin[i], secondsPerRadian[i]);
      s.vSide[i] = side;
    }
  }

  private static void accelerationFactors(Scratch s, double[] secondsPerRadian, int count) {
    for (int i = 0; i < count; i++) {
      double side =
          Formulas.accelerationSide(s.t[i], s.versine[i], s.vInward[i], secondsPerRadian[i]);
      s.aInward[i] =
          Formulas.accelerationInward(s.t[i], s.vSide[i], s.vInward[i], secondsPerRadian[i]);
      s.aSide[i] = side;
    }
  }

  private static void straight(
      double[] start,
      double[] v,
      double[] a,
      double[] t,
      double[] position,
      double[] speed,
      int count) {
    for (int i = 0; i < count; i++) {
      double rate = Formulas.velocity(v[i], a[i], t[i]);
      position[i] = Formulas.position(start[i], v[i], a[i], t[i]);
      speed[i] = rate;
    }
  }

  private static void plusTurn(
      double[] sum,
      double[] sideFactor,
      double[] side,
      double[] inwardFactor,
      double[] inward,
      int count) {
    for (int i = 0; i < count; i++) {
      sum[i] = Formulas.plusTurn(sum[i], sideFactor[i], side[i], inwardFactor[i], inward[i]);
    }
  }

  private static void plusTurnRate(
      Scratch s, double[] vSide, double[] aSide, double[] vInward, double[] aInward, int count) {
    for (int i = 0; i < count; i++) {
      double side = Formulas.velocity(vSide[i], aSide[i], s.t[i]);
      double inward = Formulas.velocity(vInward[i], aInward[i], s.t[i]);
      s.speed[i] = Formulas.plusTurn(s.speed[i], s.sin[i], side, s.versine[i], inward);
    }
  }

  private static void turn(
      float[] start, float[] quarter, float[] cos, float[] sin, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = Formulas.attitude(start[i], quarter[i], cos[i], sin[i]);
    }
  }
}
