package dev.reckoner.sim.predict.track;

import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.report.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Finds how coarsely a track's numbers were rounded, and takes the rounding out of its motion. */
final class Rounding {
  /** Scatter adds PDUs at thresholds up to about this many times its size. */
  static final double SCATTERS_IN_THRESHOLD = 8;

  /** Fewer rows than this were typed as waypoints, or are too few to tell rounding from motion. */
  private static final int LEAST_ROWS = 20;

  /** Millimetres are left alone, unless rows are so close that they look like this acceleration. */
  private static final double FINE_M = 0.0012;

  private static final double FINE_MPS2 = 0.005;

  /** In steps: half of one, and a little more so that a value on the edge stays inside. */
  private static final double RADIUS = 0.51;

  /** Nothing stops dead from this speed between two rows. */
  private static final double FAST_MPS = 25;

  private static final double METRES_PER_DEGREE = Math.toRadians(LocalFrame.SEMI_MAJOR_M);

  private final List<Fix> fixes;
  private final double[] seconds;
  private final double[][] axes = new double[3][];

  /** Metres in one of each axis's units, at the middle of the track. */
  private final double[] scales = {1, 1, 1};

  private final double[] steps = new double[3];

  /** How far a time may be off, where that is too little to be found and put right. */
  private double timeSlackS;

  private Rounding(List<Fix> fixes, boolean geodetic) {
    this.fixes = fixes;
    long zero = fixes.get(0).nanos();
    seconds = fixes.stream().mapToDouble(fix -> Nanos.toSeconds(fix.nanos() - zero)).toArray();
    Arrays.setAll(axes, axis -> fixes.stream().mapToDouble(fix -> fix.values()[axis]).toArray());
    if (geodetic) {
      scales[0] = METRES_PER_DEGREE;
      scales[1] = METRES_PER_DEGREE * Math.cos(Math.toRadians(axes[0][seconds.length / 2]));
      unwrap(axes[1]);
    }
  }

  /** Adds whole turns, so that 359, 1 becomes 359, 361. */
  private static void unwrap(double[] degrees) {
    for (int i = 1; i < degrees.length; i++) {
      degrees[i] += 360 * Math.rint((degrees[i - 1] - degrees[i]) / 360);
    }
  }

  /** {@code units} are those in which the file gives each value of a {@link Fix}. */
  static List<Fix> remove(List<Fix> fixes, List<TrackUnit> units, TrackNotes notes) {
    if (fixes.size() < LEAST_ROWS) {
      return fixes;
    }
    boolean geodetic = units.get(0).kind == TrackUnit.Kind.ANGLE;
    Rounding track = new Rounding(fixes, geodetic);
    track.findSteps(units);
    List<Fix> fresh = track.withoutStaleRows();
    if (fresh.size() < fixes.size() && fresh.size() >= LEAST_ROWS) {
      notes.count(fixes.size() - fresh.size(), "Rows left out for repeating a position at speed");
      track = new Rounding(fresh, geodetic);
      track.findSteps(units);
    }
    track.retime(notes);
    track.smooth(notes);
    for (int value = Fix.HEADING; value < Fix.VALUES; value++) {
      track.smoothAngle(value, units.get(value), notes);
    }
    notes.scatterM = track.scatterM();
    return track.result();
  }

  /** A tracker that has heard nothing new repeats the last position, and then leaps. */
  private List<Fix> withoutStaleRows() {
    List<Fix> fresh = new ArrayList<>(fixes.subList(0, 1));
    int last = 0;
    boolean wasFast = false;
    for (int next = 1; next < seconds.length; next++) {
      if (axes[0][next] != axes[0][last] || axes[1][next] != axes[1][last]) {
        // Rounding repeats positions too, but is followed by a single step and no leap.
        boolean isFast =
            distanceM(last, next) > FAST_MPS * (seconds[next] - seconds[last]) + 2 * groundStepM();
        fresh.addAll(fixes.subList(isFast && wasFast ? next : last + 1, next + 1));
        wasFast = isFast;
        last = next;
      }
    }
    fresh.addAll(fixes.subList(last + 1, seconds.length));
    return fresh;
  }

