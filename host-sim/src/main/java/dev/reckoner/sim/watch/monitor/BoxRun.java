package dev.reckoner.sim.watch.monitor;

import dev.reckoner.telemetry.BoxFigure;

/**
 * One run of a box, from its start to its stop, as its latest telemetry shows it.
 *
 * @param startTime 0 from an older box, whose runs can be told apart only by their uptimes
 * @param boxTime by the box's clock
 * @param heardAt by the monitor's
 */
record BoxRun(double startTime, double uptimeS, double boxTime, double heardAt) {
  /** Uptimes are whole seconds, and messages take a moment. */
  private static final double SLACK_S = 2;

  static BoxRun of(Reading reading, double now) {
    return new BoxRun(
        reading.number(BoxFigure.START_TIME),
        reading.number(BoxFigure.UPTIME_S),
        reading.number(BoxFigure.TIME),
        now);
  }

  boolean continues(BoxRun earlier) {
    if (startTime != 0 || earlier.startTime != 0) {
      return startTime == earlier.startTime;
    }
    // Either clock will do, since the box's may be set, and a message may be held up.
    double ranS = uptimeS - earlier.uptimeS;
    return ranS >= 0
        && (Math.abs(ranS - (boxTime - earlier.boxTime)) <= SLACK_S
            || Math.abs(ranS - (heardAt - earlier.heardAt)) <= SLACK_S);
  }

  /** Whether this run had begun while the other was still being heard. */
  boolean overlaps(BoxRun earlier) {
    return startedAt() + SLACK_S < earlier.heardAt;
  }

  /** By the monitor's clock. */
  double startedAt() {
    return heardAt - uptimeS;
  }
}
