package dev.reckoner.reckoning;

import dev.reckoner.dis.Kinematics;
import java.util.Arrays;
import java.util.Set;

/** Runge-Kutta integration of the equations of motion, sharing no code with the product. */
final class Integrator {
  private Integrator() {}

  static double[] worldToBody(double psi, double theta, double phi) {
    double sy = Math.sin(psi), cy = Math.cos(psi);
    double sp = Math.sin(theta), cp = Math.cos(theta);
    double sr = Math.sin(phi), cr = Math.cos(phi);
    return new double[] {
      cp * cy,
      cp * sy,
      -sp,
      sr * sp * cy - cr * sy,
      sr * sp * sy + cr * cy,
      sr * cp,
      cr * sp * cy + sr * sy,
      cr * sp * sy - sr * cy,
      cr * cp
    };
  }

  /** Position, world-to-body matrix by rows, and velocity after the given time. */
  static double[] integrate(Kinematics report, double seconds) {
    double[] start = worldToBody(report.psi, report.theta, report.phi);
    double[] state = new double[12];
    System.arraycopy(start, 0, state, 3, 9);
    double rate = Math.abs(report.p) + Math.abs(report.q) + Math.abs(report.r);
    int steps = 20 + (int) (Math.abs(seconds) * rate * 300);
    double h = seconds / steps;
    for (int step = 0; step < steps; step++) {
      double t = step * h;
      double[] k1 = slope(report, t, state);
      double[] k2 = slope(report, t + h / 2, plus(state, k1, h / 2));
      double[] k3 = slope(report, t + h / 2, plus(state, k2, h / 2));
      double[] k4 = slope(report, t + h, plus(state, k3, h));
      for (int i = 0; i < state.length; i++) {
        state[i] += h / 6 * (k1[i] + 2 * k2[i] + 2 * k3[i] + k4[i]);
      }
    }
    double[] result = Arrays.copyOf(state, 15);
    System.arraycopy(slope(report, seconds, state), 0, result, 12, 3);
    result[0] += report.x;
    result[1] += report.y;
    result[2] += report.z;
    if (!Set.of(3, 4, 7, 8).contains(report.algorithm)) {
      System.arraycopy(start, 0, result, 3, 9);
    }
    return result;
  }

  private static double[] slope(Kinematics report, double t, double[] state) {
    int algorithm = report.algorithm;
    double rampS = algorithm == 4 || algorithm == 5 || algorithm == 8 || algorithm == 9 ? t : 0;
    double[] v = {
      report.vx + rampS * report.ax, report.vy + rampS * report.ay, report.vz + rampS * report.az
    };
    double[] slope = new double[12];
    for (int column = 0; column < 3; column++) {
      double forward = state[3 + column], right = state[6 + column], down = state[9 + column];
      if (algorithm >= 2 && algorithm <= 9) {
        slope[column] = algorithm <= 5 ? v[column] : forward * v[0] + right * v[1] + down * v[2];
      }
      slope[3 + column] = report.r * right - report.q * down;
      slope[6 + column] = report.p * down - report.r * forward;
      slope[9 + column] = report.q * forward - report.p * right;
    }
    return slope;
  }

  private static double[] plus(double[] state, double[] slope, double h) {
    double[] next = new double[state.length];
    Arrays.setAll(next, i -> state[i] + h * slope[i]);
    return next;
  }
}
