package dev.reckoner.sim.hostmodel;

import dev.reckoner.math.Nanos;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Sums over time in fixed space: when a run outgrows the bins, each two become one. */
public final class Series {
  private static final int BINS = 256;

  /** The sum from {@code startS}, over {@code widthS}. */
  public record Bin(double startS, double widthS, double sum) {}

  private final double[] sums = new double[BINS];
  private long binNanos = Nanos.SECOND;

  void add(long nanos, double amount) {
    cover(nanos);
    sums[(int) (nanos / binNanos)] += amount;
  }

  private void cover(long nanos) {
    for (; nanos >= binNanos * BINS; binNanos *= 2) {
      for (int i = 0; i < BINS; i++) {
        sums[i] = i < BINS / 2 ? sums[2 * i] + sums[2 * i + 1] : 0;
      }
    }
  }

  public double total() {
    return Arrays.stream(sums).sum();
  }

  /** The bins up to this time. The last is left out if it is under half full. */
  public List<Bin> bins(long endNanos) {
    cover(endNanos);
    return IntStream.range(0, (int) Math.max(1, (endNanos + binNanos / 2) / binNanos))
        .mapToObj(
            i ->
                new Bin(
                    Nanos.toSeconds(i * binNanos),
                    Nanos.toSeconds(Math.min(binNanos, endNanos - i * binNanos)),
                    sums[i]))
        .toList();
  }
}
