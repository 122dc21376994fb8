package dev.reckoner.sim.predict.plan;

import dev.reckoner.sim.report.Table;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** One figure of the results, with its name for programs and its heading for people. */
record Statistic<T>(String key, String heading, ToDoubleFunction<T> value) {
  /** A whole count, which JSON and CSV then give without a decimal point. */
  Number cell(T source) {
    double number = value.applyAsDouble(source);
    return number == (long) number ? (Number) (long) number : (Number) number;
  }

  /** The same figure, of the part of something larger. */
  <U> Statistic<U> of(Function<U, T> part) {
    return new Statistic<>(key, heading, whole -> value.applyAsDouble(part.apply(whole)));
  }

  static <T> Table<T> addTo(Table<T> table, List<Statistic<T>> statistics) {
    statistics.forEach(
        statistic -> table.column(statistic.key, statistic.heading, statistic::cell));
    return table;
  }
}
