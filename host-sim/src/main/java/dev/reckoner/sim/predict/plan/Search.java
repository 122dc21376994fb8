package dev.reckoner.sim.predict.plan;

import dev.reckoner.input.BadInputException;
import dev.reckoner.sim.predict.scenario.SearchSettings;
import dev.reckoner.sim.predict.simulation.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;

/**
 * Finds the largest value that keeps within the limits, by doubling and then halving. It takes for
 * granted that results worsen as the value grows.
 */
record Search(SearchSettings settings, List<Trial> trials) {
  /** The search stops this near the answer, as a share of it: closer is lost in the noise. */
  private static final double PRECISION = 0.005;

  /** One value tried, and the figures that were over their limits there. */
  record Trial(int value, Outcome outcome, List<String> exceeded) {}

  /** Runs the scenario at one value. */
  interface Runner {
    Outcome run(int value, DoubleConsumer progress);
  }

  static Search run(SearchSettings settings, Runner runner, DoubleConsumer progress) {
    List<Trial> trials = new ArrayList<>();
    double mostTrials =
        Math.log((settings.to() + 1.0) / (settings.from() + 1) / PRECISION) / Math.log(2) + 2;
    int good = -1;
    int bad = -1;
    for (int value = settings.from(); ; ) {
      int done = trials.size();
      Outcome outcome =
          runner.run(value, share -> progress.accept(Math.min((done + share) / mostTrials, 1)));
      Trial trial = new Trial(value, outcome, exceeded(settings, outcome));
      trials.add(trial);
      if (trial.exceeded.isEmpty()) {
        good = value;
      } else {
        bad = value;
      }
      if (good < 0
          || good == settings.to()
          || (bad >= 0 && bad - good <= Math.max(1, good * PRECISION))) {
        trials.sort(Comparator.comparingInt(Trial::value));
        return new Search(settings, trials);
      }
      value = bad < 0 ? Math.min(Math.max(2 * good, 1), settings.to()) : (good + bad) / 2;
    }
  }

  private static List<String> exceeded(SearchSettings settings, Outcome outcome) {
    List<String> exceeded = new ArrayList<>();
    settings
        .limits()
        .forEach(
            (key, limit) -> {
              double figure = Statistics.named(key).value().applyAsDouble(outcome);
              // With no figure because nothing arrived, the limit is broken. Otherwise it is a
              // slip.
              if (!Double.isFinite(figure) && outcome.total().networkDelayMs.getCount() > 0) {
                throw new BadInputException(
                    "search.limits."
                        + key
                        + ": not measured in this scenario; errors need entities that move,"
                        + " host_ figures a [[host]], and transport delay two simulators");
              }
              if (!(Double.isFinite(figure) && figure <= limit)) {
                exceeded.add(key);
              }
            });
    return exceeded;
  }

  Optional<Trial> best() {
    return trials.stream()
        .filter(trial -> trial.exceeded.isEmpty())
        .max(Comparator.comparingInt(Trial::value));
  }

  /** The best trial's outcome or, if even the first was over a limit, that one's. */
  Outcome outcome() {
    return best().orElse(trials.get(0)).outcome();
  }
}
