package dev.reckoner.poses;

import static dev.reckoner.frame.FrameFormat.TERM_BYTES;
import static dev.reckoner.math.Fused.fma;

/**
 * The polynomial of up to six terms that follows seven samples of one coordinate. It goes by way of
 * Chebyshev's series, whose terms are each no larger than their factor. So the factors that are
 * left out say how far the polynomial strays.
 */
final class Quintic {
  private static final double HALF_ROOT_3 = Math.sqrt(3) / 2;

  /** Where the samples lie, as shares of the span. */
  static final double[] NODES = {
    0, (1 - HALF_ROOT_3) / 2, 0.25, 0.5, 0.75, (1 + HALF_ROOT_3) / 2, 1
  };

  static final int TERMS = 6;

  /** Enough for most paths, and for slow turns. */
  static final int FEW_TERMS = 3;

  private double first;
  private double c0, c1, c2, c3, c4, c5, c6;

  /** Takes the first sample, and what the others have gained on it. */
  void fit(double start, double y1, double y2, double y3, double y4, double y5, double y6) {
    first = start;
    double ends = 0.5 * y6;
    double outer = y1 + y5;
    double inner = y2 + y4;
    double outerRise = HALF_ROOT_3 * (y5 - y1);
    double innerRise = y4 - y2;
    c0 = (ends + y3 + (outer + inner)) * (1.0 / 6);
    c2 = (ends - y3 + 0.5 * (outer - inner)) * (1.0 / 3);
    c4 = (ends + y3 - 0.5 * (outer + inner)) * (1.0 / 3);
    c6 = (ends - y3 - (outer - inner)) * (1.0 / 6);
    c1 = (fma(0.5, innerRise, ends) + outerRise) * (1.0 / 3);
    c3 = (ends - innerRise) * (1.0 / 3);
    c5 = (fma(0.5, innerRise, ends) - outerRise) * (1.0 / 3);
  }

  /**
   * How far all six terms may stray. The seventh factor alone can be small by chance, so the sixth
   * stands in for the terms beyond it.
   *
   * @param shrinkage about how large each of those is, as a share of the one before
   */
  double error(double shrinkage) {
    return fma(2 * shrinkage * shrinkage, Math.abs(c5), (1.2 + 2 * shrinkage) * Math.abs(c6));
  }

  /** What keeping only {@link #FEW_TERMS} adds to that. */
  double errorOfFew() {
    return Math.abs(c3) + errorOfFour();
  }

  double errorOfFour() {
    return Math.abs(c4) + errorOfFive();
  }

  double errorOfFive() {
    return Math.abs(c5);
  }

  /** What keeping only the first sample adds to it. */
  double errorOfOne() {
    return 2 * (Math.abs(c1) + Math.abs(c2) + errorOfFew());
  }

  /**
   * Trades some of the value's accuracy for its slope's. The value may then stray by {@link
   * #FAVOURED_ERROR} times {@link #error}, and the slope by {@link #SLOPE_ERROR} times, for each
   * span.
   */
  void favourSlope() {
    c4 += 1.5 * c6;
  }

  static final double FAVOURED_ERROR = 2;
  static final double SLOPE_ERROR = 26;

  /** The most by which the samples' rounding is multiplied in the slope. */
  static final double SLOPE_NOISE = 72;

  /** The most by which the terms beyond the few multiply their error in the slope. */
  static final double SLOPE_ERROR_OF_FEW = 50;

  /**
   * Keeps so many terms. Writes the factors of t, t² and so on as every third float, and returns
   * the value at 0.
   */
  double write(int terms, double perSpan, Records out, int at) {
    double third = terms > 3 ? c3 : 0;
    double fourth = terms > 4 ? c4 : 0;
    double fifth = terms > 5 ? c5 : 0;
    double perSpan2 = perSpan * perSpan;
    out.putFloat(
        at, fma(50, fifth, fma(-32, fourth, fma(18, third, fma(-8, c2, 2 * c1)))) * perSpan);
    out.putFloat(
        at + TERM_BYTES, fma(-400, fifth, fma(160, fourth, fma(-48, third, 8 * c2))) * perSpan2);
    if (terms > 3) {
      out.putFloat(
          at + 2 * TERM_BYTES,
          fma(1120, fifth, fma(-256, fourth, 32 * third)) * (perSpan2 * perSpan));
    }
    if (terms > 4) {
      out.putFloat(at + 3 * TERM_BYTES, fma(-1280, fifth, 128 * fourth) * (perSpan2 * perSpan2));
    }
    if (terms > 5) {
      out.putFloat(at + 4 * TERM_BYTES, 512 * fifth * (perSpan2 * perSpan2 * perSpan));
    }
    return first + (c0 - c1 + (c2 - third) + (fourth - fifth));
  }
}
