package dev.reckoner.sim.watch.monitor;

import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.Figure;
import dev.reckoner.runtime.FrameTimes;
import dev.reckoner.telemetry.BoxFigure;
import java.util.List;
import java.util.Map;

/**
 * The figures that the page draws for one box, over one span of time.
 *
 * @param columns one for each figure, and one named "seconds" that counts up to 0 at the present
 */
record Charts(long spanS, long stepS, Map<String, List<Double>> columns) {
  /** Each span is kept apart, with one point for each step. */
  enum Span {
    TEN_MINUTES(600, 1),
    HOUR(3600, 10),
    DAY(86_400, 120),
    WEEK(HistoryStore.KEPT_S, 900);

    final long seconds;
    final long stepS;

    Span(long seconds, long stepS) {
      this.seconds = seconds;
      this.stepS = stepS;
    }

    /** The number of the step that holds this time. */
    long slot(double time) {
      return (long) (time / stepS);
    }

    /** The shortest that is so long, or else the longest. */
    static Span covering(long seconds) {
      for (Span span : values()) {
        if (span.seconds >= seconds) {
          return span;
        }
      }
      return WEEK;
    }
  }

  /** A point has the mean of this figure over its step. Of the others it has the worst second. */
  static final Figure AVERAGED = CoreFigure.PDUS_PER_SECOND;

  /** The history has a column for each, so a change here is a change of its format. */
  static final List<Figure> DRAWN =
      List.of(
          AVERAGED,
          CoreFigure.PDUS_PER_SECOND_PEAK,
          CoreFigure.PDUS_MALFORMED,
          CoreFigure.KERNEL_DROPS,
          CoreFigure.FRAMES_LATE,
          CoreFigure.ENTITIES_TIMED_OUT,
          FrameTimes.Timing.FRAME_TIME_P99_US,
          FrameTimes.Timing.FRAME_LATENESS_P99_US,
          FrameTimes.Timing.LOOP_BUSY_PERCENT,
          BoxFigure.CPU_PERCENT);

  /** A value for each figure. A total is drawn as its rise in each second. */
  static double[] sample(Reading before, Reading now) {
    double seconds = now.number(BoxFigure.UPTIME_S) - before.number(BoxFigure.UPTIME_S);
    double[] values = new double[DRAWN.size()];
    for (int i = 0; i < values.length; i++) {
      Figure figure = DRAWN.get(i);
      if (figure.kind() != Figure.Kind.TOTAL) {
        values[i] = now.number(figure);
      } else if (!before.box().isEmpty()) {
        values[i] = Math.max(0, now.number(figure) - before.number(figure)) / Math.max(1, seconds);
      }
    }
    return values;
  }
}
