package dev.reckoner.sim.predict.study;

import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.sending.Deviation;
import dev.reckoner.sending.ReportEncoder;
import dev.reckoner.sending.Reporter;
import dev.reckoner.sending.Thresholds;
import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.model.Route;
import dev.reckoner.sim.predict.track.Track;
import dev.reckoner.sim.report.Numbers;
import java.util.List;

/** One entity on one route, reporting by one rule to a receiver with no delay. */
record Study(Route route, Predictor predictor, Thresholds thresholds, double stepS) {
  static final long MAX_STEPS = 20_000_000;

  /** Sees each step, before any report puts the deviation right. */
  interface Watcher {
    void step(long nanos, TrueState truth, Deviation deviation, Reporter.Due due);
  }

  /** The counts leave out the first PDU. The largest errors are those just before a report. */
  record Result(
      Study study,
      long thresholdPdus,
      long heartbeatPdus,
      double rmsErrorM,
      double maxErrorM,
      double rmsErrorDegrees,
      double maxErrorDegrees) {
    long pdus() {
      return thresholdPdus + heartbeatPdus;
    }

    double pdusPerSecond() {
      return pdus() / study.seconds();
    }
  }

  Study {
    Bounds.check("--step", stepS, 1e-6, 3600);
    double steps = Nanos.toSeconds(route.durationNanos()) / stepS;
    if (steps < 1 || steps > MAX_STEPS) {
      throw new BadInputException(
          "the path lasts "
              + Numbers.brief(Nanos.toSeconds(route.durationNanos()))
              + " s, which must be from 1 to "
              + MAX_STEPS
              + " steps of "
              + Bounds.plain(stepS)
              + " s; change --step"
              + (route instanceof Track
                  ? ", or --time-unit if the track's times were misread"
                  : ""));
    }
  }

  double seconds() {
    return Nanos.toSeconds(route.durationNanos());
  }

  /** How the route was read, if it is a recorded track. */
  List<String> notes() {
    return route instanceof Track track ? track.notes().notes() : List.of();
  }

  /** What was assumed or mended in a recorded track, and why its count may not be true. */
  List<String> cautions() {
    return route instanceof Track track ? track.notes().cautions(thresholds) : List.of();
  }

  long steps() {
    return route.durationNanos() / Nanos.ofSeconds(stepS);
  }

  Result run() {
    return run((nanos, truth, deviation, due) -> {});
  }

  Result run(Watcher watcher) {
    Reporter reporter = new Reporter(thresholds, 1);
    ReportEncoder encoder = new ReportEncoder();
    Deviation deviation = new Deviation();
    JerkTerm jerk = new JerkTerm();
    TrueState truth = route.at(0, new TrueState());
    reporter.sent(encoder.encode(truth, predictor.algorithm()), 0);
    jerk.reported(truth, 0);
    watcher.step(0, truth, deviation, Reporter.Due.FIRST);

    long thresholdPdus = 0;
    long heartbeatPdus = 0;
    double squaredM = 0;
    double squaredRadians = 0;
    double maxM = 0;
    double maxRadians = 0;
    long steps = steps();
    long stepNanos = Nanos.ofSeconds(stepS);
    for (long step = 1; step <= steps; step++) {
      long nanos = step * stepNanos;
      deviation.measure(reporter.belief(), nanos, route.at(nanos, truth));
      if (predictor.thirdOrder()) {
        jerk.addTo(deviation.offset, nanos);
      }
      Reporter.Due due = reporter.due(nanos, truth, deviation);
      watcher.step(nanos, truth, deviation, due);
      double errorM = deviation.distanceM();
      double errorRadians = deviation.angleRadians();
      maxM = Math.max(maxM, errorM);
      maxRadians = Math.max(maxRadians, errorRadians);
      // The trapezium rule: an error that a report ends stands for only the half step before it.
      double weight = due == Reporter.Due.NO ? 1 : 0.5;
      squaredM += weight * errorM * errorM;
      squaredRadians += weight * errorRadians * errorRadians;
      if (due != Reporter.Due.NO) {
        thresholdPdus += due == Reporter.Due.THRESHOLD ? 1 : 0;
        heartbeatPdus += due == Reporter.Due.HEARTBEAT ? 1 : 0;
        reporter.sent(encoder.encode(truth, predictor.algorithm()), nanos);
        jerk.reported(truth, nanos);
      }
    }
    return new Result(
        this,
        thresholdPdus,
        heartbeatPdus,
        Math.sqrt(squaredM / steps),
        maxM,
        Math.toDegrees(Math.sqrt(squaredRadians / steps)),
        Math.toDegrees(maxRadians));
  }
}
