package dev.reckoner.sim.predict.sweep;

import static java.util.Objects.requireNonNull;

import dev.reckoner.sim.report.Plot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Plots results against the first sweep, with a line for each combination of the others. */
public final class SweepPlots<T> {
  private final Sweep first;
  private final boolean numeric;
  private final Function<T, Map<String, String>> combinationOf;
  private final Map<String, List<T>> lines = new LinkedHashMap<>();

  public SweepPlots(
      List<Sweep> sweeps, List<T> results, Function<T, Map<String, String>> combinationOf) {
    first = sweeps.get(0);
    numeric = first.isNumeric();
    this.combinationOf = combinationOf;
    for (T result : results) {
      String label =
          sweeps.stream()
              .skip(1)
              .map(
                  sweep ->
                      sweep.key().replaceFirst(".*\\.", "")
                          + " "
                          + combinationOf.apply(result).get(sweep.key()))
              .collect(Collectors.joining(", "));
      lines.computeIfAbsent(label, unused -> new ArrayList<>()).add(result);
    }
  }

  /** One quantity to plot. */
  public record Measure<T>(String name, ToDoubleFunction<T> value) {}

  public Plot plot(String title, String unit, List<Measure<T>> measures) {
    Plot plot = new Plot(title, first.key(), unit).categories(numeric ? List.of() : first.values());
    if (!unit.equals("%")) {
      plot.logIfWide();
    }
    lines.forEach(
        (label, results) -> {
          for (Measure<T> measure : measures) {
            Plot.Style stroke =
                measure.equals(measures.get(0)) ? Plot.Style.LINE : Plot.Style.DASHED;
            plot.add(
                label.isEmpty() ? measure.name() : measure.name() + " (" + label + ")",
                numeric ? stroke : Plot.Style.DOTS,
                results,
                this::x,
                measure.value());
          }
        });
    return plot;
  }

  private double x(T result) {
    String value = requireNonNull(combinationOf.apply(result).get(first.key()));
    return numeric ? Double.parseDouble(value) : first.values().indexOf(value);
  }
}
