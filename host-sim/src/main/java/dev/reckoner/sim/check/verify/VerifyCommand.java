package dev.reckoner.sim.check.verify;

import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.inspect.CaptureOptions;
import dev.reckoner.sim.report.HtmlReport;
import dev.reckoner.sim.report.OutputOptions;
import dev.reckoner.sim.report.Table;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "verify",
    description = "Runs scenarios against a box, and exits with 1 if an expectation fails.",
    sortOptions = false)
public final class VerifyCommand implements Callable<Integer> {
  @Spec private CommandSpec command;

  @Parameters(
      paramLabel = "SCENARIO.toml",
      arity = "1..*",
      description = "Traffic, faults and expectations.")
  private List<Path> files;

  @Option(
      names = {"-c", "--config"},
      paramLabel = "FILE",
      description = "The box's TOML file, in place of the scenario's.")
  private @Nullable Path config;

  @Option(names = "--seed", paramLabel = "N", description = "In place of the scenario's seed.")
  private @Nullable Long seed;

  @Option(
      names = "--box",
      paramLabel = "HOST",
      description =
          "Run in real time against the box at this address, on the ports of its configuration.")
  private @Nullable String box;

  @Option(
      names = "--lan",
      paramLabel = "HOST:PORT",
      description = "With --box: send the traffic here, if its LAN side has another address.")
  private @Nullable InetSocketAddress lan;

  @Option(names = "--junit", paramLabel = "FILE.xml", description = "Also write JUnit XML.")
  private @Nullable Path junit;

  @Mixin private OutputOptions output;

  @Override
  public Integer call() {
    output.check();
    checkJunit();
    Target target = target();
    List<VerifyScenario> scenarios =
        files.stream().map(file -> VerifyScenarioReader.read(file, config)).toList();
    boolean forPeople = !output.json() && !output.csv();
    PrintWriter out = command.commandLine().getOut();
    List<Findings> runs = new ArrayList<>();
    for (VerifyScenario scenario : scenarios) {
      Findings run =
          new Trial(scenario, Objects.requireNonNullElse(seed, scenario.seed()), target).run();
      runs.add(run);
      if (forPeople) {
        out.println(run.text());
        out.flush();
      } else {
        CaptureOptions.warn(command.commandLine().getErr(), run.notes());
      }
    }
    out.print(forPeople ? tally(runs) + "\n" : output.format(Findings.table(runs)));
    out.flush();
    writeReports(runs);
    return runs.stream().allMatch(Findings::passed) ? 0 : 1;
  }

  /** A report replaces an earlier one, so the name is all that protects an input file. */
  private void checkJunit() {
    if (junit != null
        && !(junit.toString().matches("(?is).*\\.xml")
            && Files.isDirectory(junit.resolveSibling(".")))) {
      throw new BadInputException(
          junit + ": --junit needs a name that ends in .xml, in a folder that exists");
    }
  }

  private @Nullable Target target() {
    if (box == null) {
      if (lan != null) {
        throw new ParameterException(command.commandLine(), "--lan needs --box");
      }
      return null;
    }
    try {
      if (box.contains(":")) {
        throw new IllegalArgumentException("give an IPv4 address or a name, with no port");
      }
      return new Target(Addresses.parse(box.strip() + ":0").getAddress(), lan);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          command.commandLine(), "--box " + box + ": " + e.getMessage(), e);
    }
  }

  private void writeReports(List<Findings> runs) {
    if (junit != null) {
      JunitXml.write(runs, junit);
    }
    output.writeReport(
        () -> {
          HtmlReport report = new HtmlReport("Verification").answer(tally(runs));
          report.table(
              new Table<>(runs)
                  .keyColumn("scenario", "Scenario", Findings::scenario)
                  .column("passed", "Passed", run -> run.count(Judgement.Result.PASS))
                  .column("failed", "Failed", run -> run.count(Judgement.Result.FAIL))
                  .column("skipped", "Skipped", run -> run.count(Judgement.Result.SKIP)));
          runs.stream()
              .sorted(Comparator.comparing(Findings::passed))
              .forEach(run -> run.addTo(report));
          return report;
        });
  }

  private static String tally(List<Findings> runs) {
    return count(runs, Judgement.Result.PASS)
        + " passed, "
        + count(runs, Judgement.Result.FAIL)
        + " failed, "
        + count(runs, Judgement.Result.SKIP)
        + " skipped";
  }

  private static long count(List<Findings> runs, Judgement.Result result) {
    return runs.stream().mapToLong(run -> run.count(result)).sum();
  }
}
