package dev.reckoner.reckoning;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Trig;
import dev.reckoner.math.Vector;

/** One entity's last report, prepared so that reckoning it to any time is cheap. */
public final class Motion {
  /** Motions of one {@link #kind} can be reckoned together. */
  public static final int KINDS = 4;

  static final int ROTATES = 1;
  static final int CURVES = 2;

  /**
   * A slower turn, in rad/s, is taken at this rate about a shorter axis. That is the same to well
   * under a millimetre, and keeps the formulas from dividing by almost nothing.
   */
  private static final double LEAST_TURN_RATE = 1e-5;

  private static final double[] NO_CURVE = new double[0];

  /** Java 17 does not reliably keep these off the heap if they are made afresh for each report. */
  private static final ThreadLocal<Scratch> SCRATCH = ThreadLocal.withInitial(Scratch::new);

  private static final class Scratch {
    final Quaternion attitude = new Quaternion();
    final Vector axis = new Vector();
    final Vector vector = new Vector();
  }

  long validAtNanos;
  double x, y, z;

  /** ECEF rates; zero where the algorithm ignores them or {@link #curve} holds them. */
  float vx, vy, vz, ax, ay, az;

  float psi, theta, phi;
  boolean rotates, curves;
  private boolean moves;

  /** The attitude after a turn by 2h is start·cos h + quarter·sin h. */
  float startW, startX, startY, startZ, quarterW, quarterX, quarterY, quarterZ;

  double turnsPerSecond;

  /** As {@link Curve} lays out. Made for the first report in body axes, and kept for later ones. */
  double[] curve = NO_CURVE;

  /** Takes a report, valid at the given time. */
  public void set(Kinematics report, long validAtNanos) {
    int algorithm = report.algorithm;
    setStill(report, validAtNanos);
    if (!Algorithm.moves(algorithm)) {
      return;
    }
    boolean accelerates = Algorithm.accelerates(algorithm);
    curves = Algorithm.usesBodyAxes(algorithm);
    rotates = Algorithm.rotates(algorithm) && (report.p != 0 || report.q != 0 || report.r != 0);
    moves =
        rotates
            || report.vx != 0
            || report.vy != 0
            || report.vz != 0
            || (accelerates && (report.ax != 0 || report.ay != 0 || report.az != 0));
    if (!curves) {
      vx = report.vx;
      vy = report.vy;
      vz = report.vz;
      if (accelerates) {
        ax = report.ax;
        ay = report.ay;
        az = report.az;
      }
    }
    if (curves || rotates) {
      prepareTurn(report);
    }
  }

  /** Takes a report's position and attitude, and ignores its rates. */
  public void setStill(Kinematics report, long validAtNanos) {
    this.validAtNanos = validAtNanos;
    x = report.x;
    y = report.y;
    z = report.z;
    psi = report.psi;
    theta = report.theta;
    phi = report.phi;
    vx = vy = vz = ax = ay = az = 0;
    rotates = curves = moves = false;
  }

  private void prepareTurn(Kinematics report) {
    double p = report.p;
    double q = report.q;
    double r = report.r;
    double rate = Math.max(Math.sqrt(p * p + q * q + r * r), LEAST_TURN_RATE);
    turnsPerSecond = rate * Trig.TURNS_PER_RADIAN;
    double perRate = 1 / rate;
    Scratch scratch = SCRATCH.get();
    Quaternion start = scratch.attitude.setEuler(psi, theta, phi);
    startW = (float) start.w;
    startX = (float) start.x;
    startY = (float) start.y;
    startZ = (float) start.z;
    quarterW = (float) (-perRate * (start.x * p + start.y * q + start.z * r));
    quarterX = (float) (perRate * (start.w * p + start.y * r - start.z * q));
    quarterY = (float) (perRate * (start.w * q + start.z * p - start.x * r));
    quarterZ = (float) (perRate * (start.w * r + start.x * q - start.y * p));
    if (curves) {
      Vector axis = start.rotate(scratch.axis.set(p * perRate, q * perRate, r * perRate));
      double used = Algorithm.accelerates(report.algorithm) ? 1 : 0;
      Curve.put(
          ownCurve(),
          Curve.VELOCITY,
          start.rotate(scratch.vector.set(report.vx, report.vy, report.vz)),
          axis);
      Curve.put(
          curve,
          Curve.ACCELERATION,
          start.rotate(scratch.vector.set(used * report.ax, used * report.ay, used * report.az)),
          axis);
    }
  }

  private double[] ownCurve() {
    if (curve.length == 0) {
      curve = new double[Curve.LENGTH];
    }
    return curve;
  }

  public long validAtNanos() {
    return validAtNanos;
  }

  public int kind() {
    return (rotates ? ROTATES : 0) | (curves ? CURVES : 0);
  }

  public boolean rotates() {
    return rotates;
  }

  /** False if the pose is the same at all times. */
  public boolean moves() {
    return moves;
  }

  /** How fast its attitude or its path turns, in rad/s. */
  public double turnRate() {
    return rotates || curves ? turnsPerSecond / Trig.TURNS_PER_RADIAN : 0;
  }

