package dev.reckoner.reckoning;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Trig;
import org.jspecify.annotations.Nullable;

/** One entity's last report, prepared so that reckoning it to any time is cheap. */
public final class Motion {
  /** Slower than this, in rad/s, a turn moves nothing by a millimetre and its axis is noise. */
  private static final double LEAST_TURN_RATE = 1e-12;

  /** Java 17 does not reliably keep these off the heap if they are made afresh for each report. */
  private static final ThreadLocal<Quaternion> SCRATCH = ThreadLocal.withInitial(Quaternion::new);

  private long validAtNanos;
  private double x, y, z;

  /** ECEF rates; zero where the algorithm ignores them or {@link #curve} holds them. */
  private float vx, vy, vz, ax, ay, az;

  private float psi, theta, phi;

  /** 1 or 0, so that a batch is sorted by kind without a branch to mispredict. */
  byte rotates, curves;

  private boolean moves;

  /** The attitude after a turn by 2h is start·cos h + quarter·sin h. */
  private float startW, startX, startY, startZ, quarterW, quarterX, quarterY, quarterZ;

  private double turnsPerSecond;

  /** Made for the first report in body axes, and kept for later ones. */
  private @Nullable Curve curve;

  /** Takes a report, valid at the given time. */
  public void set(Kinematics report, long validAtNanos) {
    int algorithm = report.algorithm;
    setStill(report, validAtNanos);
    if (!Algorithm.moves(algorithm)) {
      return;
    }
    boolean accelerates = Algorithm.accelerates(algorithm);
    boolean bodyAxes = Algorithm.usesBodyAxes(algorithm);
    if (!bodyAxes) {
      vx = report.vx;
      vy = report.vy;
      vz = report.vz;
      if (accelerates) {
        ax = report.ax;
        ay = report.ay;
        az = report.az;
      }
    }
    if (bodyAxes || Algorithm.rotates(algorithm)) {
      prepareTurn(report, bodyAxes);
    }
    moves =
        rotates != 0
            || report.vx != 0
            || report.vy != 0
            || report.vz != 0
            || (accelerates && (report.ax != 0 || report.ay != 0 || report.az != 0));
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
    rotates = curves = 0;
    moves = false;
  }

  private void prepareTurn(Kinematics report, boolean bodyAxes) {
    double p = report.p;
    double q = report.q;
    double r = report.r;
    double rate = Math.sqrt(p * p + q * q + r * r);
    boolean turns = rate >= LEAST_TURN_RATE;
    if (!turns && !bodyAxes) {
      return;
    }
    double perRate = turns ? 1 / rate : 0;
    turnsPerSecond = rate * Trig.TURNS_PER_RADIAN;
    Quaternion start = SCRATCH.get().setEuler(psi, theta, phi);
    p *= perRate;
    q *= perRate;
    r *= perRate;
    if (turns && Algorithm.rotates(report.algorithm)) {
      rotates = 1;
      startW = (float) start.w;
      startX = (float) start.x;
      startY = (float) start.y;
      startZ = (float) start.z;
      quarterW = (float) -(start.x * p + start.y * q + start.z * r);
      quarterX = (float) (start.w * p + start.y * r - start.z * q);
      quarterY = (float) (start.w * q + start.z * p - start.x * r);
      quarterZ = (float) (start.w * r + start.x * q - start.y * p);
    }
    if (bodyAxes) {
      curves = 1;
      ownCurve().set(report, start, p, q, r, perRate);
    }
  }

  /** Makes this follow the same path as the other, whatever happens to that one later. */
  public void copyFrom(Motion other) {
    validAtNanos = other.validAtNanos;
    x = other.x;
    y = other.y;
    z = other.z;
    vx = other.vx;
    vy = other.vy;
    vz = other.vz;
    ax = other.ax;
    ay = other.ay;
    az = other.az;
    psi = other.psi;
    theta = other.theta;
    phi = other.phi;
    rotates = other.rotates;
    curves = other.curves;
    moves = other.moves;
    startW = other.startW;
    startX = other.startX;
    startY = other.startY;
    startZ = other.startZ;
    quarterW = other.quarterW;
    quarterX = other.quarterX;
    quarterY = other.quarterY;
    quarterZ = other.quarterZ;
    turnsPerSecond = other.turnsPerSecond;
    if (curves != 0) {
      ownCurve().copyFrom(requireNonNull(other.curve));
    }
  }

  private Curve ownCurve() {
    if (curve == null) {
      curve = new Curve();
    }
    return curve;
  }

  public long validAtNanos() {
    return validAtNanos;
  }

  /** False if the pose is the same at all times. */
  public boolean moves() {
    return moves;
  }

  private double secondsUntil(long nanos) {
    return Nanos.toSeconds(nanos - validAtNanos);
  }

  /** Writes the ECEF position and velocity at the given time to pose {@code i}. */
  public void position(long nanos, Poses out, int i) {
    straight(nanos, out, i);
    if (curves != 0) {
      bend(nanos, out, i);
    }
  }

  /** The ECEF attitude at the given time. */
  public Quaternion attitude(long nanos, Quaternion into) {
    return rotates == 0 ? into.setEuler(psi, theta, phi) : turned(nanos, into);
  }

  Quaternion turned(long nanos, Quaternion into) {
    double half = Trig.halfAngle(secondsUntil(nanos) * turnsPerSecond);
    double sin = Trig.sin(half);
    double cos = Trig.cos(half);
    return into.set(
        startW * cos + quarterW * sin,
        startX * cos + quarterX * sin,
        startY * cos + quarterY * sin,
        startZ * cos + quarterZ * sin);
  }

  void bend(long nanos, Poses out, int i) {
    requireNonNull(curve).travel(secondsUntil(nanos), turnsPerSecond, out, i);
  }

  /** Writes the pose that leaves out any turn. */
  void straight(long nanos, Poses out, int i) {
    double t = secondsUntil(nanos);
    double halfT = 0.5 * t;
    out.x[i] = x + t * (vx + halfT * ax);
    out.y[i] = y + t * (vy + halfT * ay);
    out.z[i] = z + t * (vz + halfT * az);
    float seconds = (float) t;
    out.vx[i] = vx + seconds * ax;
    out.vy[i] = vy + seconds * ay;
    out.vz[i] = vz + seconds * az;
    out.psi[i] = psi;
    out.theta[i] = theta;
    out.phi[i] = phi;
  }
}
