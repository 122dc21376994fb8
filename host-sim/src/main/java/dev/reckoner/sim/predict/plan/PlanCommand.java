package dev.reckoner.sim.predict.plan;

import dev.reckoner.dis.DatagramSink;
import dev.reckoner.input.BadInputException;
import dev.reckoner.output.Terminal;
import dev.reckoner.sim.predict.fit.FittedScenario;
import dev.reckoner.sim.predict.scenario.Scenario;
import dev.reckoner.sim.predict.scenario.ScenarioFile;
import dev.reckoner.sim.predict.sweep.Sweep;
import dev.reckoner.sim.predict.track.TrackFiles;
import dev.reckoner.sim.report.Json;
import dev.reckoner.sim.report.OutputOptions;
import dev.reckoner.sim.report.Progress;
import dev.reckoner.sim.report.Warnings;
import dev.reckoner.sim.traffic.CaptureFile;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "plan",
    description = "Simulates an exercise's network and hosts, to see whether they will cope.",
    sortOptions = false)
public final class PlanCommand implements Runnable {
  @CommandLine.Spec private CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "SCENARIO.toml",
      description = "Examples are in host-sim/scenarios/plan.")
  private @Nullable Path scenario;

  @Option(
      names = "--sweep",
      paramLabel = "KEY=VALUES",
      description =
          "Set or vary a key, as seed=2 or entities.tanks.count=100:500:100. Repeat it for every combination.")
  private List<String> sweeps = new ArrayList<>();

  @Option(names = "--per-entity", description = "Give each entity's statistics too.")
  private boolean perEntity;

  @Mixin private OutputOptions output = new OutputOptions();

  @Option(
      names = "--capture",
      paramLabel = "FILE",
      description = "Write the first site's PDUs as a new pcap, to replay at a real box.")
  private @Nullable Path capture;

  @Option(names = "--no-progress", description = "Show no progress bar on standard error.")
  private boolean noProgress;

  @Option(
      names = "--fit",
      paramLabel = "CAPTURE",
      description = "Run nothing, but print a two-state scenario fitted to this capture.")
  private @Nullable Path fit;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    if (fit != null && spec.commandLine().getParseResult().matchedArgs().size() == 1) {
      out.append(FittedScenario.toml(fit, Warnings.of(spec))).flush();
      return;
    }
    if (scenario == null || fit != null) {
      throw new CommandLine.ParameterException(
          spec.commandLine(), "give a scenario file, or --fit CAPTURE and nothing else");
    }
    output.check();
    Warnings warnings = Warnings.of(spec);
    ScenarioFile file =
        new ScenarioFile(
            scenario,
            sweeps.stream().map(Sweep::parse).toList(),
            Statistics.OF_RUN.stream().map(Statistic::key).toList(),
            new TrackFiles(warnings));
    List<Map<String, String>> combinations = Sweep.combinations(file.sweeps());
    Scenario first = file.scenario(combinations.get(0));
    if (capture != null
        && (combinations.size() > 1 || file.search().isPresent() || first.hasDistribution())) {
      throw new BadInputException(
          "--capture needs a single run, with no search and no two_state entities");
    }
    PlanTables tables = new PlanTables(file, first, simulate(file));
    out.append(format(tables)).flush();
    output.writeReport(() -> PlanPage.of(tables, warnings.given()));
  }

  private List<Run> simulate(ScenarioFile file) {
    if (capture == null) {
      return simulate(file, (data, at, length, nowNanos) -> true);
    }
    return CaptureFile.write(
        capture,
        pcap ->
            simulate(
                file,
                (data, at, length, nowNanos) -> {
                  pcap.add(data, at, length, nowNanos);
                  return true;
                }));
  }

  private List<Run> simulate(ScenarioFile file, DatagramSink tap) {
    PrintWriter terminal =
        noProgress ? new PrintWriter(Writer.nullWriter()) : spec.commandLine().getErr();
    try (Progress progress = new Progress("plan", terminal, System::nanoTime)) {
      return Run.all(file, perEntity, tap, progress::update);
    }
  }

  private String format(PlanTables tables) {
    if (output.json()) {
      return tables.runs().stream()
          .map(run -> Json.line(tables.json(run)) + "\n")
          .collect(Collectors.joining());
    }
    if (output.csv()) {
      return tables.flat().csv();
    }
    // As in the paper, the output is itself a scenario: the input, then the results as comments.
    StringBuilder results = new StringBuilder("RESULTS\n");
    tables
        .sections()
        .forEach(
            section -> results.append("\n" + section.heading() + "\n" + section.table().text()));
    tables.summary().forEach(line -> results.append("\n" + Terminal.oneLine(line)));
    return tables.file().text()
        + "\n"
        + results
            .toString()
            .lines()
            .map(line -> ("# " + line).strip() + "\n")
            .collect(Collectors.joining());
  }
}
