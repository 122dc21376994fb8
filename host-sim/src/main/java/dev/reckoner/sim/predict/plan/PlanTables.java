package dev.reckoner.sim.predict.plan;

import dev.reckoner.sim.predict.scenario.Scenario;
import dev.reckoner.sim.predict.scenario.ScenarioFile;
import dev.reckoner.sim.predict.simulation.Outcome;
import dev.reckoner.sim.predict.sweep.Sweep;
import dev.reckoner.sim.report.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays the results out as tables, for every form of output. */
record PlanTables(ScenarioFile file, Scenario scenario, List<Run> runs) {
  record Section(String heading, Table<?> table) {}

  private record HostRow(Run run, Outcome.HostOutcome outcome) {}

  private record EntityRow(Run run, Statistics.Row row) {}

  /** The few figures that stand for a run when runs are compared, with fuller headings. */
  private static final List<Statistic<Outcome>> OVERVIEW =
      List.of(
          Statistics.named("pdus_per_second"),
          Statistics.named("saved_percent"),
          Statistics.named("useful_percent"),
          Statistics.named("arbitration_percent"),
          headed("peak_receive_per_second", "Receive\npeak PDU/s"),
          headed("mean_network_delay_ms", "Network\nmean ms"),
          Statistics.named("p99_network_delay_ms"),
          Statistics.named("late_percent"),
          Statistics.named("lost_percent"),
          Statistics.named("mean_error_m"));

  private static Statistic<Outcome> headed(String key, String heading) {
    return new Statistic<>(key, heading, Statistics.named(key).value());
  }

  /** What any search found, any caveat that goes with it, and what was run. */
  List<String> summary() {
    return Stream.of(Answers.found(runs).stream(), note().stream(), size().stream())
        .flatMap(lines -> lines)
        .toList();
  }

  Optional<String> note() {
    return Optional.of(scenario.note())
        .filter(note -> !note.isBlank())
        .map(note -> "Note: " + note);
  }

  Optional<String> size() {
    return runs.size() == 1 ? Optional.of(Answers.size(runs.get(0))) : Optional.empty();
  }

  /** For people: one run in full, or several side by side. */
  List<Section> sections() {
    List<Section> sections = new ArrayList<>();
    Run first = runs.get(0);
    if (runs.size() > 1) {
      sections.add(
          new Section(
              "Runs",
              Statistic.addTo(byRun(runs, run -> run), Statistics.of(OVERVIEW, Run::outcome))));
    } else if (first.search() != null) {
      sections.add(new Section("Values tried", trials(first.search(), OVERVIEW)));
    }
    if (!scenario.hosts().isEmpty()) {
      sections.add(new Section("Hosts", hosts(runs)));
    }
    if (runs.size() == 1) {
      sections.addAll(details(first.outcome()));
    }
    return sections;
  }

  private List<Section> details(Outcome outcome) {
    List<Statistics.Row> rows = new ArrayList<>(rows(outcome, outcome.entities()));
    rows.addAll(outcome.groups().size() > 1 ? rows(outcome, outcome.groups()) : List.of());
    rows.add(Statistics.total(outcome));
    List<Section> sections = new ArrayList<>();
    sections.add(new Section("Networks", media(outcome)));
    sections.add(
        new Section(
            "Rates (send and receive are PDU/s for each entity)", byName(rows, Statistics.RATES)));
    sections.add(
        new Section(
            "Delay in ms (transport adds the wait for the receiver's frame)",
            byName(rows, Statistics.DELAYS)));
    if (outcome.total().errors.distanceM.getCount() > 0) {
      sections.add(
          new Section(
              "Error as other simulators see it (X, Y and Z are ECEF, in m)",
              byName(rows, Statistics.ERRORS)));
    }
    sections.add(new Section("Interim results, each from the start", interim(outcome, OVERVIEW)));
    return sections;
  }

  /** For spreadsheets: a row for each run, or for each entity if those were kept. */
  Table<?> flat() {
    List<EntityRow> entities =
        runs.stream()
            .flatMap(
                run ->
                    rows(run.outcome(), run.outcome().entities()).stream()
                        .map(row -> new EntityRow(run, row)))
            .toList();
    return entities.isEmpty()
        ? Statistic.addTo(byRun(runs, run -> run), Statistics.of(Statistics.OF_RUN, Run::outcome))
        : Statistic.addTo(
            byRun(entities, EntityRow::run)
                .keyColumn("name", "Entity", entity -> entity.row.name()),
            Statistics.of(Statistics.OF_ROW, EntityRow::row));
  }

