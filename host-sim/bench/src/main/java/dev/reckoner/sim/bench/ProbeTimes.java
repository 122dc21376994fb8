package dev.reckoner.sim.bench;

import dev.reckoner.math.Nanos;
import java.util.List;
import org.HdrHistogram.Histogram;

/**
 * Probes that are due on a fixed schedule, and how long each waited. The wait counts from when the
 * probe was due, so a stall shows in every probe that it held up and not just in the first.
 */
final class ProbeTimes {
  /** Not a multiple of the frame time, so that probes fall on every part of a frame. */
  static final long GAP_NANOS = 7_100_000;

  private static final double TARGET_MS = 2;

  private final long startNanos;
  private final int settling;
  private final int count;
  private final Histogram waitNanos = new Histogram(3);

  /** Probes are numbered from 1. Those that are due within the settling time are not measured. */
  ProbeTimes(long startNanos, double settleS, double seconds) {
    this.startNanos = startNanos;
    settling = (int) (Nanos.ofSeconds(settleS) / GAP_NANOS);
    count = settling + (int) (Nanos.ofSeconds(seconds) / GAP_NANOS);
  }

  int count() {
    return count;
  }

  long dueNanos(int number) {
    return startNanos + number * GAP_NANOS;
  }

  /** Whether an answer may still be waited for: until a second after the last probe. */
  boolean isOpen(long nowNanos) {
    return nowNanos - dueNanos(count) < Nanos.SECOND;
  }

  void answered(int number, long nowNanos) {
    if (number > settling) {
      waitNanos.recordValue(nowNanos - dueNanos(number));
    }
  }

  List<Row> rows(String work) {
    return List.of(
        Row.plain(work + ": median", "ms", waitNanos.getValueAtPercentile(50) / 1e6),
        Row.atMost(work + ": 99%", "ms", waitNanos.getValueAtPercentile(99) / 1e6, TARGET_MS),
        Row.plain(work + ": worst", "ms", waitNanos.getMaxValue() / 1e6),
        Row.atMost(
            work + ": never answered",
            "probes",
            (double) (count - settling - waitNanos.getTotalCount()),
            0));
  }
}
