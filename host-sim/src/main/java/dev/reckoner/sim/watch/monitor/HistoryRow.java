package dev.reckoner.sim.watch.monitor;

/**
 * One line of the table of alarms and outages.
 *
 * @param time in seconds since 1970, by the monitor's clock
 * @param box empty if the row is about the monitor, and so about every box
 * @param alarm empty unless an alarm was raised or cleared
 * @param severity {@code fault}, {@code warning} or {@code ok}
 */
record HistoryRow(
    double time, String box, String alarm, String state, String severity, String detail) {
  static final String RAISED = "raised";
  static final String CLEARED = "cleared";
  static final String FAULT = "fault";
  static final String WARNING = "warning";
  static final String OK = "ok";
  static final String GAP_BEGINS = "events may be missing until it is back";

  static HistoryRow ofMonitor(double time, String state, String severity, String detail) {
    return new HistoryRow(time, "", "", state, severity, detail);
  }
}
