package dev.reckoner.sim.watch.monitor;

import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.Figure;
import dev.reckoner.runtime.FrameTimes;
import dev.reckoner.telemetry.BoxFigure;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The last ten minutes of the figures that the page draws for one box. */
final class Charts {
  static final int MAX_SAMPLES = 600;

  private static final List<Figure> DRAWN =
      List.of(
          CoreFigure.PDUS_PER_SECOND,
          CoreFigure.PDUS_PER_SECOND_PEAK,
          CoreFigure.PDUS_MALFORMED,
          CoreFigure.KERNEL_DROPS,
          CoreFigure.FRAMES_LATE,
          CoreFigure.ENTITIES_TIMED_OUT,
          FrameTimes.Timing.FRAME_TIME_P99_US,
          FrameTimes.Timing.FRAME_LATENESS_P99_US,
          FrameTimes.Timing.LOOP_BUSY_PERCENT,
          BoxFigure.CPU_PERCENT);

  private static final class Sample {
    final long atNanos;
    final double[] values = new double[DRAWN.size()];

    Sample(long atNanos) {
      this.atNanos = atNanos;
    }
  }

  private final ArrayDeque<Sample> samples = new ArrayDeque<>();

  /** A total is drawn as its rise in each second. */
  void add(Reading before, Reading now, long nowNanos) {
    double seconds = now.number(BoxFigure.UPTIME_S) - before.number(BoxFigure.UPTIME_S);
    Sample sample = new Sample(nowNanos);
    double[] values = sample.values;
    for (int i = 0; i < values.length; i++) {
      Figure figure = DRAWN.get(i);
      if (figure.kind() != Figure.Kind.TOTAL) {
        values[i] = now.number(figure);
      } else if (!before.box().isEmpty()) {
        // A restart takes the totals back.
        values[i] = Math.max(0, now.number(figure) - before.number(figure)) / Math.max(1, seconds);
      }
    }
    if (samples.size() == MAX_SAMPLES) {
      samples.remove();
    }
    samples.add(sample);
  }

  /** A column for each figure, and one named "seconds" that counts up to 0 at {@code nowNanos}. */
  Map<String, double[]> columns(long nowNanos) {
    Map<String, double[]> columns = new LinkedHashMap<>();
    columns.put(
        "seconds",
        samples.stream()
            .mapToDouble(sample -> Nanos.toSeconds(sample.atNanos - nowNanos))
            .toArray());
    for (int i = 0; i < DRAWN.size(); i++) {
      int index = i;
      columns.put(
          DRAWN.get(i).key(),
          samples.stream().mapToDouble(sample -> sample.values[index]).toArray());
    }
    return columns;
  }
}
