package dev.reckoner.sim.predict.track;

import java.util.Arrays;

/**
 * Finds the smoothest curve that passes within a given distance of every sample: the one with the
 * least squared jerk. A steady acceleration is left as it is, and a sharp turn stays sharp, since
 * no sample can move further than its rounding allows.
 *
 * <p>This is a quadratic programme with a bound on each unknown. A primal-dual interior-point
 * method solves it, with one banded Cholesky factorisation a step, so the time is linear in the
 * samples.
 */
final class Tube {
  /** The derivative that is kept small. */
  private static final int ORDER = 3;

  private static final int BAND = ORDER + 1;
  private static final int MOST_STEPS = 60;

  /**
   * Jerk is weighed at most this heavily against the bounds, or a double would run out of digits.
   */
  private static final double LEAST_BARRIER = 1e-11;

  /** The search ends once the squared jerk is within about this share of the least. */
  private static final double ENOUGH = 0.01;

  private final int size;

  /** For each run of {@link #BAND} samples, the weights that give its jerk. */
  private final double[] stencils;

  /** Takes more than {@link #ORDER} rising times. */
  Tube(double[] seconds) {
    size = seconds.length;
    stencils = new double[(size - ORDER) * BAND];
    double[] spans = new double[size - ORDER];
    Arrays.setAll(spans, i -> seconds[i + ORDER] - seconds[i]);
    double usualSpan = Rounding.median(spans.clone());
    for (int i = 0; i < spans.length; i++) {
      double[] weights = difference(seconds, i, ORDER, usualSpan / ORDER);
      for (int j = 0; j < BAND; j++) {
        stencils[i * BAND + j] = weights[j] * Math.sqrt(spans[i] / usualSpan);
      }
    }
  }

  /**
   * The weights of the divided difference that starts at {@code first}, with time in {@code unitS}.
   */
  static double[] difference(double[] seconds, int first, int order, double unitS) {
    double[] weights = new double[order + 1];
    for (int j = 0; j <= order; j++) {
      double product = 1;
      for (int k = 0; k <= order; k++) {
        product *= k == j ? 1 : (seconds[first + j] - seconds[first + k]) / unitS;
      }
      weights[j] = 1 / product;
    }
    return weights;
  }

  /** Moves each value by less than its radius, which must be above 0. */
  void smooth(double[] values, double[] radii) {
    double usualRadius = Rounding.median(radii.clone());
    double[] hessian = new double[size * BAND];
    double[] jerks = new double[size - ORDER];
    for (int i = 0; i < jerks.length; i++) {
      for (int j = 0; j < BAND; j++) {
        double weight = stencils[i * BAND + j] / usualRadius;
        jerks[i] += weight * (values[i + j] - values[i]);
        for (int k = 0; k <= j; k++) {
          hessian[(i + j) * BAND + j - k] +=
              weight * radii[i + j] * stencils[i * BAND + k] / usualRadius * radii[i + k];
        }
      }
    }
    // Each shift is a share of its radius, from -1 to 1, and each bound pushes it back.
    double[] shifts = new double[size];
    double[] upperPush = new double[size];
    double[] lowerPush = new double[size];
    double[] factor = new double[size * BAND];
    double[] step = new double[size];
    double barrier = Math.max(Arrays.stream(jerks).map(Math::abs).max().orElse(0), 1);
    Arrays.fill(upperPush, barrier);
    Arrays.fill(lowerPush, barrier);
    for (int round = 0; round < MOST_STEPS; round++) {
      System.arraycopy(hessian, 0, factor, 0, factor.length);
      for (int i = 0; i < size; i++) {
        double upper = 1 / (1 - shifts[i]);
        double lower = 1 / (1 + shifts[i]);
        factor[i * BAND] =
            factor[i * BAND] * (1 + 1e-14) + upperPush[i] * upper + lowerPush[i] * lower;
        step[i] = barrier * (lower - upper);
      }
      double energy = 0;
      for (int i = 0; i < jerks.length; i++) {
        double jerk = jerks[i];
        for (int j = 0; j < BAND; j++) {
          jerk += stencils[i * BAND + j] * shifts[i + j] * radii[i + j] / usualRadius;
        }
        for (int j = 0; j < BAND; j++) {
          step[i + j] -= stencils[i * BAND + j] * jerk * radii[i + j] / usualRadius;
        }
        energy += jerk * jerk;
      }
      solve(factor, step);
      double largest = advance(shifts, upperPush, lowerPush, step, barrier);
      boolean isLast = barrier <= LEAST_BARRIER || barrier * size < ENOUGH * energy;
      if (isLast && largest < 0.01) {
        break;
      }
      if (!isLast) {
        barrier = Math.max(barrier * (largest < 1 ? 0.2 : 0.5), LEAST_BARRIER);
      }
    }
    for (int i = 0; i < size; i++) {
      values[i] += shifts[i] * radii[i];
    }
  }

  /** Takes as much of Newton's step as stays inside the bounds, and returns its largest part. */
  private double advance(
      double[] shifts, double[] upperPush, double[] lowerPush, double[] step, double barrier) {
    double largest = 0;
    double share = 1;
    for (int i = 0; i < size; i++) {
      double room = 0.99 * (1 - Math.signum(step[i]) * shifts[i]);
      double length = Math.abs(step[i]);
      share = share * length > room ? room / length : share;
      largest = Math.max(largest, length);
    }
    for (int i = 0; i < size; i++) {
      upperPush[i] =
          Math.max((barrier + upperPush[i] * step[i]) / (1 - shifts[i]), 0.05 * upperPush[i]);
      lowerPush[i] =
          Math.max((barrier - lowerPush[i] * step[i]) / (1 + shifts[i]), 0.05 * lowerPush[i]);
      shifts[i] += share * step[i];
    }
    return largest;
  }

  /**
   * Solves in place. Row i of {@code matrix} holds its diagonal and then the entries to its left.
   */
  private void solve(double[] matrix, double[] vector) {
    for (int i = 0; i < size; i++) {
      int reach = Math.min(i, ORDER);
      for (int d = reach; d >= 0; d--) {
        double sum = matrix[i * BAND + d];
        for (int k = d + 1; k <= reach; k++) {
          sum -= matrix[i * BAND + k] * matrix[(i - d) * BAND + k - d];
        }
        // The diagonal is kept inverted.
        matrix[i * BAND + d] = d == 0 ? 1 / Math.sqrt(sum) : sum * matrix[(i - d) * BAND];
      }
      for (int d = 1; d <= reach; d++) {
        vector[i] -= matrix[i * BAND + d] * vector[i - d];
      }
      vector[i] *= matrix[i * BAND];
    }
    for (int i = size - 1; i >= 0; i--) {
      vector[i] *= matrix[i * BAND];
      for (int d = 1; d <= Math.min(i, ORDER); d++) {
        vector[i - d] -= matrix[i * BAND + d] * vector[i];
      }
    }
  }
}
