package dev.reckoner.sim.predict.plan;

import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.predict.scenario.SearchSettings;
import dev.reckoner.sim.predict.simulation.Outcome;
import dev.reckoner.sim.predict.sweep.Sweep;
import dev.reckoner.sim.report.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says in sentences what a plan ran, and what its searches found. */
final class Answers {
  private Answers() {}

  /** What each search found. */
  static List<String> found(List<Run> runs) {
    List<String> lines = new ArrayList<>();
    for (Run run : runs) {
      if (run.search() != null) {
        lines.add(
            Term.capitalised(where(run) + answer(run.search().settings(), run.found()) + "."));
      }
    }
    return lines;
  }

  /** The size of a run that is reported alone. */
  static String size(Run run) {
    Outcome outcome = run.outcome();
    return Term.capitalised(
        where(run)
            + "the results are for "
            + outcome.total().entities
            + (outcome.total().entities == 1 ? " entity" : " entities")
            + " over "
            + Bounds.plain(outcome.seconds())
            + " s.");
  }

  private static String where(Run run) {
    return run.combination().isEmpty()
        ? ""
        : run.combination().entrySet().stream()
            .map(
                set -> {
                  Term term = PlanTerms.ofSetting(set.getKey());
                  return "the "
                      + term.words()
                      + " is "
                      + term.amount(Sweep.inWords(set.getValue()));
                })
            .collect(Collectors.joining(" and ", "where ", ", "));
  }

  private static String answer(SearchSettings search, @Nullable Integer found) {
    Term setting = PlanTerms.ofSetting(search.key());
    String verdict;
    if (found == null) {
      verdict = " cannot be even " + setting.amount(grouped(search.from()));
    } else if (found == search.to()) {
      verdict = " can be " + setting.amount(grouped(found)) + ", the end of the search,";
    } else {
      verdict = " can be up to " + setting.amount(grouped(found));
    }
    return search.limits().entrySet().stream()
        .map(
            limit -> {
              Term figure = PlanTerms.ofFigure(limit.getKey());
              return "the "
                  + figure.words()
                  + " at most "
                  + figure.amount(Bounds.plain(limit.getValue()));
            })
        .collect(Collectors.joining(" and ", "the " + setting.words() + verdict + " with ", ""));
  }

  private static String grouped(int value) {
    return String.format(Locale.ROOT, "%,d", value);
  }
}