  /** No less than the rate at which its speed changes, in m/s². */
  public double mostSpeedChange() {
    int a = Curve.ACCELERATION;
    return curves
        ? Math.abs(curve[a]) + Math.abs(curve[a + 1]) + Math.abs(curve[a + 2])
        : Math.abs(ax) + Math.abs(ay) + Math.abs(az);
  }

  double secondsPerRadian() {
    return Trig.TURNS_PER_RADIAN / turnsPerSecond;
  }

  /** Writes the ECEF position and velocity at the given time to pose {@code i}. */
  public void position(long nanos, Poses out, int i) {
    double t = Nanos.toSeconds(nanos - validAtNanos);
    if (curves) {
      curvedPosition(t, out, i);
      return;
    }
    double px = Formulas.position(x, vx, ax, t);
    double py = Formulas.position(y, vy, ay, t);
    double pz = Formulas.position(z, vz, az, t);
    out.setPath(
        i,
        px,
        py,
        pz,
        Formulas.velocity(vx, ax, t),
        Formulas.velocity(vy, ay, t),
        Formulas.velocity(vz, az, t));
  }

  private void curvedPosition(double t, Poses out, int i) {
    double half = Trig.halfAngle(t * turnsPerSecond);
    double sinHalf = Trig.sin(half);
    double sin = Formulas.sin(sinHalf, Trig.cos(half));
    double versine = Formulas.versine(sinHalf);
    double secondsPerRadian = secondsPerRadian();
    double vSide = Formulas.velocitySide(versine, secondsPerRadian);
    double vInward = Formulas.velocityInward(t, sin, secondsPerRadian);
    double aSide = Formulas.accelerationSide(t, versine, vInward, secondsPerRadian);
    double aInward = Formulas.accelerationInward(t, vSide, vInward, secondsPerRadian);
    out.setPath(
        i,
        along(0, x, t, vSide, vInward, aSide, aInward),
        along(1, y, t, vSide, vInward, aSide, aInward),
        along(2, z, t, vSide, vInward, aSide, aInward),
        speedAlong(0, t, sin, versine),
        speedAlong(1, t, sin, versine),
        speedAlong(2, t, sin, versine));
  }

  private double along(
      int axis,
      double start,
      double t,
      double vSide,
      double vInward,
      double aSide,
      double aInward) {
    int v = Curve.VELOCITY + axis;
    int a = Curve.ACCELERATION + axis;
    double sum = Formulas.position(start, curve[v], curve[a], t);
    sum = Formulas.plusTurn(sum, vSide, curve[v + Curve.SIDE], vInward, curve[v + Curve.INWARD]);
    return Formulas.plusTurn(sum, aSide, curve[a + Curve.SIDE], aInward, curve[a + Curve.INWARD]);
  }

  private double speedAlong(int axis, double t, double sin, double versine) {
    return Formulas.plusTurn(
        rateAt(axis, t),
        sin,
        rateAt(axis + Curve.SIDE, t),
        versine,
        rateAt(axis + Curve.INWARD, t));
  }

  private double rateAt(int component, double t) {
    return Formulas.velocity(
        curve[Curve.VELOCITY + component], curve[Curve.ACCELERATION + component], t);
  }

  /** The ECEF acceleration at the given time. */
  public Vector acceleration(long nanos, Vector into) {
    if (!curves) {
      return into.set(ax, ay, az);
    }
    double t = Nanos.toSeconds(nanos - validAtNanos);
    double half = Trig.halfAngle(t * turnsPerSecond);
    double sin = Formulas.sin(Trig.sin(half), Trig.cos(half));
    double versine = Formulas.versine(Trig.sin(half));
    return into.set(
        accelerationAlong(0, t, sin, versine),
        accelerationAlong(1, t, sin, versine),
        accelerationAlong(2, t, sin, versine));
  }

  /** The derivative of {@link #speedAlong}. */
  private double accelerationAlong(int axis, double t, double sin, double versine) {
    int a = Curve.ACCELERATION + axis;
    double turning =
        Formulas.plusTurn(
            0, 1 - versine, rateAt(axis + Curve.SIDE, t), sin, rateAt(axis + Curve.INWARD, t));
    return Formulas.plusTurn(curve[a], sin, curve[a + Curve.SIDE], versine, curve[a + Curve.INWARD])
        + turnRate() * turning;
  }

  /** The ECEF attitude at the given time. */
  public Quaternion attitude(long nanos, Quaternion into) {
    if (!rotates) {
      return into.setEuler(psi, theta, phi);
    }
    double half = Trig.halfAngle(Nanos.toSeconds(nanos - validAtNanos) * turnsPerSecond);
    float sin = (float) Trig.sin(half);
    float cos = (float) Trig.cos(half);
    return into.set(
        Formulas.attitude(startW, quarterW, cos, sin),
        Formulas.attitude(startX, quarterX, cos, sin),
        Formulas.attitude(startY, quarterY, cos, sin),
        Formulas.attitude(startZ, quarterZ, cos, sin));
  }
}
