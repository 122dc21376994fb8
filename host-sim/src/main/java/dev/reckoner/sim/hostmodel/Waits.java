package dev.reckoner.sim.hostmodel;

import dev.reckoner.math.Nanos;
import org.HdrHistogram.Histogram;

/** How long some PDUs took to reach a host. Each figure is NaN until one has. */
public final class Waits {
  private final Histogram nanos = new Histogram(3);
  private long worstNanos;

  void add(long waitNanos) {
    nanos.recordValue(Math.max(0, waitNanos));
    worstNanos = Math.max(worstNanos, waitNanos);
  }

  public void clear() {
    nanos.reset();
    worstNanos = 0;
  }

  public long count() {
    return nanos.getTotalCount();
  }

  public double medianMs() {
    return percentileMs(50);
  }

  public double percentileMs(double percentile) {
    return Math.min(maxMs(), (double) nanos.getValueAtPercentile(percentile) / Nanos.MILLISECOND);
  }

  public double maxMs() {
    return count() == 0 ? Double.NaN : (double) worstNanos / Nanos.MILLISECOND;
  }
}
