package dev.reckoner.sim.bench;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.input.TomlSection;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.record.RecordFigure;
import dev.reckoner.sim.box.BoxProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.file.PathUtils;

/** What recording costs the box, with default settings, on the disk of the temporary folder. */
final class RecordBench {
  private static final int HEAVY_ENTITIES = 100_000;
  private static final int HEAVY_STATES_PER_SECOND = 200_000;

  /** A run, and how many of the datagrams that were sent are not in its recording. */
  private record Recorded(ProcessUsage box, long missing, long lostByDisk) {}

  private RecordBench() {}

  /**
   * The two boxes run at the same time, since the difference is less than that between two runs.
   */
  static List<Row> run(int seconds) throws IOException {
    CompletableFuture<LiveRun> without =
        LiveRun.inBackground(
            () ->
                ProcessBench.withOneHost(
                    "", ProcessBench.ENTITIES, ProcessBench.STATES_PER_SECOND, seconds));
    Recorded usual = recorded(ProcessBench.ENTITIES, ProcessBench.STATES_PER_SECOND, seconds);
    double withoutPercent = without.join().first().cpuPercent();
    Recorded heavy = recorded(HEAVY_ENTITIES, HEAVY_STATES_PER_SECOND, seconds);
    double heavyRate = heavy.box().perSecond(heavy.box().pdus());
    return List.of(
        Row.plain("Box recording 50,000 PDU/s", ProcessBench.PERCENT, usual.box().cpuPercent()),
        Row.plain("The same without recording", ProcessBench.PERCENT, withoutPercent),
        Row.atMost(
            "More CPU for recording",
            "%",
            100 * (usual.box().cpuPercent() / withoutPercent - 1),
            10),
        Row.atMost("Sent, and not in the recording", "PDUs", (double) usual.missing(), 0),
        Row.plain("Peak resident memory", "MB", usual.box().peakResidentMb()),
        Row.plain("Box recording 200,000 PDU/s", ProcessBench.PERCENT, heavy.box().cpuPercent()),
        Row.plain("Received", "PDU/s", heavyRate),
        Row.atMost("Sent, and not in the recording", "PDUs", (double) heavy.missing(), 0)
            .metOnlyIf(heavyRate > 0.99 * HEAVY_STATES_PER_SECOND),
        Row.plain(
            "Of those, heard and lost for want of the disk", "PDUs", (double) heavy.lostByDisk()),
        Row.plain("Peak resident memory", "MB", heavy.box().peakResidentMb()));
  }

  private static Recorded recorded(int entities, int statesPerSecond, int seconds)
      throws IOException {
    Path folder = Files.createTempDirectory("reckoner-record");
    try {
      LiveRun run;
      long sent;
      long lostByDisk;
      try (BoxProcess box =
              BoxProcess.start(
                  BoxProcess.LOOPBACK + "record.folder = " + TomlSection.toml(folder.toString()));
          ReceiverProcess host = ReceiverProcess.frameHost(box, "frames")) {
        run =
            LiveRun.measure(
                box.address("lan"),
                entities,
                statesPerSecond,
                seconds,
                List.of(() -> ProcessUsage.of(box), host::usage));
        sent = box.figure(CoreFigure.PDUS_RECEIVED.key()) + run.lost();
        lostByDisk = box.figure(RecordFigure.RECORD_DATAGRAMS_LOST.key());
      }
      return new Recorded(run.first(), sent - datagramsIn(folder), lostByDisk);
    } finally {
      PathUtils.deleteDirectory(folder);
    }
  }

  private static long datagramsIn(Path folder) {
    long datagrams = 0;
    try (CaptureReader recording = CaptureReader.open(folder)) {
      while (recording.next()) {
        datagrams++;
      }
    }
    return datagrams;
  }
}
