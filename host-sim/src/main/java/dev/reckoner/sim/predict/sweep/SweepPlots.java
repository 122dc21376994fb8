package dev.reckoner.sim.predict.sweep;

import dev.reckoner.sim.report.HtmlReport;
import dev.reckoner.sim.report.Plot;
import dev.reckoner.sim.report.Term;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Plots results against the first sweep, with a line for each combination of the others. */
public final class SweepPlots<T> {
  /** More lines than this would fill the page with plots that nobody reads. */
  private static final int MOST_LINES = 40;

  /** One quantity to plot. */
  public record Measure<T>(String name, ToDoubleFunction<T> value) {}

  private final HtmlReport page;
  private final Sweep first;
  private final boolean numeric;
  private final String xLabel;
  private final Function<T, Map<String, String>> combinationOf;
  private final Map<String, List<T>> lines = new LinkedHashMap<>();

  /**
   * Starts a page's plots. A sweep of one value only sets its key, so it is neither an axis nor a
   * part of a line's name.
   *
   * @param termOf gives the words for a sweep's key
   */
  public SweepPlots(
      HtmlReport page,
      List<Sweep> sweeps,
      Function<String, Term> termOf,
      List<T> results,
      Function<T, Map<String, String>> combinationOf) {
    List<Sweep> varied = sweeps.stream().filter(Sweep::varies).toList();
    this.page = page;
    this.combinationOf = combinationOf;
    first = varied.isEmpty() ? sweeps.get(0) : varied.get(0);
    numeric = first.isNumeric();
    xLabel = termOf.apply(first.key()).axisLabel();
    for (T result : results) {
      String label =
          varied.stream()
              .skip(1)
              .map(
                  sweep ->
                      termOf
                          .apply(sweep.key())
                          .named(Sweep.inWords(sweep.textIn(combinationOf.apply(result)))))
              .collect(Collectors.joining(", "));
      lines.computeIfAbsent(Term.capitalised(label), unused -> new ArrayList<>()).add(result);
    }
    if (lines.size() > MOST_LINES) {
      page.caveat(
          "The plots show the first "
              + MOST_LINES
              + " of "
              + lines.size()
              + " lines. The table has every run.");
    }
  }

  /**
   * Adds one plot of the measures. If there are several lines, each measure has its own plot, so
   * that a line's look stands for its combination and nothing else.
   */
  public SweepPlots<T> add(String title, String unit, List<Measure<T>> measures) {
    if (lines.size() == 1) {
      Plot plot = empty(title, unit);
      lines
          .values()
          .forEach(results -> measures.forEach(one -> draw(plot, one.name, results, one)));
      page.plot(plot);
      return this;
    }
    for (Measure<T> measure : measures) {
      Plot plot = empty(title.equals(measure.name) ? title : title + ": " + measure.name, unit);
      lines.entrySet().stream()
          .limit(MOST_LINES)
          .forEach(line -> draw(plot, line.getKey(), line.getValue(), measure));
      page.plot(plot);
    }
    return this;
  }

  /** Adds a plot of one quantity. */
  public SweepPlots<T> add(String title, String unit, ToDoubleFunction<T> value) {
    return add(title, unit, List.of(new Measure<>(title, value)));
  }

  private Plot empty(String title, String unit) {
    Plot plot =
        new Plot(title, xLabel, unit)
            .categories(numeric ? List.of() : first.values().stream().map(Sweep::inWords).toList());
    return unit.equals("%") ? plot : plot.logIfWide();
  }

  private void draw(Plot plot, String label, List<T> results, Measure<T> measure) {
    plot.add(label, numeric ? Plot.Style.LINE : Plot.Style.MARKS, results, this::x, measure.value);
  }

  private double x(T result) {
    String value = first.textIn(combinationOf.apply(result));
    return numeric ? Double.parseDouble(value) : first.values().indexOf(value);
  }
}
