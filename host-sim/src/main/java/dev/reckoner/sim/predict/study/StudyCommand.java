package dev.reckoner.sim.predict.study;

import dev.reckoner.cli.Program;
import dev.reckoner.input.BadInputException;
import dev.reckoner.output.Terminal;
import dev.reckoner.sim.predict.sweep.Sweep;
import dev.reckoner.sim.predict.track.TrackFiles;
import dev.reckoner.sim.report.OutputOptions;
import dev.reckoner.sim.report.Warnings;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Command(
    name = "study",
    description =
        "Counts the PDUs and measures the error of one entity under a dead-reckoning rule.",
    sortOptions = false,
    showDefaultValues = true)
public final class StudyCommand implements Runnable {
  @CommandLine.Spec private CommandSpec spec;

  /** Declares the options. Each run parses them afresh, with its swept values on top. */
  @Mixin private StudyOptions given = new StudyOptions();

  @Option(
      names = "--sweep",
      paramLabel = "NAME=VALUES",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description =
          "Vary an option above, as threshold=1,2,5 or radius=1000:5000:500. Repeat it for every combination.")
  private List<String> sweepTexts = new ArrayList<>();

  @Option(
      names = "--recommend",
      paramLabel = "M",
      description =
          "Find the algorithm and threshold with the fewest PDUs for this position error.")
  private @Nullable Double recommendM;

  @Option(
      names = "--error-measure",
      paramLabel = "KIND",
      description = "The error that --recommend limits: max or rms.")
  private Recommendation.Measure measure = Recommendation.Measure.MAX;

  @Mixin private OutputOptions output = new OutputOptions();

  private record Planned(Map<String, String> combination, StudyOptions options, Study study) {}

  @Override
  public void run() {
    output.check();
    List<Sweep> sweeps = sweepTexts.stream().map(Sweep::parse).toList();
    Recommendation recommendation =
        recommendM == null ? null : new Recommendation(recommendM, measure);
    Warnings warnings = Warnings.of(spec);
    List<StudyReport.Row> rows = new ArrayList<>();
    for (Planned planned : plan(sweeps, new TrackFiles(warnings))) {
      List<Study.Result> results =
          recommendation == null
              ? List.of(planned.study.run())
              : recommendation.rank(planned.study);
      if (recommendation != null && results.isEmpty()) {
        throw new BadInputException(
            "no algorithm keeps "
                + recommendation.describe()
                + " on the "
                + planned.options.describePath()
                + "; try a shorter --step");
      }
      for (int rank = 0; rank < results.size(); rank++) {
        rows.add(
            new StudyReport.Row(
                planned.combination, planned.options.describePath(), results.get(rank), rank == 0));
      }
    }
    StudyReport report = new StudyReport(sweeps, rows, recommendation);
    List<String> notes = ofBest(rows, Study::notes);
    ofBest(rows, Study::cautions).forEach(warnings);
    PrintWriter out = spec.commandLine().getOut();
    if (!output.json() && !output.csv()) {
      report.summary().forEach(line -> out.println(Terminal.oneLine(line)));
      notes.forEach(line -> out.println(Terminal.oneLine(line)));
      out.println();
    } else {
      notes.forEach(line -> spec.commandLine().getErr().println(Terminal.oneLine(line)));
    }
    out.print(output.format(report.table()));
    out.flush();
    output.writeReport(() -> report.html(warnings.given(), notes));
  }

  private static List<String> ofBest(
      List<StudyReport.Row> rows, Function<Study, List<String>> sentences) {
    return rows.stream()
        .filter(StudyReport.Row::best)
        .flatMap(row -> sentences.apply(row.result().study()).stream())
        .distinct()
        .toList();
  }

  /** Checks every run before the first begins. */
  private List<Planned> plan(List<Sweep> sweeps, TrackFiles tracks) {
    CommandSpec sweepable = CommandSpec.forAnnotatedObject(given);
    Map<String, String> typed = new LinkedHashMap<>();
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
      if (sweepable.optionsMap().containsKey(option.longestName())) {
        typed.put(option.longestName(), option.stringValues().get(0));
      }
    }
    for (Sweep sweep : sweeps) {
      if (!sweepable.optionsMap().containsKey("--" + sweep.key())) {
        throw new BadInputException(
            "--sweep "
                + sweep.key()
                + ": expected one of "
                + String.join(", ", sweepable.optionsMap().keySet()).replace("--", ""));
      }
    }
    List<Planned> runs = new ArrayList<>();
    for (Map<String, String> combination : Sweep.combinations(sweeps)) {
      combination.forEach((key, value) -> typed.put("--" + key, value));
      StudyOptions options = new StudyOptions();
      Program.commandLine(options)
          .setCommandName(spec.qualifiedName())
          .parseArgs(
              typed.entrySet().stream()
                  .map(entry -> entry.getKey() + "=" + entry.getValue())
                  .toArray(String[]::new));
      runs.add(new Planned(combination, options, options.study(tracks)));
    }
    for (String option : typed.keySet()) {
      if (runs.stream().noneMatch(run -> run.options.uses(option))) {
        throw new BadInputException(
            option
                + " has no effect with these options, on the "
                + runs.get(0).options.describePath());
      }
      if (recommendM != null
          && Set.of("--algorithm", "--threshold", "--speed-scale").contains(option)) {
        throw new BadInputException(
            "--recommend picks the algorithm and a fixed threshold; leave out " + option);
      }
    }
    return runs;
  }
}