  /** For programs: everything about one run. */
  Map<String, @Nullable Object> json(Run run) {
    Outcome outcome = run.outcome();
    Map<String, @Nullable Object> json =
        Statistic.addTo(
                byRun(List.of(run), one -> one), Statistics.of(Statistics.OF_RUN, Run::outcome))
            .records()
            .get(0);
    json.put("seconds", outcome.seconds());
    json.put("networks", media(outcome).records());
    json.put("hosts", hosts(List.of(run)).records());
    json.put("groups", byName(rows(outcome, outcome.groups()), Statistics.OF_ROW).records());
    json.put("per_entity", byName(rows(outcome, outcome.entities()), Statistics.OF_ROW).records());
    json.put("interim", interim(outcome, Statistics.OF_RUN).records());
    if (run.search() != null) {
      json.put("trials", trials(run.search(), OVERVIEW).records());
    }
    json.put("note", scenario.note());
    json.put("scenario", file.text());
    return json;
  }

  /** A table that starts with the swept values and with what the search found. */
  private <T> Table<T> byRun(List<T> rows, Function<T, Run> runOf) {
    Table<T> table = new Table<>(rows);
    for (Sweep sweep : file.sweeps()) {
      table.keyColumn(
          sweep.key(),
          PlanTerms.ofSetting(sweep.key()).heading(),
          row -> sweep.valueIn(runOf.apply(row).combination()));
    }
    file.search()
        .ifPresent(
            search ->
                table.column(
                    "found",
                    PlanTerms.ofSetting(search.key()).heading(),
                    row -> runOf.apply(row).found()));
    return table;
  }

  private Table<HostRow> hosts(List<Run> shown) {
    List<HostRow> rows =
        shown.stream()
            .flatMap(run -> run.outcome().hosts().stream().map(host -> new HostRow(run, host)))
            .toList();
    return Statistic.addTo(
        (shown.size() > 1 ? byRun(rows, HostRow::run) : new Table<>(rows))
            .keyColumn("name", "Host", row -> row.outcome.host().name())
            .column("reckoner", "Box", row -> row.outcome.host().reckoner())
            .column(
                "feed",
                "Feed",
                row -> row.outcome.host().feed() == Scenario.Feed.FRAMES ? "frames" : "DIS")
            .column(
                "max_packets_per_second",
                "Limit\npackets/s",
                row -> row.outcome.host().maxPacketsPerSecond()),
        Statistics.of(Statistics.OF_HOST, HostRow::outcome));
  }

  private static Table<Search.Trial> trials(Search search, List<Statistic<Outcome>> statistics) {
    Set<String> keys = new HashSet<>();
    List<Statistic<Outcome>> columns =
        Stream.concat(
                statistics.stream(),
                search.settings().limits().keySet().stream()
                    .map(key -> headed(key, PlanTerms.ofFigure(key).heading())))
            .filter(statistic -> keys.add(statistic.key()))
            .toList();
    return Statistic.addTo(
        new Table<>(search.trials())
            .keyColumn(
                "value",
                PlanTerms.ofSetting(search.settings().key()).heading(),
                Search.Trial::value)
            .column("within_limits", "Within\nlimits", trial -> trial.exceeded().isEmpty()),
        Statistics.of(columns, Search.Trial::outcome));
  }

  private static Table<Outcome.Medium> media(Outcome outcome) {
    return Statistic.addTo(
        new Table<>(outcome.media()).keyColumn("name", "Network", Outcome.Medium::name),
        Statistics.OF_MEDIUM);
  }

  private static Table<Outcome> interim(Outcome outcome, List<Statistic<Outcome>> statistics) {
    return Statistic.addTo(
        new Table<>(outcome.interim()).keyColumn("seconds", "Until\ns", Outcome::seconds),
        statistics);
  }

  private static List<Statistics.Row> rows(Outcome outcome, List<Outcome.Part> parts) {
    return parts.stream()
        .map(part -> new Statistics.Row(part.name(), part.tally(), outcome.seconds()))
        .toList();
  }

  private static Table<Statistics.Row> byName(
      List<Statistics.Row> rows, List<Statistic<Statistics.Row>> statistics) {
    return Statistic.addTo(
        new Table<>(rows).keyColumn("name", "Name", Statistics.Row::name), statistics);
  }
}
