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

  private static final int MOST_PATHS_DRAWN = 4;

  /** The settings that every row shares, and the recommendation if there is one. */
  List<String> summary() {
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
    if (recommendation != null) {
      Row best = rows.get(0);
      String advice =
          sweeps.isEmpty()
              ? rule(best) + ", for " + Numbers.brief(best.result.pdusPerSecond()) + " PDU/s"
              : "the rows marked best";
      lines.add("Recommended, to keep " + recommendation.describe() + ": " + advice);
    }
    return lines;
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
    for (Sweep sweep : sweeps) {
      if (!Set.of("algorithm", "threshold").contains(sweep.key())) {
        table.column(
            sweep.key().replace('-', '_'), sweep.key(), row -> sweep.valueIn(row.combination));
      }
    }
    table
        .column("algorithm", "Algorithm", Row::algorithm)
        .column("threshold_m", "Threshold\nm", row -> row.thresholds().positionM())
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

  HtmlReport html() {
    HtmlReport page = new HtmlReport("Dead-reckoning study");
    summary().forEach(page::paragraph);
    page.table(table());
    List<Row> best = rows.stream().filter(Row::best).toList();
    if (!sweeps.isEmpty()) {
      SweepPlots<Row> plots = new SweepPlots<>(sweeps, best, Row::combination);
      page.plot(
          plots.plot(
              "Rate", "PDU/s", List.of(new Measure<>("Rate", row -> row.result.pdusPerSecond()))));
      page.plot(
          plots.plot(
              "Position error",
              "m",
              List.of(
                  new Measure<>("RMS", row -> row.result.rmsErrorM()),
                  new Measure<>("Largest", row -> row.result.maxErrorM()))));
    }
    for (Row row :
        best.size() <= MOST_PATHS_DRAWN ? best : List.of(best.get(0), best.get(best.size() - 1))) {
      page.heading(rule(row) + ", " + row.path);
      PathPlots.add(row.result.study(), page);
    }
    return page;
  }
}
