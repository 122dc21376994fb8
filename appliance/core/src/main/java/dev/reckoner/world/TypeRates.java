package dev.reckoner.world;

import java.util.ArrayList;
import java.util.List;

/** Counts whole PDUs by type, whatever their exercise and origin. */
public final class TypeRates {
  private static final int TYPES = 256;

  /** One type's PDUs since the start, and in about the last second. */
  public record Rate(int type, long pdus, long perSecond) {}

  private final long[] pdus = new long[TYPES];
  private final long[] pdusAtLastSecond = new long[TYPES];
  private final long[] perSecond = new long[TYPES];

  TypeRates() {}

  public void count(int type) {
    pdus[type]++;
  }

  void age(double seconds) {
    for (int type = 0; type < TYPES; type++) {
      perSecond[type] = Math.round((pdus[type] - pdusAtLastSecond[type]) / seconds);
      pdusAtLastSecond[type] = pdus[type];
    }
  }

  /** Each type that has been heard, in the order of their numbers. */
  public List<Rate> rates() {
    List<Rate> rates = new ArrayList<>();
    for (int type = 0; type < TYPES; type++) {
      if (pdus[type] > 0) {
        rates.add(new Rate(type, pdus[type], perSecond[type]));
      }
    }
    return rates;
  }
}
