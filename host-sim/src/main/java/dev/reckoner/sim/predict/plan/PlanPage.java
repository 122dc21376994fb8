package dev.reckoner.sim.predict.plan;

import dev.reckoner.sim.predict.scenario.Scenario;
import dev.reckoner.sim.predict.simulation.Outcome;
import dev.reckoner.sim.predict.sweep.Sweep;
import dev.reckoner.sim.predict.sweep.SweepPlots;
import dev.reckoner.sim.predict.sweep.SweepPlots.Measure;
import dev.reckoner.sim.report.HtmlReport;
import dev.reckoner.sim.report.Numbers;
import dev.reckoner.sim.report.Term;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The HTML report of a plan. */
final class PlanPage {
  private PlanPage() {}

  static HtmlReport of(PlanTables tables, List<String> warnings) {
    HtmlReport page = new HtmlReport(tables.scenario().title());
    List<Run> runs = tables.runs();
    Answers.found(runs).forEach(page::answer);
    tables.note().ifPresent(page::caveat);
    page.warnings(warnings);
    tables.size().ifPresent(page::paragraph);
    Search search = runs.get(0).search();
    if (runs.size() > 1) {
      SweepPlots<Run> plots =
          new SweepPlots<>(
              page, tables.file().sweeps(), PlanTerms::ofSetting, runs, Run::combination);
      if (search != null) {
        plots.add(
            "Largest within the limits",
            PlanTerms.ofSetting(search.settings().key()).axisLabel(),
            PlanPage::found);
      }
      addPlots(plots, Run::outcome, tables.scenario());
    } else if (search != null) {
      addPlots(
          against(
              page,
              PlanTerms.ofSetting(search.settings().key()),
              search.trials(),
              Search.Trial::value),
          Search.Trial::outcome,
          tables.scenario());
    } else {
      page.paragraph("Each point covers the run from its start until that time.");
      addPlots(
          against(page, new Term("time", "s"), runs.get(0).outcome().interim(), Outcome::seconds),
          outcome -> outcome,
          tables.scenario());
    }
    tables.sections().forEach(section -> page.heading(section.heading()).table(section.table()));
    return page.heading("Scenario")
        .paragraph("Save this as a .toml file to run it again.")
        .preformatted(tables.file().text());
  }

  private static double found(Run run) {
    Integer found = run.found();
    return found == null ? Double.NaN : found;
  }

  private static <T> SweepPlots<T> against(
      HtmlReport page, Term axis, List<T> points, ToDoubleFunction<T> x) {
    Function<T, String> text = point -> Numbers.brief(x.applyAsDouble(point));
    return new SweepPlots<>(
        page,
        List.of(new Sweep(axis.words(), points.stream().map(text).toList())),
        key -> axis,
        points,
        point -> Map.of(axis.words(), text.apply(point)));
  }

  /** Any hosts, and then the paper's figures. */
  private static <T> void addPlots(
      SweepPlots<T> plots, Function<T, Outcome> outcomeOf, Scenario scenario) {
    BiFunction<String, String, Measure<T>> figure =
        (label, key) -> new Measure<>(label, Statistics.named(key).of(outcomeOf).value());
    Measure<T> busy =
        new Measure<>("Total", point -> 100 - outcomeOf.apply(point).busiest().freePercent());
    plots
        .add(
            "Packets on each host's cable",
            "packets/s",
            byHost(scenario, outcomeOf, Outcome.HostOutcome::rate))
        .add(
            "Wake-ups of each host",
            "a second",
            byHost(scenario, outcomeOf, Outcome.HostOutcome::wakeUpsPerSecond))
        .add(
            "Mean position error at each host",
            "m",
            byHost(scenario, outcomeOf, host -> Outcome.mean(host.errors().distanceM)))
        .add(
            "Use of the busiest network",
            "%",
            List.of(figure.apply("Useful", "useful_percent"), busy))
        .add(
            "Network delay",
            "ms",
            List.of(
                figure.apply("Mean", "mean_network_delay_ms"),
                figure.apply("99th percentile", "p99_network_delay_ms")))
        .add("Position error", "m", List.of(figure.apply("Mean", "mean_error_m")))
        .add(
            "Packets that each simulator receives",
            "PDU/s",
            List.of(
                figure.apply("Mean", "receive_per_second"),
                figure.apply("Peak", "peak_receive_per_second")))
        .add(
            "PDUs saved by dead reckoning",
            "%",
            Statistics.named("saved_percent").of(outcomeOf).value())
        .add(
            "Share of PDUs",
            "%",
            List.of(
                figure.apply("Late or lost", "late_percent"),
                figure.apply("Lost", "lost_percent")));
  }

  private static <T> List<Measure<T>> byHost(
      Scenario scenario,
      Function<T, Outcome> outcomeOf,
      ToDoubleFunction<Outcome.HostOutcome> value) {
    return IntStream.range(0, scenario.hosts().size())
        .mapToObj(
            i ->
                new Measure<T>(
                    scenario.hosts().get(i).name(),
                    point -> value.applyAsDouble(outcomeOf.apply(point).hosts().get(i))))
        .toList();
  }
}