  private void findSteps(List<TrackUnit> units) {
    Arrays.setAll(steps, axis -> Steps.ofPosition(axes[axis], units.get(axis), axis));
    long steadyRows =
        IntStream.range(2, seconds.length)
            .filter(i -> isSteady(0, i) && isSteady(1, i) && distanceM(i - 1, i) > 0)
            .count();
    // Straight legs in round numbers were calculated, and lie on a coarse grid only by chance.
    if (steadyRows > 0.9 * (seconds.length - 2)) {
      steps[0] = 0;
      steps[1] = 0;
    }
  }

  private boolean isSteady(int axis, int i) {
    return Math.abs(axes[axis][i] - 2 * axes[axis][i - 1] + axes[axis][i - 2]) <= steps[axis] / 2;
  }

  /**
   * Where rows come at uneven times that were then rounded, an aircraft seems to surge and lag.
   * This moves each time, within its rounding, so that the distance flown grows smoothly.
   */
  private void retime(TrackNotes notes) {
    int size = seconds.length;
    double stepS = Steps.ofTime(seconds);
    if (stepS == 0
        || IntStream.range(2, size)
            .allMatch(
                i -> Math.abs(seconds[i] - 2 * seconds[i - 1] + seconds[i - 2]) < stepS / 2)) {
      return;
    }
    double[] flownM = new double[size];
    for (int i = 1; i < size; i++) {
      flownM[i] = flownM[i - 1] + distanceM(i - 1, i);
    }
    double[] speeds = new double[size];
    Arrays.setAll(speeds, i -> rate(flownM, i));
    double errorM = stepS / 2 * median(speeds.clone());
    // At 30 rows a second, times such as 0.033 and 0.067 add a little to the positions' rounding.
    if (errorM <= groundStepM() && stepS < 1 && 2 * stepS * size < seconds[size - 1]) {
      timeSlackS = stepS / 2;
      notes.roundingM = errorM;
      return;
    }
    double surgeM = quantile(misfits(i -> misfit(flownM, i)), 0.75);
    double swerveM = quantile(misfits(this::sidewaysMisfitM), 0.75);
    double slackM = groundStepM() / 2 + FINE_M;
    // Wrong times move a row along the path. Real motion and noise move it sideways too.
    if (surgeM < slackM || surgeM < 2 * swerveM || surgeM < 0.2 * errorM) {
      return;
    }
    double[] smoothM = flownM.clone();
    new Tube(seconds)
        .smooth(smoothM, Arrays.stream(speeds).map(mps -> RADIUS * stepS * mps + slackM).toArray());
    for (int i = 0; i < size; i++) {
      double shiftS = speeds[i] * stepS > slackM ? (flownM[i] - smoothM[i]) / speeds[i] : 0;
      seconds[i] += Math.max(-0.499 * stepS, Math.min(shiftS, 0.499 * stepS));
    }
    notes.roundingM = errorM;
    notes.note(
        "Times are rounded to %s s, or %s m of travel either way, and were evened out within that."
            .formatted(Numbers.brief(stepS), Numbers.brief(errorM)));
  }

  /** How fast the values change, over the five rows around one. */
  private double rate(double[] values, int row) {
    int from = Math.max(row - 2, 0);
    int to = Math.min(row + 2, values.length - 1);
    return Math.abs(values[to] - values[from]) / (seconds[to] - seconds[from]);
  }

