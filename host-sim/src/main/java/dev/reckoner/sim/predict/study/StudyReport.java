package dev.reckoner.sim.predict.study;

import dev.reckoner.sending.Thresholds;
import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.predict.sweep.Sweep;
import dev.reckoner.sim.predict.sweep.SweepPlots;
import dev.reckoner.sim.predict.sweep.SweepPlots.Measure;
import dev.reckoner.sim.report.HtmlReport;
import dev.reckoner.sim.report.Numbers;
import dev.reckoner.sim.report.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The results of one or more studies, as a table and as a page. */
record StudyReport(List<Sweep> sweeps, List<Row> rows, @Nullable Recommendation recommendation) {
  /** Only a recommendation has rows that are not {@code best}: its runners-up. */
  record Row(Map<String, String> combination, String path, Study.Result result, boolean best) {
    Thresholds thresholds() {
      return result.study().thresholds();
    }

    String algorithm() {
      return result.study().predictor().name();
    }
  }

  /** Up to this many runs are drawn one below another. Of more, the reader chooses one. */
  private static final int MOST_RUNS_AT_ONCE = 4;

  private static final int MOST_ROWS_BEFORE_PLOTS = 25;

  /** The options that every row of the table shows, swept or not. */
  private static final Set<String> RULE = Set.of("algorithm", "threshold");

  /** The settings that every row shares, and the recommendation if there is one. */
  List<String> summary() {
    return Stream.concat(settings().stream(), advice().stream()).toList();
  }

