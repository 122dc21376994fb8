package dev.reckoner.sim.bench;

import dev.reckoner.sim.watch.monitor.EmbeddedBroker;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** What it costs to watch boxes: on the box, and in the monitor. */
final class WatchBench {
  static final String NO_DIAGNOSIS = "diagnosis = { scorecard = false, recorder_mib = 0 }";

  private static final int BOXES = 200;

  private WatchBench() {}

  /**
   * The two boxes run at the same time, since the difference is less than that between two runs.
   */
  static List<Row> diagnosis(int seconds) throws IOException {
    try (EmbeddedBroker broker = new EmbeddedBroker()) {
      CompletableFuture<ProcessUsage> without =
          LiveRun.inBackground(() -> box(NO_DIAGNOSIS, seconds));
      ProcessUsage with = box("mqtt.broker = '" + broker.url() + "'", seconds);
      double withoutPercent = without.join().cpuPercent();
      return List.of(
          Row.plain(
              "Box at 50,000 PDU/s with telemetry, scorecard and recorder",
              ProcessBench.PERCENT,
              with.cpuPercent()),
          Row.plain("The same with none of them", ProcessBench.PERCENT, withoutPercent),
          Row.atMost(
              "Their share of the box's CPU",
              "%",
              100 * (1 - withoutPercent / with.cpuPercent()),
              3),
          Row.atMost("Peak resident memory with them", "MB", with.peakResidentMb(), 128));
    }
  }

  private static ProcessUsage box(String toml, int seconds) throws IOException {
    return ProcessBench.withOneHost(
            toml, ProcessBench.ENTITIES, ProcessBench.STATES_PER_SECOND, seconds)
        .first();
  }

  static List<Row> monitor(int seconds) throws IOException {
    FleetBench.Result result = FleetBench.run(BOXES, seconds);
    return List.of(
        Row.atLeast("Boxes that the monitor shows live", "boxes", result.boxesLive(), BOXES),
        Row.atMost(
            "Messages that it missed",
            "messages",
            (double) (result.messagesSent() - result.messagesReceived()),
            0),
        Row.atMost(
            "Worst delay from the boxes to the page's data", "ms", result.worstDelayMs(), 1000),
        Row.plain("Fetching the page's data", "ms", result.pageMs()),
        Row.plain("A Prometheus scrape", "ms", result.scrapeMs()),
        Row.plain("The monitor's threads", ProcessBench.PERCENT, result.monitorCpuPercent()));
  }
}
