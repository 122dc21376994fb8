package dev.reckoner.sim.predict.study;

import dev.reckoner.sending.Thresholds;
import dev.reckoner.sim.model.Bounds;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** Finds the algorithms and thresholds that keep within a position error with the fewest PDUs. */
record Recommendation(double errorM, Measure measure) {
  /** Which error is limited. */
  enum Measure {
    MAX,
    RMS
  }

  /** Neighbouring thresholds differ by this, and are then rounded to what a user would type. */
  private static final double RATIO = 0.96;

  private static final MathContext TWO_DIGITS = new MathContext(2);

  Recommendation {
    Bounds.check("--recommend", errorM, 0.001, 10_000);
  }

  /** The loosest threshold of each standard algorithm that can meet the limit, best first. */
  List<Study.Result> rank(Study base) {
    return Predictor.STANDARD.stream()
        .flatMap(predictor -> loosest(base, predictor).stream())
        .sorted(
            Comparator.comparingLong(Study.Result::pdus)
                .thenComparingLong(result -> Math.round(result.maxErrorDegrees())))
        .toList();
  }

  private Optional<Study.Result> loosest(Study base, Predictor predictor) {
    // The error rises with the threshold only on the whole, so halving could miss the best.
    double[] thresholdsM =
        DoubleStream.iterate(
                measure == Measure.MAX ? errorM : 5 * errorM, m -> m > errorM / 100, m -> m * RATIO)
            .map(m -> BigDecimal.valueOf(m).round(TWO_DIGITS).doubleValue())
            .distinct()
            .toArray();
    if (!meets(run(base, predictor, thresholdsM[thresholdsM.length - 1]))) {
      return Optional.empty();
    }
    return Arrays.stream(thresholdsM)
        .mapToObj(m -> run(base, predictor, m))
        .filter(this::meets)
        .findFirst();
  }

  private static Study.Result run(Study base, Predictor predictor, double thresholdM) {
    Thresholds given = base.thresholds();
    Thresholds tried =
        new Thresholds(
            thresholdM,
            given.metric(),
            0,
            Thresholds.MAX_POSITION_M,
            given.orientationDegrees(),
            given.heartbeatS());
    return new Study(base.route(), predictor, tried, base.stepS()).run();
  }

  private boolean meets(Study.Result result) {
    return (measure == Measure.MAX ? result.maxErrorM() : result.rmsErrorM()) <= errorM;
  }

  String describe() {
    return (measure == Measure.MAX ? "the largest" : "the RMS")
        + " error within "
        + Bounds.plain(errorM)
        + " m";
  }
}
