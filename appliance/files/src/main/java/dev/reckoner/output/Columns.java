package dev.reckoner.output;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table for people to read, in aligned columns with numbers to the right. Either make one and add
 * its rows, or give whole columns to {@link #align}.
 */
public final class Columns {
  /**
   * One column as people see it. A line break in the heading starts a second line, such as for a
   * unit.
   */
  public record Shown(String heading, boolean numeric, List<String> cells) {}

  private final List<String> headings;
  private final List<Object[]> rows = new ArrayList<>();

  public Columns(String... headings) {
    this.headings = List.of(headings);
  }

  /** A cell that shows this many decimals, or a dash if the value is not finite. */
  public static Object rounded(double value, int decimals) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP)
        : "-";
  }

  /**
   * Adds a row. A double is shown to two decimals, and a column with any number goes to the right.
   */
  public void add(Object... cells) {
    rows.add(cells);
  }

  public String text() {
    return align(IntStream.range(0, headings.size()).mapToObj(this::column).toList());
  }

  private Shown column(int index) {
    List<Object> cells = rows.stream().map(row -> row[index]).toList();
    return new Shown(
        headings.get(index),
        cells.stream().anyMatch(Number.class::isInstance),
        cells.stream()
            .map(cell -> String.valueOf(cell instanceof Double value ? rounded(value, 2) : cell))
            .toList());
  }

  /**
   * Sets columns of equal length side by side, two spaces apart, and ends each line with a line
   * break.
   */
  public static String align(List<Shown> columns) {
    int headingLines =
        columns.stream().mapToInt(column -> (int) column.heading.lines().count()).max().orElse(0);
    StringBuilder[] lines =
        new StringBuilder[columns.isEmpty() ? 0 : headingLines + columns.get(0).cells.size()];
    Arrays.setAll(lines, i -> new StringBuilder());
    for (Shown column : columns) {
      List<String> cells = new ArrayList<>(column.heading.lines().map(Terminal::oneLine).toList());
      cells.addAll(Collections.nCopies(headingLines - cells.size(), ""));
      cells.addAll(column.cells);
      int width = cells.stream().mapToInt(String::length).max().orElse(0);
      for (int i = 0; i < lines.length; i++) {
        String padding = " ".repeat(width - cells.get(i).length());
        lines[i]
            .append(column.numeric ? padding + cells.get(i) : cells.get(i) + padding)
            .append("  ");
      }
    }
    return Stream.of(lines)
        .map(line -> line.toString().stripTrailing() + "\n")
        .collect(Collectors.joining());
  }
}
