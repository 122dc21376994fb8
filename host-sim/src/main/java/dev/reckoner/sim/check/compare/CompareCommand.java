package dev.reckoner.sim.check.compare;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.cli.ConfigOption;
import dev.reckoner.config.Config;
import dev.reckoner.input.BadInputException;
import dev.reckoner.inspect.CaptureOptions;
import dev.reckoner.output.Terminal;
import dev.reckoner.sim.hostmodel.HostReport;
import dev.reckoner.sim.report.HtmlReport;
import dev.reckoner.sim.report.Numbers;
import dev.reckoner.sim.report.OutputOptions;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "compare",
    description = "Shows what a capture would cost each host, with and without the box.")
public final class CompareCommand implements Runnable {
  @Spec private CommandSpec command;
  @Mixin private CaptureOptions captureOptions;
  @Mixin private ConfigOption configOption;
  @Mixin private OutputOptions output;

  @Override
  public void run() {
    output.check();
    Config config = configOption.load();
    Comparison comparison;
    List<String> warnings;
    try (CaptureReader capture = captureOptions.open()) {
      comparison = new Comparison(capture, config);
      warnings =
          Stream.concat(capture.warnings().stream(), comparison.warnings().stream()).toList();
      CaptureOptions.warn(
          command.commandLine().getErr(),
          comparison.datagrams() == 0 ? capture.warnings() : warnings);
      if (comparison.datagrams() == 0) {
        throw new BadInputException(captureOptions.noDis(capture));
      }
    }
    String subject =
        Terminal.oneLine(
            String.format(
                Locale.ROOT,
                "%s: %,d datagrams in %s s, with %s.",
                captureOptions.file(),
                comparison.datagrams(),
                Numbers.brief(comparison.durationS()),
                configOption.name()));
    HostReport hosts = comparison.hosts();
    PrintWriter out = command.commandLine().getOut();
    out.print(
        output.json() || output.csv()
            ? output.format(hosts.table())
            : subject
                + "\n"
                + Terminal.oneLine(hosts.verdict())
                + "\n\n"
                + hosts.tables().stream()
                    .map(table -> table.text() + "\n")
                    .collect(Collectors.joining())
                + HostReport.METHOD.replace(". ", ".\n")
                + "\n");
    out.flush();
    output.writeReport(
        () -> {
          HtmlReport report =
              new HtmlReport("With and without the box")
                  .answer(hosts.verdict())
                  .warnings(warnings)
                  .paragraph(subject);
          hosts.effects().forEach(report::paragraph);
          return hosts
              .addTo(report)
              .heading("The box's settings")
              .preformatted(config.effectiveToml());
        });
  }
}
