package dev.reckoner.sim.hostmodel;

import org.HdrHistogram.Histogram;

/**
 * How far a host's entities were from where their senders next reported them. Each figure is NaN
 * until there is a report to measure it by.
 */
public final class Accuracy {
  private static final double UNITS_PER_M = 10_000;
  private static final double MOST_M = 1e12;

  private final Histogram errors = new Histogram(3);
  private final Series reports = new Series();
  private final Series held = new Series();
  private final Series errorSumM = new Series();
  private double maxM;

  /** {@code errorM} is NaN if the host lacked the entity. */
  void add(long nanos, double errorM) {
    reports.add(nanos, 1);
    if (!Double.isNaN(errorM)) {
      held.add(nanos, 1);
      errorSumM.add(nanos, errorM);
      errors.recordValue(Math.round(Math.min(errorM, MOST_M) * UNITS_PER_M));
      maxM = Math.max(maxM, errorM);
    }
  }

  public Series reports() {
    return reports;
  }

  /** The reports of entities that the host had. */
  public Series held() {
    return held;
  }

  public Series errorSumM() {
    return errorSumM;
  }

  public double heldPercent() {
    return 100 * held.total() / reports.total();
  }

  public double meanM() {
    return errorSumM.total() / held.total();
  }

  public double percentileM(double percentile) {
    return Math.min(maxM(), errors.getValueAtPercentile(percentile) / UNITS_PER_M);
  }

  public double maxM() {
    return errors.getTotalCount() == 0 ? Double.NaN : maxM;
  }
}