  private List<String> settings() {
    List<String> lines = new ArrayList<>();
    shared(row -> "Path: " + row.path + ", " + Numbers.brief(row.result.study().seconds()) + " s")
        .ifPresent(lines::add);
    lines.add(
        "Sender: "
            + Stream.of(
                    shared(
                        row ->
                            row.thresholds().metric() == Thresholds.Metric.COMPONENT
                                ? "threshold on each axis"
                                : "vector threshold"),
                    shared(row -> scaling(row.thresholds())).filter(text -> !text.isEmpty()),
                    shared(row -> orientation(row.thresholds())),
                    shared(
                        row -> "heartbeat " + Bounds.plain(row.thresholds().heartbeatS()) + " s"),
                    shared(row -> "step " + Bounds.plain(row.result.study().stepS()) + " s"))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(", ")));
    return lines;
  }

  private Optional<String> advice() {
    if (recommendation == null) {
      return Optional.empty();
    }
    Row best = rows.get(0);
    String advice =
        sweeps.isEmpty()
            ? rule(best) + ", for " + Numbers.brief(best.result.pdusPerSecond()) + " PDU/s"
            : "the rows marked best";
    return Optional.of("Recommended, to keep " + recommendation.describe() + ": " + advice);
  }

  private Optional<String> shared(Function<Row, String> description) {
    List<String> texts = rows.stream().map(description).distinct().toList();
    return texts.size() == 1 ? Optional.of(texts.get(0)) : Optional.empty();
  }

  private static String scaling(Thresholds thresholds) {
    return thresholds.speedScaleS() == 0
        ? ""
        : "raised to "
            + Bounds.plain(thresholds.speedScaleS())
            + " s of travel but at most "
            + Bounds.plain(thresholds.mostPositionM())
            + " m";
  }

  private static String orientation(Thresholds thresholds) {
    return thresholds.orientationDegrees() == Thresholds.ANY_ORIENTATION
        ? "no orientation threshold"
        : "orientation threshold " + Bounds.plain(thresholds.orientationDegrees()) + " degrees";
  }

  private static String rule(Row row) {
    return row.algorithm()
        + " with a threshold of "
        + Bounds.plain(row.thresholds().positionM())
        + " m";
  }

  Table<Row> table() {
    Table<Row> table = new Table<>(rows);
    otherSweeps()
        .forEach(
            sweep ->
                table.keyColumn(
                    sweep.key().replace('-', '_'),
                    StudyTerms.of(sweep.key()).heading(),
                    row -> sweep.valueIn(row.combination)));
    table
        .keyColumn("algorithm", "Algorithm", Row::algorithm)
        .keyColumn("threshold_m", "Threshold\nm", row -> row.thresholds().positionM())
        .column("pdus", "PDUs", row -> row.result.pdus())
        .column("threshold_pdus", "By\nthreshold", row -> row.result.thresholdPdus())
        .column("heartbeat_pdus", "By\nheartbeat", row -> row.result.heartbeatPdus())
        .column("pdus_per_second", "PDU/s", row -> row.result.pdusPerSecond())
        .column("rms_error_m", "RMS error\nm", row -> row.result.rmsErrorM())
        .column("max_error_m", "Max error\nm", row -> row.result.maxErrorM())
        .detail("rms_orientation_error_deg", row -> row.result.rmsErrorDegrees())
        .column(
            "max_orientation_error_deg", "Max error\ndegrees", row -> row.result.maxErrorDegrees())
        .detail("seconds", row -> row.result.study().seconds())
        .detail("path_description", Row::path);
    return recommendation == null ? table : table.column("recommended", "Best", Row::best);
  }

  private Stream<Sweep> otherSweeps() {
    return sweeps.stream().filter(sweep -> !RULE.contains(sweep.key()));
  }

  /** The rule, and whatever else tells this run from the others. */
  private String name(Row row) {
    return rule(row)
        + otherSweeps()
            .filter(Sweep::varies)
            .map(sweep -> ", " + StudyTerms.of(sweep.key()).at(sweep.textIn(row.combination)))
            .collect(Collectors.joining());
  }

  private static String outcome(Study.Result result) {
    return Numbers.brief(result.pdusPerSecond())
        + " PDU/s, for a position error of "
        + Numbers.brief(result.rmsErrorM())
        + " m RMS and "
        + Numbers.brief(result.maxErrorM())
        + " m at most.";
  }

  HtmlReport html(List<String> warnings, List<String> trackNotes) {
    HtmlReport page = new HtmlReport("Dead-reckoning study");
    advice().ifPresent(advice -> page.answer(advice + "."));
    if (rows.size() == 1) {
      page.answer(name(rows.get(0)) + " sends " + outcome(rows.get(0).result));
    } else if (recommendation == null) {
      Row fewest =
          Collections.min(
              rows,
              Comparator.comparingDouble((Row row) -> row.result.pdusPerSecond())
                  .thenComparingDouble(row -> row.result.rmsErrorM()));
      page.answer(
          "Of %d runs, %s sends the fewest: %s"
              .formatted(rows.size(), name(fewest), outcome(fewest.result)));
    }
    page.warnings(warnings);
    if (!trackNotes.isEmpty()) {
      page.caveat("How the track was read. " + String.join(" ", trackNotes));
    }
    settings().forEach(page::paragraph);
    // A long table would push the plots out of sight.
    boolean tableFirst = rows.size() <= MOST_ROWS_BEFORE_PLOTS;
    if (tableFirst) {
      page.table(table());
    }
    if (sweeps.stream().anyMatch(Sweep::varies)) {
      addSweepPlots(page);
    }
    if (rows.size() <= MOST_RUNS_AT_ONCE) {
      rows.forEach(row -> addRun(row, page));
    } else {
      page.choice("Run", rows, this::name, this::addRun);
    }
    return tableFirst ? page : page.heading("Every run").table(table());
  }

  private void addSweepPlots(HtmlReport page) {
    List<Row> best = rows.stream().filter(Row::best).toList();
    new SweepPlots<>(page, sweeps, StudyTerms::of, best, Row::combination)
        .add("PDUs sent", "PDU/s", row -> row.result.pdusPerSecond())
        .add(
            "Position error",
            "m",
            List.of(
                new Measure<>("RMS", row -> row.result.rmsErrorM()),
                new Measure<>("Largest", row -> row.result.maxErrorM())));
  }

  private void addRun(Row row, HtmlReport page) {
    page.heading(name(row)).paragraph("On the " + row.path + ": " + outcome(row.result));
    PathPlots.add(row.result, rows.size(), page);
  }
}
