package dev.reckoner.sim.report;

import dev.reckoner.input.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose how a command's results are given. A picocli mixin. */
public final class OutputOptions {
  @Option(names = "--json", description = "Print JSON, one object a line.")
  private boolean json;

  @Option(names = "--csv", description = "Print CSV.")
  private boolean csv;

  @Option(
      names = "--html",
      paramLabel = "FILE.html",
      description = "Also write a report with plots.")
  private @Nullable Path html;

  /** Call before any long work, so that a slip in these options costs nothing. */
  public void check() {
    if (json && csv) {
      throw new BadInputException("give --json or --csv, not both");
    }
    if (html == null) {
      return;
    }
    // A report replaces an earlier one, so the name is all that protects an input file.
    if (!html.toString().matches("(?is).*\\.html?")) {
      throw new BadInputException(html + ": a report's name must end in .html");
    }
    if (!Files.isDirectory(html.resolveSibling("."))) {
      throw new BadInputException(html + ": no such folder");
    }
  }

  public boolean json() {
    return json;
  }

  public boolean csv() {
    return csv;
  }

  /** The table in the chosen form, ending in a line break. */
  public String format(Table<?> table) {
    if (json) {
      return table.records().stream()
          .map(row -> Json.line(row) + "\n")
          .collect(Collectors.joining());
    }
    return csv ? table.csv() : table.text();
  }

  /** Builds and writes the report, if one was asked for. */
  public void writeReport(Supplier<HtmlReport> report) {
    if (html != null) {
      report.get().write(html);
    }
  }
}
