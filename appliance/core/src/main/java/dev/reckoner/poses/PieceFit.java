package dev.reckoner.poses;

import static dev.reckoner.frame.FrameFormat.PIECE_FACTORS;
import static dev.reckoner.frame.FrameFormat.PIECE_POSITION;
import static dev.reckoner.frame.FrameFormat.TERM_BYTES;
import static dev.reckoner.poses.Quintic.FEW_TERMS;
import static dev.reckoner.poses.Quintic.TERMS;

import dev.reckoner.frame.FrameFormat;
import dev.reckoner.math.Trig;
import dev.reckoner.reckoning.Lookahead;

/**
 * One entity's piece: fitted to its samples with the fewest terms that will do, and then written.
 */
final class PieceFit {
  // What a fit may stray by. The rest of 1 mm, 0.02 m/s and 4e-6 rad is left for rounding.
  private static final double POSITION_M = 6e-4;
  private static final double VELOCITY_M_PER_S = 0.016;
  private static final double ANGLE_RAD = 3e-6;

  /** Whole poses' own rounding, which grows as the pitch nears vertical. */
  private static final double ANGLE_NOISE_RAD = 2.5e-7;

  private static final double GEODETIC_ANGLE_NOISE_RAD = 3.5e-7;

  private static final double MOST_RADIUS_M = 6_400_000;

  private final Samples samples;
  private final boolean geodetic;
  private final Quintic[] position = quintics();
  private final Quintic[] velocity = quintics();
  private final Quintic[] angle = quintics();
  private int positionTerms;
  private int velocityTerms;
  private int angleTerms;
  private double shrinkage;

  /** How many times too far the fit strays; it will do if this is at most 1. */
  private double excess;

  PieceFit(Samples samples, boolean geodetic) {
    this.samples = samples;
    this.geodetic = geodetic;
  }

  private static Quintic[] quintics() {
    return new Quintic[] {new Quintic(), new Quintic(), new Quintic()};
  }

  /** Starts a piece whose path is a parabola, and whose attitude is fixed. */
  void begin(double termShrinkage) {
    shrinkage = termShrinkage;
    positionTerms = FEW_TERMS;
    velocityTerms = 0;
    angleTerms = 1;
    excess = 0;
  }

  double excess() {
    return excess;
  }

  int shape() {
    return Records.shapeOfPieces(positionTerms, velocityTerms, angleTerms);
  }

  int bytes() {
    return FrameFormat.pieceBytes(positionTerms + velocityTerms + angleTerms);
  }

  /** The offset is what smoothing has yet to take up. */
  void fitPath(int i, double spanS, double offsetM) {
    for (int axis = 0; axis < 3; axis++) {
      samples.fitPosition(axis, i, geodetic && axis == 1 ? 360 : 0, position[axis]);
    }
    if (geodetic) {
      fitGeodeticPath(i);
      return;
    }
    // The host takes the velocity from the slope.
    double error = error(position, 1, 1);
    double errorOfFew = errorOfFew(position, 1, 1);
    double slopeLimit =
        Math.max(
            0, VELOCITY_M_PER_S * spanS - Quintic.SLOPE_NOISE * Spans.FLOAT_ROUNDING * offsetM);
    double positionExcess = Quintic.FAVOURED_ERROR * error / POSITION_M;
    double slopeExcess = Quintic.SLOPE_ERROR * error / slopeLimit;
    excess = Math.max(positionExcess, slopeExcess);
    boolean fewDo =
        positionExcess + errorOfFew / POSITION_M <= 1
            && 3 * slopeExcess + Quintic.SLOPE_ERROR_OF_FEW * errorOfFew / slopeLimit <= 1;
    positionTerms = fewDo ? FEW_TERMS : TERMS;
    for (Quintic coordinate : position) {
      coordinate.favourSlope();
    }
  }

  private void fitGeodeticPath(int i) {
    double northM = Math.toRadians(MOST_RADIUS_M + Math.abs(samples.position[2][i]));
    // A span ends before the entity is half as far again from the earth's axis.
    double eastM = northM * Math.min(1, 1.5 * Spans.cosLatitude(samples, i));
    double error = error(position, northM, eastM);
    positionTerms = error + errorOfFew(position, northM, eastM) <= POSITION_M ? FEW_TERMS : TERMS;
    for (int axis = 0; axis < 3; axis++) {
      samples.fitVelocity(axis, i, velocity[axis]);
    }
    double speedError = error(velocity, 1, 1);
    velocityTerms = speedError + errorOfFew(velocity, 1, 1) <= VELOCITY_M_PER_S ? FEW_TERMS : TERMS;
    excess = Math.max(error / POSITION_M, speedError / VELOCITY_M_PER_S);
  }

