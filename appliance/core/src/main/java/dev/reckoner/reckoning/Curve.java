package dev.reckoner.reckoning;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Trig;
import dev.reckoner.math.Vector;

/**
 * The path of algorithms 6 to 9, whose velocity turns with the body. Everything is rotated into
 * ECEF once per report, and kept in doubles, since floats would lose a millimetre at speed.
 */
final class Curve {
  /** Below this turn, in radians, one closed form cancels badly and its series takes over. */
  private static final double SMALL_TURN = 1e-3;

  private static final ThreadLocal<Vector> SCRATCH = ThreadLocal.withInitial(Vector::new);

  private double vx, vy, vz, ax, ay, az;

  /** The unit axis of the turn, or zero. */
  private double nx, ny, nz;

  private double secondsPerRadian;

  void set(
      Kinematics report,
      Quaternion attitude,
      double axisX,
      double axisY,
      double axisZ,
      double secondsPerRadian) {
    Vector scratch = SCRATCH.get();
    this.secondsPerRadian = secondsPerRadian;
    attitude.rotate(scratch.set(axisX, axisY, axisZ));
    nx = scratch.x;
    ny = scratch.y;
    nz = scratch.z;
    attitude.rotate(scratch.set(report.vx, report.vy, report.vz));
    vx = scratch.x;
    vy = scratch.y;
    vz = scratch.z;
    double used = Algorithm.accelerates(report.algorithm) ? 1 : 0;
    attitude.rotate(scratch.set(report.ax, report.ay, report.az));
    ax = scratch.x * used;
    ay = scratch.y * used;
    az = scratch.z * used;
  }

  void copyFrom(Curve other) {
    vx = other.vx;
    vy = other.vy;
    vz = other.vz;
    ax = other.ax;
    ay = other.ay;
    az = other.az;
    nx = other.nx;
    ny = other.ny;
    nz = other.nz;
    secondsPerRadian = other.secondsPerRadian;
  }

  /** Adds the way travelled in {@code t} seconds to pose {@code i}, and sets its velocity. */
  void travel(double t, double turnsPerSecond, Poses out, int i) {
    double turns = t * turnsPerSecond;
    double half = Trig.halfAngle(turns);
    double sinHalf = Trig.sin(half);
    double sin = 2 * sinHalf * Trig.cos(half);
    double versine = 2 * sinHalf * sinHalf;

    // Rodrigues' formula turns u into u + n × (sin·u + n × versine·u); these are its integrals.
    double halfTSquared = 0.5 * t * t;
    double sinSeconds = sin * secondsPerRadian;
    double vSide = versine * secondsPerRadian;
    double vInward = t - sinSeconds;
    double radians = turns * (2 * Math.PI);
    double aSide =
        Math.abs(radians) < SMALL_TURN
            ? radians * halfTSquared * (2.0 / 3)
            : (t * versine - vInward) * secondsPerRadian;
    double aInward = halfTSquared + vSide * secondsPerRadian - t * sinSeconds;

    double ix = vInward * vx + aInward * ax;
    double iy = vInward * vy + aInward * ay;
    double iz = vInward * vz + aInward * az;
    double sx = vSide * vx + aSide * ax + (ny * iz - nz * iy);
    double sy = vSide * vy + aSide * ay + (nz * ix - nx * iz);
    double sz = vSide * vz + aSide * az + (nx * iy - ny * ix);
    out.x[i] += t * vx + halfTSquared * ax + (ny * sz - nz * sy);
    out.y[i] += t * vy + halfTSquared * ay + (nz * sx - nx * sz);
    out.z[i] += t * vz + halfTSquared * az + (nx * sy - ny * sx);

    double ux = vx + t * ax;
    double uy = vy + t * ay;
    double uz = vz + t * az;
    double cx = ny * uz - nz * uy;
    double cy = nz * ux - nx * uz;
    double cz = nx * uy - ny * ux;
    out.vx[i] = (float) (ux + sin * cx + versine * (ny * cz - nz * cy));
    out.vy[i] = (float) (uy + sin * cy + versine * (nz * cx - nx * cz));
    out.vz[i] = (float) (uz + sin * cz + versine * (nx * cy - ny * cx));
  }
}
