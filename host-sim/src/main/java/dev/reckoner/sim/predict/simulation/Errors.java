package dev.reckoner.sim.predict.simulation;

import dev.reckoner.sending.Deviation;
import java.util.DoubleSummaryStatistics;

/** Samples of how wrong a receiver's picture is. */
public final class Errors {
  public final DoubleSummaryStatistics distanceM = new DoubleSummaryStatistics();

  /** Magnitudes along the ECEF axes. */
  public final DoubleSummaryStatistics xM = new DoubleSummaryStatistics();

  public final DoubleSummaryStatistics yM = new DoubleSummaryStatistics();
  public final DoubleSummaryStatistics zM = new DoubleSummaryStatistics();
  public final DoubleSummaryStatistics orientationDegrees = new DoubleSummaryStatistics();

  long looks;
  long unseen;

  void add(Deviation deviation) {
    distanceM.accept(deviation.distanceM());
    xM.accept(Math.abs(deviation.offset.x));
    yM.accept(Math.abs(deviation.offset.y));
    zM.accept(Math.abs(deviation.offset.z));
    orientationDegrees.accept(Math.toDegrees(deviation.angleRadians()));
  }

  void add(Errors other) {
    distanceM.combine(other.distanceM);
    xM.combine(other.xM);
    yM.combine(other.yM);
    zM.combine(other.zM);
    orientationDegrees.combine(other.orientationDegrees);
    looks += other.looks;
    unseen += other.unseen;
  }

  /** How often the receiver had not heard of the entity, or had timed it out. */
  public double unseenPercent() {
    return 100.0 * unseen / looks;
  }
}
