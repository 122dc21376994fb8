package dev.reckoner.sim.check.verify;

import dev.reckoner.output.Terminal;
import dev.reckoner.sim.hostmodel.HostReport;
import dev.reckoner.sim.report.HtmlReport;
import dev.reckoner.sim.report.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * What one run of a scenario found.
 *
 * @param lengthS the scenario's own time
 * @param wallS the time that it took
 */
record Findings(
    String scenario,
    Path file,
    long seed,
    boolean live,
    double lengthS,
    double wallS,
    List<Judgement> outcomes,
    List<String> notes,
    HostReport hosts) {
  long count(Judgement.Result result) {
    return outcomes.stream().filter(outcome -> outcome.result() == result).count();
  }

  boolean passed() {
    return count(Judgement.Result.FAIL) == 0;
  }

  String heading() {
    return (passed() ? "PASS " : "FAIL ") + scenario;
  }

  /** How to tell this run from another, and to repeat it. */
  String circumstances() {
    return Terminal.oneLine(
        String.format(
            Locale.ROOT,
            "%s, seed %d: %.0f s of %s time",
            file,
            seed,
            lengthS,
            live ? "real" : "virtual"));
  }

  /** One table for any number of runs. */
  static Table<?> table(List<Findings> runs) {
    record Row(Findings run, Judgement outcome) {}
    return new Table<>(
            runs.stream()
                .flatMap(run -> run.outcomes.stream().map(outcome -> new Row(run, outcome)))
                .toList())
        .detail("scenario", row -> row.run.scenario)
        .detail("seed", row -> row.run.seed)
        .column("result", "Result", row -> row.outcome.result().name())
        .column("host", "Host", row -> row.outcome.host())
        .column("expected", "Expected", row -> row.outcome.expected())
        .detail("value", row -> row.outcome.value())
        .column("found", "Found", row -> row.outcome.found());
  }

  String text() {
    return heading()
        + " ("
        + circumstances()
        + ")\n"
        + table(List.of(this)).text().indent(2)
        + notes.stream()
            .map(note -> "  Note: " + Terminal.oneLine(note) + "\n")
            .collect(Collectors.joining());
  }

  void addTo(HtmlReport report) {
    report.heading(heading()).paragraph(circumstances());
    notes.forEach(note -> report.caveat("Note: " + note));
    report.table(table(List.of(this)));
    if (lengthS > 0) {
      hosts.addTo(report);
    }
  }
}
