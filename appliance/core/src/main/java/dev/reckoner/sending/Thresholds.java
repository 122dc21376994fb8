package dev.reckoner.sending;

import dev.reckoner.math.Vector;

/**
 * When a sender must report: how far its last report may stray, and how old it may get.
 *
 * @param positionM the distance allowed; with a speed scale, the least allowed
 * @param speedScaleS metres allowed for each metre a second of speed; 0 for a fixed threshold
 * @param mostPositionM the most that the speed scale may allow
 * @param orientationDegrees the turn allowed; 180 is no threshold at all
 */
public record Thresholds(
    double positionM,
    Metric metric,
    double speedScaleS,
    double mostPositionM,
    double orientationDegrees,
    double heartbeatS) {
  /** Whether the distance applies to the whole vector, or to each ECEF axis. */
  public enum Metric {
    VECTOR,
    COMPONENT
  }

  public static final double MAX_POSITION_M = 1e6;
  public static final double MAX_SPEED_SCALE_S = 1000;
  public static final double ANY_ORIENTATION = 180;
  public static final double MIN_HEARTBEAT_S = 0.001;
  public static final double MAX_HEARTBEAT_S = 1e6;

  /** The standard's defaults. */
  public static final Thresholds DEFAULT = of(1, 3, 5);

  /** A fixed threshold on the whole vector. */
  public static Thresholds of(double positionM, double orientationDegrees, double heartbeatS) {
    return new Thresholds(
        positionM, Metric.VECTOR, 0, MAX_POSITION_M, orientationDegrees, heartbeatS);
  }

  public boolean exceededBy(Deviation deviation, Vector velocity) {
    double allowedM =
        speedScaleS == 0
            ? positionM
            : Math.min(Math.max(speedScaleS * velocity.length(), positionM), mostPositionM);
    return (metric == Metric.COMPONENT ? deviation.largestAxisM() : deviation.distanceM())
            > allowedM
        || deviation.turnsMoreThan(Math.toRadians(orientationDegrees));
  }

  public boolean exceededByTurn(double radians) {
    return Math.toDegrees(radians) > orientationDegrees;
  }
}
