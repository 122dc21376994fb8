package dev.reckoner.metrics;

import java.util.Map;

/** One long for each figure of an enum. Only the world's thread touches them. */
@SuppressWarnings("EnumOrdinal") // An array by ordinal is what keeps counting free of allocation.
public final class FigureValues<F extends Enum<F> & Figure> {
  private final F[] figures;
  private final long[] values;

  public FigureValues(F[] figures) {
    this.figures = figures;
    values = new long[figures.length];
  }

  public void increment(F figure) {
    values[figure.ordinal()]++;
  }

  public void add(F figure, long amount) {
    values[figure.ordinal()] += amount;
  }

  public void set(F figure, long value) {
    values[figure.ordinal()] = value;
  }

  public long get(F figure) {
    return values[figure.ordinal()];
  }

  public void copyTo(Map<String, Object> status, String keyPrefix) {
    for (F figure : figures) {
      status.put(keyPrefix + figure.key(), get(figure));
    }
  }
}
