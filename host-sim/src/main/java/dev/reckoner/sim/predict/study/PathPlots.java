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
import java.util.function.ToDoubleFunction;

/** Draws one study: the true and reckoned paths from above, and the error through time. */
final class PathPlots implements Study.Watcher {
  /** About the most points that a run has in each series. */
  private static final int MOST_POINTS = 20_000;

  /** The runs of a page share this many points, which keeps its file to some megabytes. */
  private static final int POINTS_ON_A_PAGE = 150_000;

  private static final int LEAST_POINTS = 40;

  /** With fewer points than this for each PDU, the error's curve is lost. */
  private static final int POINTS_FOR_A_PDU = 4;

  /** A run with more PDUs than this also has its start drawn closely. */
  private static final int MOST_PDUS_READABLE = 40;

  private static final int PDUS_IN_CLOSE_UP = 10;

  private record Point(double seconds, double eastM, double northM, double errorM) {}

  private final LocalFrame start;
  private final long mostPdus;
  private final long truthStrideNanos;
  private final long errorStrideNanos;
  private final List<Point> truePath = new ArrayList<>();
  private final List<Point> reckonedPath = new ArrayList<>();
  private final List<Point> thresholdPdus = new ArrayList<>();
  private final List<Point> heartbeatPdus = new ArrayList<>();
  private double drawnUntilS;
  private double closeUpUntilS;

  private PathPlots(Study.Result result, int points) {
    Study study = result.study();
    Vector first = study.route().at(0, new TrueState()).position;
    start = new LocalFrame().setEcef(first.x, first.y, first.z);
    mostPdus =
        result.pdus() > points / POINTS_FOR_A_PDU ? points / POINTS_FOR_A_PDU : Long.MAX_VALUE;
    double shareDrawn = Math.min(1, (double) mostPdus / result.pdus());
    long stepNanos = Nanos.ofSeconds(study.stepS());
    truthStrideNanos = stepNanos * (study.steps() / points + 1);
    errorStrideNanos = stepNanos * ((long) (shareDrawn * study.steps()) / points + 1);
  }

  /** Runs the study again to draw it, in as much detail as one of this many runs can have. */
  static void add(Study.Result result, int runsOnPage, HtmlReport page) {
    PathPlots run =
        new PathPlots(
            result, Math.max(LEAST_POINTS, Math.min(MOST_POINTS, POINTS_ON_A_PAGE / runsOnPage)));
    result.study().run(run);
    if (run.isFull()) {
      page.caveat(
          "The reckoned path is drawn for the first "
              + run.mostPdus
              + " of "
              + result.pdus()
              + " PDUs, which is "
              + Numbers.brief(run.drawnUntilS)
              + " s."
              + (runsOnPage > 1 ? " A study of fewer runs may draw more." : ""));
    }
    Plot map =
        new Plot("From above", "East of the start, m", "North of the start, m")
            .asMap()
            .add("True path", Plot.Style.BAND, run.truePath, Point::eastM, Point::northM);
    page.plot(run.draw(map, run.drawnUntilS, Point::eastM, Point::northM));
    if (run.pdus() > MOST_PDUS_READABLE) {
      page.plot(
          run.errors(
              "Position error over the first " + PDUS_IN_CLOSE_UP + " PDUs", run.closeUpUntilS));
    }
    page.plot(run.errors("Position error", run.drawnUntilS));
  }

  private Plot errors(String title, double untilS) {
    return draw(new Plot(title, "Time, s", "m"), untilS, Point::seconds, Point::errorM);
  }

  private Plot draw(
      Plot plot, double untilS, ToDoubleFunction<Point> x, ToDoubleFunction<Point> y) {
    return plot.add("Reckoned path", Plot.Style.TRACE, until(untilS, reckonedPath), x, y)
        .add("Threshold PDU", Plot.Style.MARKS, until(untilS, thresholdPdus), x, y)
        .add("Heartbeat PDU", Plot.Style.MARKS, until(untilS, heartbeatPdus), x, y);
  }

  private static List<Point> until(double seconds, List<Point> points) {
    return points.stream().takeWhile(point -> point.seconds <= seconds).toList();
  }

  private int pdus() {
    return thresholdPdus.size() + heartbeatPdus.size();
  }

  private boolean isFull() {
    return pdus() >= mostPdus;
  }

  @Override
  public void step(long nanos, TrueState truth, Deviation deviation, Reporter.Due due) {
    boolean reckoned = !isFull() && (due != Reporter.Due.NO || nanos % errorStrideNanos == 0);
    if (!reckoned && nanos % truthStrideNanos != 0) {
      return;
    }
    Vector p = truth.position;
    Point actual = point(Nanos.toSeconds(nanos), p.x, p.y, p.z, deviation.distanceM());
    truePath.add(actual);
    if (!reckoned) {
      return;
    }
    drawnUntilS = actual.seconds;
    Vector off = deviation.offset;
    reckonedPath.add(point(drawnUntilS, p.x + off.x, p.y + off.y, p.z + off.z, actual.errorM));
    if (due == Reporter.Due.THRESHOLD || due == Reporter.Due.HEARTBEAT) {
      (due == Reporter.Due.THRESHOLD ? thresholdPdus : heartbeatPdus).add(actual);
      closeUpUntilS = pdus() <= PDUS_IN_CLOSE_UP ? drawnUntilS : closeUpUntilS;
      // The jump back to the truth, a moment later so that the chart keeps both points.
      reckonedPath.add(new Point(Nanos.toSeconds(nanos + 100), actual.eastM, actual.northM, 0));
    }
  }

  private Point point(double seconds, double x, double y, double z, double errorM) {
    Vector local =
        start.toEastNorthUp(
            new Vector().set(x - start.origin.x, y - start.origin.y, z - start.origin.z));
    return new Point(seconds, rounded(local.x, 1e4), rounded(local.y, 1e4), rounded(errorM, 1e6));
  }

  /** Digits that no plot shows would double the size of the page. */
  private static double rounded(double metres, double partsOfAMetre) {
    return Math.rint(metres * partsOfAMetre) / partsOfAMetre;
  }
}
