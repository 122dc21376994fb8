package dev.reckoner.interest;

import java.util.List;

/**
 * Which Signal PDUs one host wants.
 *
 * @param bands the frequencies that it wants; with none, and no following, it wants all
 * @param rangeM the range from ownship to the transmitter, or infinity
 * @param followsOwn whether it wants what its own radios are tuned to
 */
public record RadioSettings(List<Band> bands, double rangeM, boolean followsOwn) {
  public static final RadioSettings EVERYTHING =
      new RadioSettings(List.of(), Double.POSITIVE_INFINITY, false);

  /** The frequencies from one to another, with both ends. */
  public record Band(long lowHz, long highHz) {
    public static Band ofMhz(double lowMhz, double highMhz) {
      return new Band(Math.round(lowMhz * 1e6), Math.round(highMhz * 1e6));
    }
  }

  boolean limitsFrequency() {
    return followsOwn || !bands.isEmpty();
  }

  boolean limitsRange() {
    return rangeM < Double.POSITIVE_INFINITY;
  }
}
