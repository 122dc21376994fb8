package dev.reckoner.sim.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A chart for an {@link HtmlReport}. */
public final class Plot {
  /** How a series is drawn. Its colour, dashes and mark go by its label, across the whole page. */
  public enum Style {
    /** A line with marks along it. */
    LINE,
    /** Marks alone. */
    MARKS,
    /** A wide pale line with no marks, for one series of a plot at most. */
    BAND,
    /** A thin line with no marks, for one series of a plot at most. */
    TRACE
  }

  private static final int MOST_SERIES_IN_A_PART = 10;

  /** Points in order; a null y leaves a gap. */
  record Series(String label, Style style, List<Double> x, List<@Nullable Double> y) {}

  record Data(
      String title,
      String xLabel,
      String yLabel,
      boolean map,
      boolean logY,
      List<String> categories,
      List<Series> series) {}

  private final String title;
  private final String xLabel;
  private final String yLabel;
  private final List<Series> series = new ArrayList<>();
  private List<String> categories = List.of();
  private boolean map;
  private boolean logY;

  /** Plots y against x, with y from zero. */
  public Plot(String title, String xLabel, String yLabel) {
    this.title = title;
    this.xLabel = xLabel;
    this.yLabel = yLabel;
  }

  /** Makes this a view from above: both axes to one scale, and lines that may turn back. */
  public Plot asMap() {
    map = true;
    return this;
  }

  /** Makes the y axis logarithmic if the values span more than a factor of 100. */
  public Plot logIfWide() {
    logY = true;
    return this;
  }

  /** Names the x values 0, 1, 2 and so on. */
  public Plot categories(List<String> names) {
    categories = List.copyOf(names);
    return this;
  }

  public <T> Plot line(String label, List<T> points, ToDoubleFunction<T> x, ToDoubleFunction<T> y) {
    return add(label, Style.LINE, points, x, y);
  }

  /** A y that is not finite leaves a gap. */
  public <T> Plot add(
      String label, Style style, List<T> points, ToDoubleFunction<T> x, ToDoubleFunction<T> y) {
    List<@Nullable Double> values = new ArrayList<>();
    points.stream()
        .mapToDouble(y)
        .forEach(value -> values.add(Double.isFinite(value) ? value : null));
    series.add(new Series(label, style, points.stream().map(x::applyAsDouble).toList(), values));
    return this;
  }

  /** The series that have any points, shared evenly among as few charts as can be read. */
  List<Data> parts() {
    List<Series> drawn =
        series.stream().filter(one -> one.y().stream().anyMatch(Objects::nonNull)).toList();
    int parts = (drawn.size() + MOST_SERIES_IN_A_PART - 1) / MOST_SERIES_IN_A_PART;
    return IntStream.range(0, parts)
        .mapToObj(
            i ->
                new Data(
                    parts == 1 ? title : title + " (" + (i + 1) + " of " + parts + ")",
                    xLabel,
                    yLabel,
                    map,
                    logY,
                    categories,
                    drawn.subList(i * drawn.size() / parts, (i + 1) * drawn.size() / parts)))
        .toList();
  }
}
