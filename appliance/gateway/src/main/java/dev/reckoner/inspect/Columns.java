package dev.reckoner.inspect;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Rows of text in aligned columns, with numbers to the right. */
final class Columns {
  private final List<String[]> rows = new ArrayList<>();
  private final int[] widths;
  private final boolean[] numeric;

  Columns(String... headings) {
    widths = new int[headings.length];
    numeric = new boolean[headings.length];
    add((Object[]) headings);
  }

  static Object rounded(double value, int decimals) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_UP)
        : "-";
  }

  /** A double is shown to two decimals. */
  void add(Object... cells) {
    String[] row = new String[widths.length];
    for (int i = 0; i < row.length; i++) {
      row[i] = String.valueOf(cells[i] instanceof Double value ? rounded(value, 2) : cells[i]);
      widths[i] = Math.max(widths[i], row[i].length());
      numeric[i] |= cells[i] instanceof Number;
    }
    rows.add(row);
  }

  String text() {
    StringBuilder text = new StringBuilder();
    for (String[] row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < row.length; i++) {
        String padding = " ".repeat(widths[i] - row[i].length());
        line.append(numeric[i] ? padding + row[i] : row[i] + padding).append("  ");
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }
}
