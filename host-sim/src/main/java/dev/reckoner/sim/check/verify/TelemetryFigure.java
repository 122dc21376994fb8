package dev.reckoner.sim.check.verify;

import static java.util.Objects.requireNonNull;

import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.Figure;
import dev.reckoner.record.RecordFigure;
import dev.reckoner.runtime.FrameTimes;
import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.report.Numbers;
import dev.reckoner.telemetry.BoxFigure;
import dev.reckoner.telemetry.FigureGroup;
import java.util.function.Supplier;

/** Expects the highest value that a figure has in telemetry to lie in a range. */
record TelemetryFigure(String key, double least, double most) implements Expectation {
  @Override
  public String host() {
    return THE_BOX;
  }

  @Override
  public Supplier<Judgement> watch(Trial trial) {
    return () -> judge(trial.telemetry(), trial.isLive());
  }

  private Judgement judge(TelemetryLog log, boolean live) {
    String expected =
        key
            + (Double.isFinite(least) ? " >= " + Bounds.plain(least) : "")
            + (Double.isFinite(least) && Double.isFinite(most) ? " and" : "")
            + (Double.isFinite(most) ? " <= " + Bounds.plain(most) : "");
    if (log.messages() == 0) {
      return Judgement.untested(THE_BOX, expected, log.whySilent());
    }
    if (!live && needsRealBox()) {
      return new Judgement(
          THE_BOX, expected, Judgement.Result.SKIP, Double.NaN, "only a real box has this figure");
    }
    double value = log.highest(key);
    return Double.isNaN(value)
        ? Judgement.untested(THE_BOX, expected, "no message had this figure")
        : Judgement.of(
            THE_BOX, expected, value >= least && value <= most, value, Numbers.brief(value));
  }

  /** Virtual time has no processor and no kernel, so passing on these would mean nothing. */
  private boolean needsRealBox() {
    Figure figure = requireNonNull(FigureGroup.parse(key)).figure();
    return figure instanceof BoxFigure
        || figure instanceof RecordFigure
        || figure instanceof FrameTimes.Timing
        || figure == CoreFigure.KERNEL_DROPS
        || figure == CoreFigure.FRAMES_LATE;
  }
}
