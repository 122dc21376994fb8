package dev.reckoner.poses;

import dev.reckoner.math.Trig;
import dev.reckoner.reckoning.Lookahead;

/**
 * Guesses how long a piece can last. The fit is checked afterward, but only at its samples. So a
 * span must also stop well short of vertical pitch and of the poles, where angles change without
 * limit.
 */
final class Spans {
  /** A little over the usual heartbeat, after which a report replaces the piece anyway. */
  static final double LONGEST_S = 6;

  /** A piece's factors are floats, which hold this distance to 0.2 mm. */
  private static final double LONGEST_TRAVEL_M = 3000;

  /** The share of the way to vertical pitch, or to a pole, that one piece may cover. */
  private static final double SHARE_OF_THE_WAY = 0.6;

  /** What that share leads to. */
  private static final double USUAL_SHRINKAGE = 0.2;

  private static final double LONGEST_CURVE_RAD = 0.8;

  /** Nearer to vertical than this, the rounding of whole poses alone would spoil a fit. */
  private static final double LEAST_COS_PITCH = 0.1;

  /** Nearer to a pole than this, the same is true of longitude and heading. */
  private static final double LEAST_FROM_AXIS_M = 10;

  private static final double LEAST_RADIUS_M = 6_300_000;

  // What a fit may leave of a smoothed offset, and the offsets too small to need following.
  private static final double OFFSET_SHARE_M = 3e-5;
  private static final double OFFSET_SHARE_RAD = 1e-6;
  private static final double NEGLIGIBLE_OFFSET = 0.3;

  // The smoother steps its offsets in floats. A piece ends before that rounding adds up to these.
  private static final double DRIFT_M = 2e-4;
  private static final double DRIFT_RAD = 4e-7;

  static final double FLOAT_ROUNDING = 6e-8;

  /** The longest span while an offset is being followed, in the spring's time constants. */
  private static final double LONGEST_DECAY = 10;

  private final boolean geodetic;
  private final double springPerSecond;

  Spans(boolean geodetic, double springPerSecond) {
    this.geodetic = geodetic;
    this.springPerSecond = springPerSecond;
  }

  /** In seconds, given the row's first sample. It is 0 where no piece will do. */
  double guess(Lookahead batch, Samples samples, int i, double frameS) {
    double speed = samples.mostSpeed(i) + LONGEST_S / 2 * batch.mostSpeedChange(i);
    double perSpan = Math.max(1 / LONGEST_S, speed * (1 / LONGEST_TRAVEL_M));
    double turnRate = batch.rotates() ? batch.turnRate(i) : 0;
    if (geodetic) {
      double fromAxisM = (LEAST_RADIUS_M + samples.position[2][i]) * cosLatitude(samples, i);
      if (!(fromAxisM > LEAST_FROM_AXIS_M)) {
        return 0;
      }
      // The level axes turn under a moving entity.
      turnRate += (speed + batch.offsetM(i) * springPerSecond) / fromAxisM;
    }
    if (springPerSecond > 0) {
      double offset = offset(batch, i);
      perSpan =
          Math.max(perSpan, offset < NEGLIGIBLE_OFFSET ? 0 : springPerSecond / decays(offset));
      double drift = Math.max(batch.offsetM(i) / DRIFT_M, batch.offsetRad(i) / DRIFT_RAD);
      perSpan = Math.max(perSpan, drift * FLOAT_ROUNDING / frameS);
      turnRate += batch.offsetRad(i) * springPerSecond;
    }
    if (turnRate > 0) {
      double cosPitch = Trig.cos(samples.angle[1][i]);
      if (cosPitch < LEAST_COS_PITCH) {
        return 0;
      }
      perSpan = Math.max(perSpan, turnRate / (SHARE_OF_THE_WAY * cosPitch));
    }
    return 1 / Math.max(perSpan, batch.turnRate(i) * (1 / LONGEST_CURVE_RAD));
  }

  /** About how fast the last terms of the row's series shrink, for {@link Quintic#error}. */
  double shrinkage(Lookahead batch, int i) {
    return springPerSecond > 0 && offset(batch, i) >= NEGLIGIBLE_OFFSET
        ? Math.max(USUAL_SHRINKAGE, springPerSecond * batch.spanS[i] / 20)
        : USUAL_SHRINKAGE;
  }

  /** The size of the row's smoothed offset, as a multiple of what a fit may leave. */
  private static double offset(Lookahead batch, int i) {
    return Math.max(batch.offsetM(i) / OFFSET_SHARE_M, batch.offsetRad(i) / OFFSET_SHARE_RAD);
  }

  static double cosLatitude(Samples samples, int i) {
    return Trig.cos(Math.toRadians(samples.position[0][i]));
  }

  /**
   * For how many time constants six terms can follow a decay of this size, to within 1. The seventh
   * term of its series over z of them is about 2 (z/4)⁶/720, less what has decayed meanwhile.
   */
  private static double decays(double size) {
    double undecayed = 4 * Math.cbrt(Math.sqrt(360 / size));
    return Math.min(LONGEST_DECAY, undecayed * (1 + undecayed / 10));
  }
}
