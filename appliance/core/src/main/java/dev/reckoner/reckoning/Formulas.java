package dev.reckoner.reckoning;

import static dev.reckoner.math.Fused.fma;

import dev.reckoner.math.Fused;

/**
 * The dead-reckoning formulas, for one axis. {@link Motion} applies them to one entity, and {@link
 * MotionBlock} to arrays.
 *
 * <p>In algorithms 6 to 9 the velocity u turns with the body, about the unit axis n. By Rodrigues'
 * formula it gains sin·(n × u), to the side, and versine·(n × (n × u)), inward. The four factors
 * below are the integrals of those gains, for the velocity and for the acceleration.
 */
final class Formulas {
  private Formulas() {}

  static double position(double start, double velocity, double acceleration, double t) {
    return fma(fma(0.5 * t, acceleration, velocity), t, start);
  }

  static double velocity(double start, double acceleration, double t) {
    return fma(t, acceleration, start);
  }

  static double sin(double sinHalf, double cosHalf) {
    return 2 * sinHalf * cosHalf;
  }

  static double versine(double sinHalf) {
    return 2 * sinHalf * sinHalf;
  }

  static double velocitySide(double versine, double secondsPerRadian) {
    return versine * secondsPerRadian;
  }

  static double velocityInward(double t, double sin, double secondsPerRadian) {
    return t - sin * secondsPerRadian;
  }

  static double accelerationSide(
      double t, double versine, double velocityInward, double secondsPerRadian) {
    return (t * versine - velocityInward) * secondsPerRadian;
  }

  static double accelerationInward(
      double t, double velocitySide, double velocityInward, double secondsPerRadian) {
    return fma(velocitySide, secondsPerRadian, t * (velocityInward - 0.5 * t));
  }

  /** Adds a turn's two gains, each a factor times a vector's component, to a sum. */
  static double plusTurn(
      double sum, double sideFactor, double side, double inwardFactor, double inward) {
    return fma(sideFactor, side, fma(inwardFactor, inward, sum));
  }

  /** One component of the attitude quaternion after a turn. */
  static float attitude(float start, float quarter, float cosHalf, float sinHalf) {
    return Fused.fmaf(start, cosHalf, quarter * sinHalf);
  }
}
