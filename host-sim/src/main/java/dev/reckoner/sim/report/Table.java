package dev.reckoner.sim.report;

import dev.reckoner.output.Columns;
import dev.reckoner.output.Columns.Shown;
import dev.reckoner.output.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/**
 * Rows of results, with their columns declared once for text, CSV, JSON and HTML. A cell is text, a
 * number, a boolean or null; a number that is not finite counts as null.
 */
public final class Table<T> {
  /** Reads one cell from a row. */
  public interface Cell<T> {
    @Nullable Object of(T row);
  }

  private record Column<T>(String key, String heading, Cell<T> cell) {
    @Nullable Object value(T row) {
      Object value = cell.of(row);
      return value instanceof Double number && !Double.isFinite(number) ? null : value;
    }
  }

  /** The first {@code keyColumns} name a row, so a page that cuts the table repeats them. */
  record OnPage(List<Shown> columns, int keyColumns) {}

  /** What a spreadsheet would take for the start of a formula. */
  private static final Pattern FORMULA = Pattern.compile("^\\s*[=+\\-@]");

  private final List<T> rows;
  private final List<Column<T>> columns = new ArrayList<>();
  private int keyColumns;

  public Table(List<T> rows) {
    this.rows = List.copyOf(rows);
  }

  /**
   * Adds a column.
   *
   * @param key names the column in JSON and CSV
   * @param heading names it for people; a line break starts a second line, for the unit. An empty
   *     first line continues that of the column before.
   */
  public Table<T> column(String key, String heading, Cell<T> cell) {
    columns.add(new Column<>(key, heading, cell));
    return this;
  }

  /** Adds a column that, with those before it, tells one row from another. */
  public Table<T> keyColumn(String key, String heading, Cell<T> cell) {
    column(key, heading, cell);
    keyColumns = (int) columns.stream().filter(column -> !column.heading().isEmpty()).count();
    return this;
  }

  /** A column for JSON and CSV only. */
  public Table<T> detail(String key, Cell<T> cell) {
    return column(key, "", cell);
  }

  /** One map for each row, ready for {@link Json#line}. */
  public List<Map<String, @Nullable Object>> records() {
    List<Map<String, @Nullable Object>> records = new ArrayList<>();
    for (T row : rows) {
      Map<String, @Nullable Object> cells = new LinkedHashMap<>();
      columns.forEach(column -> cells.put(column.key(), column.value(row)));
      records.add(cells);
    }
    return records;
  }

  public String csv() {
    StringBuilder text = new StringBuilder();
    try (CSVPrinter printer =
        CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get().print(text)) {
      printer.printRecord(columns.stream().map(column -> inert(column.key())));
      for (T row : rows) {
        printer.printRecord(columns.stream().map(column -> inert(column.value(row))));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static @Nullable Object inert(@Nullable Object value) {
    return value instanceof String text && FORMULA.matcher(text).find() ? "'" + text : value;
  }

  /** Aligned columns, with numbers to the right. */
  public String text() {
    return Columns.align(shown());
  }

  /** A page may part any column from the one before, so each has its whole heading. */
  OnPage forPage() {
    List<Shown> whole = new ArrayList<>();
    String firstLine = "";
    for (Shown column : shown()) {
      String heading = (column.heading().startsWith("\n") ? firstLine : "") + column.heading();
      firstLine = heading.lines().findFirst().orElse("");
      whole.add(new Shown(heading, column.numeric(), column.cells()));
    }
    return new OnPage(whole, keyColumns);
  }

  private List<Shown> shown() {
    return columns.stream()
        .filter(column -> !column.heading().isEmpty())
        .map(
            column ->
                new Shown(
                    column.heading(),
                    rows.stream().noneMatch(row -> column.value(row) instanceof String),
                    rows.stream().map(row -> show(column.value(row))).toList()))
        .toList();
  }

  private static String show(@Nullable Object value) {
    if (value instanceof Double || value instanceof Float) {
      return Numbers.brief(((Number) value).doubleValue());
    }
    if (value instanceof Boolean flag) {
      return flag ? "yes" : "no";
    }
    return value == null ? "-" : Terminal.oneLine(value.toString());
  }
}
