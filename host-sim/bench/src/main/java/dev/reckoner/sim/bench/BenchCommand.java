package dev.reckoner.sim.bench;

import dev.reckoner.frame.FrameFormat;
import dev.reckoner.input.BadInputException;
import dev.reckoner.sim.report.Json;
import dev.reckoner.sim.report.Table;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "bench",
    description = "Measures Reckoner beside its peers on this machine. No traffic leaves it.")
public final class BenchCommand implements Runnable {
  /** The benchmarks, in the order in which they run. */
  enum Suite {
    RECKON,
    DECODE,
    FRAMES,
    THROTTLE,
    FOOTPRINT,
    PROCESS,
    CAPACITY,
    PEER,
    LATENCY,
    COCKPIT,
    HOSTS,
    MEMORY,
    DIAGNOSIS,
    RECORD,
    MONITOR,
    CABLE
  }

  @Parameters(
      paramLabel = "SUITE",
      description = "Any of ${COMPLETION-CANDIDATES}, in either case. Default: all.")
  private List<Suite> suites = List.of(Suite.values());

  @Option(
      names = "--seconds",
      description =
          "How long each live run is measured; the JMH runs scale with it. Default: ${DEFAULT-VALUE}.")
  private int seconds = 10;

  @Option(
      names = "--entities",
      description =
          "For capacity and hosts; each entity reports twice a second. Default: ${DEFAULT-VALUE}.")
  private int entities = 100_000;

  @Option(
      names = "--cable",
      paramLabel = "PART",
      split = ",",
      description = "The parts of cable to run: any of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<CableBench.Part> cableParts = List.of(CableBench.Part.values());

  @Option(names = "--json", description = "Print one JSON object for each row.")
  private boolean json;

  private boolean senderIsWarm;

  @Override
  public void run() {
    if (seconds < 1 || seconds > 3600 || entities < 1 || entities > FrameFormat.MAX_ENTITIES) {
      throw new BadInputException(
          "--seconds must be from 1 to 3600, and --entities from 1 to " + FrameFormat.MAX_ENTITIES);
    }
    System.err.printf(
        "Java %s on %s %s, %d cores%n",
        Runtime.version(),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors());
    for (Suite suite : suites) {
      Table<Row> table = Row.table(measure(suite));
      if (json) {
        table.records().forEach(row -> System.out.println(Json.line(row)));
      } else {
        System.out.println(suite.name().toLowerCase(Locale.ROOT) + "\n" + table.text());
      }
    }
  }

  private List<Row> measure(Suite suite) {
    try {
      if (suite.compareTo(Suite.PROCESS) >= 0 && !senderIsWarm) {
        LiveRun.warmSender();
        senderIsWarm = true;
      }
      return switch (suite) {
        case RECKON -> ReckonBench.run(new Forks(seconds));
        case DECODE -> DecodeBench.run(new Forks(seconds));
        case FRAMES -> FrameBench.run(new Forks(seconds));
        case THROTTLE -> ThrottleBench.run();
        case FOOTPRINT -> ProcessBench.footprint(seconds);
        case PROCESS -> ProcessBench.besidePeer(seconds);
        case CAPACITY -> ProcessBench.capacity(entities, seconds);
        case PEER -> ProcessBench.peerCapacity();
        case LATENCY -> LatencyBench.run(seconds);
        case COCKPIT -> CockpitBench.run(seconds);
        case HOSTS -> ProcessBench.fourHosts(entities, seconds);
        case MEMORY -> MemoryBench.run(seconds);
        case DIAGNOSIS -> WatchBench.diagnosis(seconds);
        case RECORD -> RecordBench.run(seconds);
        case MONITOR -> WatchBench.monitor(seconds);
        case CABLE -> CableBench.run(cableParts, seconds);
      };
    } catch (IOException e) {
      throw new BadInputException("the benchmark could not run: " + e.getMessage(), e);
    }
  }
}