  private void smooth(TrackNotes notes) {
    double[] stepsM =
        IntStream.range(0, 3).mapToDouble(axis -> steps[axis] * scales[axis]).toArray();
    double usualS =
        median(
            IntStream.range(1, seconds.length)
                .mapToDouble(i -> seconds[i] - seconds[i - 1])
                .toArray());
    double fineM = Math.min(FINE_M, FINE_MPS2 * usualS * usualS);
    if (Arrays.stream(stepsM).allMatch(stepM -> stepM <= fineM)) {
      return;
    }
    for (int axis = 0; axis < 3; axis++) {
      if (stepsM[axis] > fineM) {
        smoothWithin(steps[axis], axes[axis]);
      }
    }
    notes.roundingM += Math.sqrt(Arrays.stream(stepsM).map(m -> m * m).sum()) / 2;
    notes.note(
        "Positions are rounded to steps of %s, %s and %s m. The path is the smoothest within that rounding."
            .formatted(Arrays.stream(stepsM).mapToObj(Numbers::brief).toArray()));
    notes.note(
        "Where the turns are tight, a count at a threshold under %s m may be a quarter off."
            .formatted(Numbers.brief(2 * notes.roundingM)));
  }

  private void smoothAngle(int value, TrackUnit unit, TrackNotes notes) {
    double[] degrees = fixes.stream().mapToDouble(fix -> fix.values()[value]).toArray();
    double step = Steps.ofAngle(degrees, unit);
    if (step == 0) {
      return;
    }
    unwrap(degrees);
    smoothWithin(step, degrees);
    for (int i = 0; i < degrees.length; i++) {
      fixes.get(i).values()[value] = degrees[i];
    }
    notes.roundingDegrees = Math.hypot(notes.roundingDegrees, step / 2);
    notes.note(
        "The %s is rounded to steps of %s°, and was smoothed within that."
            .formatted(Headings.ATTITUDE.get(value - Fix.HEADING).label(), Numbers.brief(step)));
  }

  private void smoothWithin(double step, double[] values) {
    double[] radii = new double[values.length];
    Arrays.setAll(radii, i -> RADIUS * step + timeSlackS * rate(values, i));
    new Tube(seconds).smooth(values, radii);
  }

  private double scatterM() {
    return Math.sqrt(
        IntStream.range(0, 3)
            .mapToDouble(
                axis ->
                    Math.pow(quantile(misfits(i -> misfit(axes[axis], i)), 0.68) * scales[axis], 2))
            .sum());
  }

  /** The size of a misfit for each run of five rows, or for an even sample of very many. */
  private double[] misfits(IntToDoubleFunction ofRun) {
    int stride = seconds.length / 20_000 + 1;
    return IntStream.iterate(0, i -> i + 4 < seconds.length, i -> i + stride)
        .mapToDouble(ofRun)
        .map(Math::abs)
        .toArray();
  }

  /** How far five rows lie from the cubic that fits them best. */
  private double misfit(double[] values, int first) {
    double[] weights = Tube.difference(seconds, first, 4, 1);
    double sum = 0;
    double squares = 0;
    for (int j = 0; j < weights.length; j++) {
      sum += weights[j] * (values[first + j] - values[first]);
      squares += weights[j] * weights[j];
    }
    return sum / Math.sqrt(squares);
  }

  private double sidewaysMisfitM(int first) {
    double cross =
        misfit(axes[0], first) * (axes[1][first + 3] - axes[1][first + 1])
            - misfit(axes[1], first) * (axes[0][first + 3] - axes[0][first + 1]);
    return cross * scales[0] * scales[1] / (distanceM(first + 1, first + 3) + FINE_M);
  }

  private double groundStepM() {
    return Math.hypot(steps[0] * scales[0], steps[1] * scales[1]);
  }

  private double distanceM(int from, int to) {
    double first = (axes[0][to] - axes[0][from]) * scales[0];
    double second = (axes[1][to] - axes[1][from]) * scales[1];
    return Math.sqrt(first * first + second * second);
  }

  private List<Fix> result() {
    List<Fix> result = new ArrayList<>(seconds.length);
    for (int i = 0; i < seconds.length; i++) {
      double[] values = fixes.get(i).values();
      for (int axis = 0; axis < 3; axis++) {
        values[axis] = axes[axis][i];
      }
      result.add(new Fix(Nanos.ofSeconds(seconds[i]), values));
    }
    return result;
  }

  /** Sorts its argument. */
  static double median(double[] values) {
    return quantile(values, 0.5);
  }

  private static double quantile(double[] values, double share) {
    Arrays.sort(values);
    return values[(int) (share * values.length)];
  }
}
