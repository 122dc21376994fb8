package dev.reckoner.reckoning;

import dev.reckoner.math.Vector;

/**
 * The vectors of a path in body axes, rotated into ECEF once for each report. They are doubles,
 * since floats would lose a millimetre at speed.
 */
final class Curve {
  // Each vector's x, y and z start at its offset. Formulas says what side and inward are.
  static final int VELOCITY = 0;
  static final int ACCELERATION = 9;
  static final int SIDE = 3;
  static final int INWARD = 6;
  static final int LENGTH = 18;

  private Curve() {}

  /** Writes a vector, and its side and inward parts about the axis. */
  static void put(double[] curve, int at, Vector u, Vector axis) {
    double sideX = axis.y * u.z - axis.z * u.y;
    double sideY = axis.z * u.x - axis.x * u.z;
    double sideZ = axis.x * u.y - axis.y * u.x;
    curve[at + INWARD + 2] = axis.x * sideY - axis.y * sideX;
    curve[at + INWARD + 1] = axis.z * sideX - axis.x * sideZ;
    curve[at + INWARD] = axis.y * sideZ - axis.z * sideY;
    curve[at + SIDE + 2] = sideZ;
    curve[at + SIDE + 1] = sideY;
    curve[at + SIDE] = sideX;
    curve[at + 2] = u.z;
    curve[at + 1] = u.y;
    curve[at] = u.x;
  }
}
