package dev.reckoner.runtime;

import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.Figure;
import dev.reckoner.metrics.FigureValues;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** How promptly frames start and how long they take, over the last whole second. */
public final class FrameTimes {
  /** What it reports. */
  public enum Timing implements Figure {
    FRAME_TIME_P50_US("Median time to make a frame and hand it to every host's socket"),
    FRAME_TIME_P99_US("Its 99th percentile"),
    FRAME_TIME_MAX_US("Its largest"),
    FRAME_LATENESS_P50_US("Median time from when a frame was due to when it started"),
    FRAME_LATENESS_P99_US("Its 99th percentile"),
    FRAME_LATENESS_MAX_US("Its largest"),
    LOOP_BUSY_PERCENT("The share of the time that the box's thread was running");

    private final Meaning meaning;

    Timing(String help) {
      meaning = new Meaning(Kind.GAUGE, help);
    }

    @Override
    public Meaning meaning() {
      return meaning;
    }
  }

  private static final long MAX_MICROS = 60_000_000;

  private final Histogram durations = new Histogram(MAX_MICROS, 2);
  private final Histogram lateness = new Histogram(MAX_MICROS, 2);
  private final FigureValues<Timing> lastSecond = new FigureValues<>(Timing.values());
  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private long secondStartNanos;
  private long secondStartCpuNanos;

  void record(long latenessNanos, long durationNanos) {
    lateness.recordValue(Math.min(latenessNanos / 1000, MAX_MICROS));
    durations.recordValue(Math.min(durationNanos / 1000, MAX_MICROS));
  }

  /** Call about once a second, on the box's thread. */
  void endSecond(long nowNanos) {
    summarise(
        durations, Timing.FRAME_TIME_P50_US, Timing.FRAME_TIME_P99_US, Timing.FRAME_TIME_MAX_US);
    summarise(
        lateness,
        Timing.FRAME_LATENESS_P50_US,
        Timing.FRAME_LATENESS_P99_US,
        Timing.FRAME_LATENESS_MAX_US);
    long cpuNanos = threads.getCurrentThreadCpuTime();
    lastSecond.set(
        Timing.LOOP_BUSY_PERCENT,
        Math.min(
            100,
            100
                * (cpuNanos - secondStartCpuNanos)
                / Math.max(Nanos.SECOND / 2, nowNanos - secondStartNanos)));
    secondStartCpuNanos = cpuNanos;
    secondStartNanos = nowNanos;
  }

  private void summarise(Histogram histogram, Timing median, Timing high, Timing largest) {
    lastSecond.set(median, histogram.getValueAtPercentile(50));
    lastSecond.set(high, histogram.getValueAtPercentile(99));
    lastSecond.set(largest, histogram.getMaxValue());
    histogram.reset();
  }

  void copyTo(Map<String, Object> status) {
    lastSecond.copyTo(status, "");
  }
}
