package dev.reckoner.sim.predict.study;

import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.Deviation;
import dev.reckoner.sending.Reporter;
import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.report.HtmlReport;
import dev.reckoner.sim.report.Numbers;
import dev.reckoner.sim.report.Plot;
import java.util.ArrayList;
import java.util.List;

/** Draws one study: the true and reckoned paths from above, and the error through time. */
final class PathPlots implements Study.Watcher {
  /** About the most points drawn of each series; a longer run is drawn as far as this reaches. */
  private static final int MOST_POINTS = 20_000;

  private record Point(double seconds, double eastM, double northM, double errorM) {}

  private final LocalFrame start;
  private final long strideNanos;
  private final List<Point> truePath = new ArrayList<>();
  private final List<Point> reckonedPath = new ArrayList<>();
  private final List<Point> thresholdPdus = new ArrayList<>();
  private final List<Point> heartbeatPdus = new ArrayList<>();
  private double drawnUntilS;
  private boolean cut;

  private PathPlots(Study study) {
    Vector first = study.route().at(0, new TrueState()).position;
    start = new LocalFrame().setEcef(first.x, first.y, first.z);
    strideNanos = Nanos.ofSeconds(study.stepS()) * (study.steps() / MOST_POINTS + 1);
  }

  static void add(Study study, HtmlReport page) {
    PathPlots run = new PathPlots(study);
    study.run(run);
    page.paragraph(
        "Drag over a plot to zoom in, and double-click to zoom out."
            + (run.cut
                ? " Only the first " + Numbers.brief(run.drawnUntilS) + " s are drawn."
                : ""));
    page.plot(
        new Plot("From above", "East of the start, m", "North of the start, m")
            .asMap()
            .line("True path", run.truePath, Point::eastM, Point::northM)
            .add("Reckoned path", Plot.Style.DASHED, run.reckonedPath, Point::eastM, Point::northM)
            .add("Threshold PDU", Plot.Style.DOTS, run.thresholdPdus, Point::eastM, Point::northM)
            .add(
                "Heartbeat PDU",
                Plot.Style.SQUARES,
                run.heartbeatPdus,
                Point::eastM,
                Point::northM));
    page.plot(
        new Plot("Position error", "Time, s", "m")
            .line("Error", run.reckonedPath, Point::seconds, Point::errorM)
            .add("Threshold PDU", Plot.Style.DOTS, run.thresholdPdus, Point::seconds, Point::errorM)
            .add(
                "Heartbeat PDU",
                Plot.Style.SQUARES,
                run.heartbeatPdus,
                Point::seconds,
                Point::errorM));
  }

  @Override
  public void step(long nanos, TrueState truth, Deviation deviation, Reporter.Due due) {
    cut |= thresholdPdus.size() + heartbeatPdus.size() >= MOST_POINTS;
    if (cut || (due == Reporter.Due.NO && nanos % strideNanos != 0)) {
      return;
    }
    drawnUntilS = Nanos.toSeconds(nanos);
    Vector p = truth.position;
    Vector off = deviation.offset;
    Point actual = point(drawnUntilS, p.x, p.y, p.z, deviation.distanceM());
    truePath.add(actual);
    reckonedPath.add(point(drawnUntilS, p.x + off.x, p.y + off.y, p.z + off.z, actual.errorM));
    if (due == Reporter.Due.THRESHOLD || due == Reporter.Due.HEARTBEAT) {
      (due == Reporter.Due.THRESHOLD ? thresholdPdus : heartbeatPdus).add(actual);
      // The jump back to the truth, a moment later so that the chart keeps both points.
      reckonedPath.add(new Point(drawnUntilS + 1e-7, actual.eastM, actual.northM, 0));
    }
  }

  private Point point(double seconds, double x, double y, double z, double errorM) {
    Vector local =
        start.toEastNorthUp(
            new Vector().set(x - start.origin.x, y - start.origin.y, z - start.origin.z));
    return new Point(seconds, local.x, local.y, errorM);
  }
}