  void fitAttitude(int i) {
    samples.fitAngle(0, i, angle[0]);
    samples.fitAngle(1, i, angle[1]);
    samples.fitAngle(2, i, angle[2]);
    double ofOne = angle[0].errorOfOne() + angle[1].errorOfOne() + angle[2].errorOfOne();
    double error =
        angle[0].error(shrinkage) + angle[1].error(shrinkage) + angle[2].error(shrinkage);
    if (ofOne + error == 0) {
      return;
    }
    double limit =
        Math.max(
            0,
            ANGLE_RAD
                - (geodetic ? GEODETIC_ANGLE_NOISE_RAD : ANGLE_NOISE_RAD)
                    / Math.abs(Trig.cos(samples.steepestPitch(i))));
    double ofFew = angle[0].errorOfFew() + angle[1].errorOfFew() + angle[2].errorOfFew();
    double ofFour = angle[0].errorOfFour() + angle[1].errorOfFour() + angle[2].errorOfFour();
    double ofFive = angle[0].errorOfFive() + angle[1].errorOfFive() + angle[2].errorOfFive();
    double spare = limit - error;
    angleTerms =
        ofOne <= spare
            ? 1
            : FEW_TERMS
                + (ofFew > spare ? 1 : 0)
                + (ofFour > spare ? 1 : 0)
                + (ofFive > spare ? 1 : 0);
    excess = Math.max(excess, error / limit);
  }

  private double error(Quintic[] fit, double xScale, double yScale) {
    return length(
        xScale * fit[0].error(shrinkage),
        yScale * fit[1].error(shrinkage),
        fit[2].error(shrinkage));
  }

  private static double errorOfFew(Quintic[] fit, double xScale, double yScale) {
    return length(xScale * fit[0].errorOfFew(), yScale * fit[1].errorOfFew(), fit[2].errorOfFew());
  }

  private static double length(double x, double y, double z) {
    return Math.sqrt(x * x + y * y + z * z);
  }

  /** Writes the fitted path to the record at this offset. */
  void writePath(double perSpan, Records out, int at) {
    int velocityAt = at + FrameFormat.pieceBytes(positionTerms);
    for (int axis = 0; axis < 3; axis++) {
      int factorsAt = at + PIECE_FACTORS + axis * Float.BYTES;
      out.putDouble(
          at + PIECE_POSITION + axis * Double.BYTES,
          position[axis].write(positionTerms, perSpan, out, factorsAt));
      if (velocityTerms > 0) {
        write(velocity[axis], velocityTerms, perSpan, out, velocityAt + axis * Float.BYTES);
      }
    }
  }

  /** Writes the path of a row that is a parabola in the port's axes, and needs no fit. */
  void writeParabola(Lookahead batch, int i, Records out, int at) {
    for (int axis = 0; axis < 3; axis++) {
      int factorsAt = at + PIECE_FACTORS + axis * Float.BYTES;
      out.putDouble(at + PIECE_POSITION + axis * Double.BYTES, samples.position[axis][i]);
      out.putFloat(factorsAt, samples.velocity[axis][i]);
      out.putFloat(factorsAt + TERM_BYTES, 0.5 * batch.acceleration(axis, i));
    }
  }

  void writeAttitude(int i, double perSpan, Records out, int at) {
    int angleAt = at + FrameFormat.pieceBytes(positionTerms + velocityTerms);
    for (int axis = 0; axis < 3; axis++) {
      if (angleTerms == 1) {
        out.putFloat(angleAt + axis * Float.BYTES, samples.angle[axis][i]);
      } else {
        write(angle[axis], angleTerms, perSpan, out, angleAt + axis * Float.BYTES);
      }
    }
  }

  private static void write(Quintic fit, int terms, double perSpan, Records out, int at) {
    out.putFloat(at, fit.write(terms, perSpan, out, at + TERM_BYTES));
  }

  /** Makes this a finished pose, with or without its velocity. */
  void finishPose(boolean moves) {
    positionTerms = angleTerms = 1;
    velocityTerms = moves ? 1 : 0;
  }

  /** Writes the path of a finished pose, which is the row's first sample. */
  void writePoint(int i, Records out, int at) {
    for (int axis = 0; axis < 3; axis++) {
      out.putDouble(at + PIECE_POSITION + axis * Double.BYTES, samples.position[axis][i]);
      if (velocityTerms > 0) {
        out.putFloat(at + PIECE_FACTORS + axis * Float.BYTES, samples.velocity[axis][i]);
      }
    }
  }
}
