package dev.reckoner.math;

import static dev.reckoner.math.Fused.fma;

import java.util.Arrays;

/** Trigonometry small enough to inline: several times faster than {@link Math}, and as needed. */
public final class Trig {
  public static final double TURNS_PER_RADIAN = 0.5 / Math.PI;

  private static final int ATAN_STEPS = 64;
  private static final double[] ATAN = new double[ATAN_STEPS + 1];

  static {
    Arrays.setAll(ATAN, step -> Math.atan((double) step / ATAN_STEPS));
  }

  private Trig() {}

  /** Half of an angle given in turns, as radians within ±π/2. */
  public static double halfAngle(double turns) {
    return Math.PI * (turns - Math.rint(turns));
  }

  /** The sine of an angle within ±π/2, to 4e-13. */
  public static double sin(double angle) {
    double s = angle * angle;
    double sum = fma(1.5502405328628404e-10, s, -2.5036737357553588e-8);
    sum = fma(sum, s, 2.755712296412398e-6);
    sum = fma(sum, s, -1.9841268706427575e-4);
    sum = fma(sum, s, 0.008333333330925966);
    sum = fma(sum, s, -0.1666666666665821);
    return fma(angle * s, sum, angle);
  }

  /** The cosine of an angle within ±π/2, to 3e-12. */
  public static double cos(double angle) {
    double s = angle * angle;
    double sum = fma(2.00438364049659e-9, s, -2.7534343027485216e-7);
    sum = fma(sum, s, 2.480129420602929e-5);
    sum = fma(sum, s, -0.00138888871965096);
    sum = fma(sum, s, 0.041666666630899823);
    sum = fma(sum, s, -0.4999999999987742);
    return fma(sum, s, 1);
  }

  /** {@link Math#atan2} of finite arguments, to 1e-15. */
  public static double atan2(double y, double x) {
    double absY = Math.abs(y);
    double absX = Math.abs(x);
    double small = Math.min(absX, absY);
    double large = Math.max(Math.max(absX, absY), Double.MIN_NORMAL);
    int step = (int) (small / large * ATAN_STEPS + 0.5);
    double nearest = (double) step / ATAN_STEPS;
    double rest = (small - nearest * large) / (large + nearest * small);
    double s = rest * rest;
    double angle = ATAN[step] + rest + rest * s * (-1.0 / 3 + s * 0.2);
    if (absY > absX) {
      angle = Math.PI / 2 - angle;
    }
    return Math.copySign(x < 0 ? Math.PI - angle : angle, y);
  }
}
