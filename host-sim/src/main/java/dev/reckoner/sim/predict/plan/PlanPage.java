package dev.reckoner.sim.predict.plan;

import dev.reckoner.sim.predict.scenario.Scenario;
import dev.reckoner.sim.predict.simulation.Outcome;
import dev.reckoner.sim.predict.sweep.Sweep;
import dev.reckoner.sim.predict.sweep.SweepPlots;
import dev.reckoner.sim.predict.sweep.SweepPlots.Measure;
import dev.reckoner.sim.report.HtmlReport;
import dev.reckoner.sim.report.Numbers;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The HTML report of a plan. */
final class PlanPage {
  private PlanPage() {}

  static HtmlReport of(PlanTables tables) {
    HtmlReport page = new HtmlReport(tables.scenario().title());
    tables.summary().forEach(page::paragraph);
    List<Run> runs = tables.runs();
    Search search = runs.get(0).search();
    if (runs.size() > 1) {
      SweepPlots<Run> plots = new SweepPlots<>(tables.file().sweeps(), runs, Run::combination);
      if (search != null) {
        page.plot(
            plots.plot(
                "Largest within the limits",
                search.settings().key(),
                List.of(new Measure<>("Found", PlanPage::found))));
      }
      addPlots(page, plots, Run::outcome, tables.scenario());
    } else if (search != null) {
      addPlots(
          page,
          against(search.settings().key(), search.trials(), Search.Trial::value),
          Search.Trial::outcome,
          tables.scenario());
    } else {
      page.paragraph("Each point covers the run from its start until that time.");
      addPlots(
          page,
          against("seconds", runs.get(0).outcome().interim(), Outcome::seconds),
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

  private static <T> SweepPlots<T> against(String key, List<T> points, ToDoubleFunction<T> x) {
    Function<T, String> text = point -> Numbers.brief(x.applyAsDouble(point));
    return new SweepPlots<>(
        List.of(new Sweep(key, points.stream().map(text).toList())),
        points,
        point -> Map.of(key, text.apply(point)));
  }

  /** Any hosts, and then the paper's figures. */
  private static <T> void addPlots(
      HtmlReport page, SweepPlots<T> plots, Function<T, Outcome> outcomeOf, Scenario scenario) {
    BiFunction<String, String, Measure<T>> figure =
        (label, key) -> new Measure<>(label, Statistics.named(key).of(outcomeOf).value());
    Measure<T> busy =
        new Measure<>("Total", point -> 100 - outcomeOf.apply(point).busiest().freePercent());
    page.plot(
            plots.plot(
                "Packets on each host's cable",
                "packets/s",
                byHost(scenario, outcomeOf, Outcome.HostOutcome::rate)))
        .plot(
            plots.plot(
                "Wake-ups of each host",
                "a second",
                byHost(scenario, outcomeOf, Outcome.HostOutcome::wakeUpsPerSecond)))
        .plot(
            plots.plot(
                "Mean position error at each host",
                "m",
                byHost(scenario, outcomeOf, host -> Outcome.mean(host.errors().distanceM))))
        .plot(
            plots.plot(
                "Use of the busiest network",
                "%",
                List.of(figure.apply("Useful", "useful_percent"), busy)))
        .plot(
            plots.plot(
                "Network delay",
                "ms",
                List.of(
                    figure.apply("Mean", "mean_network_delay_ms"),
                    figure.apply("99th percentile", "p99_network_delay_ms"))))
        .plot(plots.plot("Position error", "m", List.of(figure.apply("Mean", "mean_error_m"))))
        .plot(
            plots.plot(
                "Packets that each simulator receives",
                "PDU/s",
                List.of(
                    figure.apply("Mean", "receive_per_second"),
                    figure.apply("Peak", "peak_receive_per_second"))))
        .plot(
            plots.plot(
                "PDUs saved by dead reckoning",
                "%",
                List.of(figure.apply("Saved", "saved_percent"))))
        .plot(
            plots.plot(
                "PDUs late or lost",
                "%",
                List.of(
                    figure.apply("Late or lost", "late_percent"),
                    figure.apply("Lost", "lost_percent"))));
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
