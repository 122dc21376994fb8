package dev.reckoner.sim.predict.plan;

import dev.reckoner.dis.DatagramSink;
import dev.reckoner.sim.predict.scenario.ScenarioFile;
import dev.reckoner.sim.predict.scenario.SearchSettings;
import dev.reckoner.sim.predict.simulation.Outcome;
import dev.reckoner.sim.predict.simulation.Simulation;
import dev.reckoner.sim.predict.sweep.Sweep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** The result at one combination of swept values: a single run, or the best of a search. */
record Run(Map<String, String> combination, Outcome outcome, @Nullable Search search) {
  /** Runs everything that the file asks for, having first checked all of it. */
  static List<Run> all(
      ScenarioFile file, boolean perEntity, DatagramSink tap, DoubleConsumer progress) {
    List<Map<String, String>> combinations = Sweep.combinations(file.sweeps());
    SearchSettings settings = file.search().orElse(null);
    for (Map<String, String> combination : combinations) {
      file.scenario(
          settings == null ? combination : with(combination, settings.key(), settings.to()));
    }
    List<Run> runs = new ArrayList<>();
    for (Map<String, String> combination : combinations) {
      DoubleConsumer own = share -> progress.accept((runs.size() + share) / combinations.size());
      if (settings == null) {
        runs.add(
            new Run(
                combination,
                new Simulation(file.scenario(combination), tap).run(perEntity, own),
                null));
      } else {
        Search search =
            Search.run(
                settings,
                (value, trial) ->
                    new Simulation(file.scenario(with(combination, settings.key(), value)), tap)
                        .run(perEntity, trial),
                own);
        runs.add(new Run(combination, search.outcome(), search));
      }
    }
    return runs;
  }

  private static Map<String, String> with(Map<String, String> combination, String key, int value) {
    Map<String, String> overrides = new HashMap<>(combination);
    overrides.put(key, Integer.toString(value));
    return overrides;
  }

  /** What the search found, if there was one and it found anything. */
  @Nullable Integer found() {
    return search == null ? null : search.best().map(Search.Trial::value).orElse(null);
  }
}
