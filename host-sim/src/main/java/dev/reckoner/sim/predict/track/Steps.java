package dev.reckoner.sim.predict.track;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Finds the step to which a column was rounded, or 0 if it was not or never changes. */
final class Steps {
  private Steps() {}

  static double ofPosition(double[] values, TrackUnit unit, int axis) {
    return largest(values, candidates(unit, axis));
  }

  static double ofTime(double[] seconds) {
    return largest(seconds, decimals(1).limit(4));
  }

  /** Nobody rounds to whole radians, and whole tens of degrees were typed. */
  static double ofAngle(double[] degrees, TrackUnit unit) {
    return largest(degrees, decimals(unit.size).filter(step -> step <= 1 && step > 1e-3));
  }

  /** Decimals of the unit; also minutes and seconds of arc, and ADS-B's steps of height. */
  private static DoubleStream candidates(TrackUnit unit, int axis) {
    if (unit == TrackUnit.DEGREES) {
      return DoubleStream.of(1e-2, 1e-2 / 60, 1.0 / 3600).flatMap(Steps::decimals);
    }
    double foot = TrackUnit.FEET.size;
    return DoubleStream.concat(
        decimals(unit.size),
        axis == Fix.HEIGHT ? DoubleStream.of(100 * foot, 25 * foot, foot) : DoubleStream.empty());
  }

  private static DoubleStream decimals(double largest) {
    return IntStream.range(0, 8).mapToDouble(decimals -> largest / Math.pow(10, decimals));
  }

  /** The largest step of which nearly every value is a multiple, or 0. A filled blank is not. */
  private static double largest(double[] values, DoubleStream candidates) {
    int[] changes =
        IntStream.range(1, values.length).filter(i -> values[i] != values[i - 1]).toArray();
    int stride = changes.length / 2000 + 1;
    double[] sample =
        IntStream.range(0, changes.length / stride)
            .mapToDouble(i -> values[changes[i * stride]])
            .toArray();
    return candidates
        .filter(
            step ->
                Arrays.stream(sample)
                        .filter(v -> Math.abs(v / step - Math.rint(v / step)) < 2e-3)
                        .count()
                    > 0.95 * sample.length)
        .max()
        .orElse(0);
  }
}
