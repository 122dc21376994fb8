package dev.reckoner.sim.watch.monitor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.telemetry.BoxFigure;

/**
 * A box's word that it has raised or cleared an alarm. Times are by the box's clock. An older box
 * sends no {@code startTime} or {@code number}, and then they are 0.
 */
record Event(
    double time,
    double startTime,
    long number,
    String alarm,
    String state,
    String severity,
    String detail) {
  static Event of(JsonNode json) {
    return new Event(
        json.path(BoxFigure.TIME.key()).doubleValue(),
        json.path(BoxFigure.START_TIME.key()).doubleValue(),
        Math.max(0, json.path("number").longValue()),
        Reading.text(json.path("alarm")),
        Reading.text(json.path("state")),
        Reading.text(json.path("severity")),
        Reading.text(json.path("detail")));
  }

  boolean isRaised() {
    return state.equals(HistoryRow.RAISED);
  }

  boolean isWellFormed() {
    return !alarm.isEmpty()
        && (isRaised() || state.equals(HistoryRow.CLEARED))
        && Double.isFinite(time)
        && Double.isFinite(startTime);
  }
}
