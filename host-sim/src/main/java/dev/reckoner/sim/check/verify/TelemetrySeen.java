package dev.reckoner.sim.check.verify;

import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.report.Numbers;
import java.util.function.Supplier;

/** Expects telemetry throughout the run, with no longer gap than this. */
record TelemetrySeen(long maxGapNanos) implements Expectation {
  @Override
  public String host() {
    return THE_BOX;
  }

  @Override
  public Supplier<Judgement> watch(Trial trial) {
    return () -> {
      TelemetryLog log = trial.telemetry();
      String expected = "telemetry every " + Bounds.plain(maxGapNanos / 1e9) + " s";
      if (log.messages() == 0) {
        return Judgement.untested(THE_BOX, expected, log.whySilent());
      }
      long gapNanos = log.longestGapNanos(trial.nowNanos());
      return Judgement.of(
          THE_BOX,
          expected,
          gapNanos <= maxGapNanos,
          gapNanos / 1e9,
          log.messages() + " messages, at most " + Numbers.brief(gapNanos / 1e9) + " s apart");
    };
  }
}
