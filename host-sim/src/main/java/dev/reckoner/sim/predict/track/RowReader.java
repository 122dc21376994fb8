package dev.reckoner.sim.predict.track;

import static dev.reckoner.sim.predict.track.TrackColumn.DATE;
import static dev.reckoner.sim.predict.track.TrackColumn.HEIGHT;
import static dev.reckoner.sim.predict.track.TrackColumn.LATITUDE;
import static dev.reckoner.sim.predict.track.TrackColumn.LONGITUDE;
import static dev.reckoner.sim.predict.track.TrackColumn.POSITION;
import static dev.reckoner.sim.predict.track.TrackColumn.TIME;
import static java.util.Objects.requireNonNull;

import dev.reckoner.math.Nanos;
import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.predict.track.TrackSettings.DecimalMark;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Settles each column's unit and decimal mark from the top of a table, and then reads its cells.
 */
final class RowReader {
  private static final int ROWS_LOOKED_AT = 1000;
  private static final double MOST_S = 4e9;
  private static final Pattern WITH_UNIT = Pattern.compile("(.*\\d)[ \u00A0]*([\\p{L}°]+)");

  /** Between the halves of "50.1,8.2", "50,1; 8,2", "50,1, 8,2" or "50.1 8.2". */
  private static final List<Pattern> BETWEEN =
      Stream.of(" *[;/] *", ", +", ",", "(?<=[NS]) +", " +").map(Pattern::compile).toList();

  private final Headings headings;
  private final TrackSettings settings;
  private final Map<TrackColumn, TrackUnit> units = new EnumMap<>(TrackColumn.class);
  private final Map<TrackColumn, DecimalMark> marks = new EnumMap<>(TrackColumn.class);
  private final List<String> unitRow;
  private final boolean joinsDate;
  private final boolean hasSemicolons;

  RowReader(TrackTable table, TrackSettings settings, TrackNotes notes) {
    this.headings = table.headings();
    this.settings = settings;
    hasSemicolons = table.separator() == ';';
    List<List<String>> rows = table.firstRows(ROWS_LOOKED_AT);
    unitRow = !rows.isEmpty() && isUnitRow(rows.get(0)) ? rows.remove(0) : List.of();
    List<String> unitCells =
        unitRow.isEmpty() && isUnitRow(table.above()) ? table.above() : unitRow;
    String time = firstValue(rows, TIME);
    joinsDate =
        headings.has(DATE) && time.matches("\\d+:.*") && !firstValue(rows, DATE).contains(":");
    findMarks(rows);
    List<String> used = new ArrayList<>();
    for (TrackColumn column : headings.used()) {
      String value = firstValue(rows, column);
      String unit =
          column == TIME && isClock(value)
              ? (joinsDate ? " and " + Cells.quoted(headings.text(DATE)) : "") + " as a clock time"
              : " in " + findUnit(column, headings.cell(unitCells, column), value, notes);
      used.add(column.label() + " from " + Cells.quoted(headings.text(column)) + unit);
    }
    notes.note("Columns: " + String.join("; ", used) + ".");
    if (marks.containsValue(DecimalMark.COMMA)) {
      notes.note("Numbers have decimal commas.");
    }
    if (!headings.areOfExport() && !headings.unused().isEmpty()) {
      notes.caution(
          "Not used: "
              + headings.unused().stream().map(Cells::quoted).collect(Collectors.joining(", "))
              + ". To use one, give --columns NAME=HEADING.");
    }
  }

  private boolean isUnitRow(List<String> row) {
    return headings.used().stream()
            .noneMatch(column -> headings.cell(row, column).matches("[-+.,]?\\d.*"))
        && headings.used().stream()
            .anyMatch(column -> column.unitIn(headings.cell(row, column)).isPresent())
        && row.size() > 2;
  }

  private String firstValue(List<List<String>> rows, TrackColumn column) {
    return rows.stream()
        .map(row -> headings.cell(row, column))
        .filter(cell -> !Cells.isBlank(cell))
        .findFirst()
        .orElse("");
  }

  /** A column that proves no mark of its own takes that of the first that does. */
  private void findMarks(List<List<String>> rows) {
    for (TrackColumn column : headings.used()) {
      rows.stream()
          .flatMap(row -> Cells.markOf(withoutUnit(headings.cell(row, column))).stream())
          .findFirst()
          .ifPresent(mark -> marks.put(column, mark));
    }
    DecimalMark given = settings.decimalMark();
    Optional<DecimalMark> usual = marks.values().stream().findFirst();
    for (TrackColumn column : TrackColumn.values()) {
      if (given != null) {
        marks.put(column, given);
      }
      usual.ifPresent(mark -> marks.putIfAbsent(column, mark));
    }
  }

  /** Returns the unit's name, and where it came from unless the file names it. */
  private String findUnit(TrackColumn column, String unitCell, String value, TrackNotes notes) {
    Optional<TrackUnit> named =
        column
            .unitIn(headings.text(column))
            .or(() -> column.unitIn(unitCell))
            .or(
                () ->
                    column.kind.find(
                        value.substring(withoutUnit(value).length()).replaceAll("\\h", "")));
    boolean isCoordinate = column == LATITUDE || column == LONGITUDE || column == POSITION;
    Optional<TrackUnit> given =
        settings.units().stream()
            .filter(unit -> unit.kind == column.kind && !isCoordinate)
            .findFirst();
    if (named.isPresent()) {
      if (given.isPresent() && !given.equals(named)) {
        notes.caution(
            "The file gives %s in %s, so %s does not apply to it."
                .formatted(
                    Cells.quoted(headings.text(column)),
                    named.get().label(),
                    column.kind.option()));
      }
      return use(column, named.get(), "");
    }
    if (given.isPresent()) {
      return use(column, given.get(), " (by " + column.kind.option() + ")");
    }
    Optional<Tracker> tracker = headings.tracker();
    if (column == HEIGHT && tracker.isPresent()) {
      return use(column, tracker.get().heightUnit, " (as " + tracker.get().title + " writes it)");
    }
    if (column == TIME && value.matches("\\d{12,19}([.,]\\d*)?")) {
      int digits = value.split("[.,]", -1)[0].length();
      return use(
          column,
          digits < 15
              ? TrackUnit.MILLISECONDS
              : digits < 18 ? TrackUnit.MICROSECONDS : TrackUnit.NANOSECONDS,
          " (a Unix time, by its size)");
    }
    if (column == HEIGHT && !headings.text(column).equalsIgnoreCase("height")) {
      notes.caution(
          Cells.quoted(headings.text(column))
              + " names no unit, and is taken as metres. If it is in feet, add (ft) to the heading"
              + " or give study --length-unit ft.");
    }
    return use(column, column.kind.usual(), isCoordinate ? "" : " (assumed)");
  }

  private String use(TrackColumn column, TrackUnit unit, String source) {
    units.put(column, unit);
    return unit.label() + source;
  }

  private static String withoutUnit(String cell) {
    Matcher parts = WITH_UNIT.matcher(cell);
    return parts.matches() ? parts.group(1) : cell;
  }

  private static boolean isClock(String cell) {
    return !Cells.isPlain(cell)
        ? !cell.isEmpty() && !Cells.isNumber(Cells.tidy(withoutUnit(cell)))
        : cell.length() == 14 && cell.matches("(19|20)\\d{12}");
  }

  /** Whether a row has a time and a place. */
  boolean isFix(List<String> row) {
    return !Cells.isBlank(headings.cell(row, TIME))
        && (headings.has(POSITION)
            ? !Cells.isBlank(headings.cell(row, POSITION).replace(",", ""))
            : !Cells.isBlank(headings.cell(row, headings.axes().get(0)))
                && !Cells.isBlank(headings.cell(row, headings.axes().get(1))));
  }

  boolean isUnits(List<String> row) {
    return row.equals(unitRow);
  }

  TrackUnit unit(TrackColumn column) {
    return units.getOrDefault(column, column.kind.usual());
  }

  TimeCell time(List<String> row) {
    if (units.containsKey(TIME)) {
      return TimeCell.of(Nanos.ofSeconds(value(row, TIME)));
    }
    try {
      String cell = headings.cell(row, TIME);
      return TimeCell.parse(joinsDate ? headings.cell(row, DATE) + " " + cell : cell);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("time: " + e.getMessage(), e);
    }
  }

  /** In metres, seconds or degrees, and NaN for a blank. */
  double value(List<String> row, TrackColumn column) {
    boolean isCoordinate = column == LATITUDE || column == LONGITUDE;
    try {
      String cell =
          isCoordinate && headings.has(POSITION) ? half(row, column) : headings.cell(row, column);
      if (Cells.isBlank(cell)) {
        return Double.NaN;
      }
      double value =
          isCoordinate
              ? Cells.coordinate(cell, column == LATITUDE ? "NS" : "EW") * unit(column).size
              : measure(cell, column);
      double most =
          column == LATITUDE ? 90 : column == LONGITUDE ? 360 : column == TIME ? MOST_S : 1e9;
      if (Math.abs(value) > most) {
        throw new IllegalArgumentException(
            Cells.quoted(cell) + " is beyond ±" + Bounds.plain(most));
      }
      return value;
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(column.label() + ": " + e.getMessage(), e);
    }
  }

  private double measure(String cell, TrackColumn column) {
    if (!Character.isDigit(cell.charAt(cell.length() - 1))) {
      // ADS-B decoders write this for the height of an aircraft that has landed.
      if (column == HEIGHT && cell.equalsIgnoreCase("ground")) {
        return Double.NaN;
      }
      Matcher parts = WITH_UNIT.matcher(cell.replace('\uFFFD', '°'));
      Optional<TrackUnit> own =
          parts.matches() ? column.kind.find(parts.group(2)) : Optional.empty();
      if (own.isPresent()) {
        return Cells.number(requireNonNull(parts.group(1)), marks.get(column)) * own.get().size;
      }
    }
    // Semicolons come from countries that write 9.000 for nine thousand.
    if (hasSemicolons
        && !marks.containsKey(column)
        && cell.contains(".")
        && Cells.isNumber(cell)
        && Cells.markOf(cell).isEmpty()) {
      throw Cells.ambiguous("point", cell);
    }
    return Cells.number(cell, marks.get(column)) * unit(column).size;
  }

  private String half(List<String> row, TrackColumn column) {
    String cell = headings.cell(row, POSITION);
    String bare =
        cell.startsWith("(") && cell.endsWith(")") ? cell.substring(1, cell.length() - 1) : cell;
    for (Pattern between : BETWEEN) {
      String[] halves = between.split(bare, -1);
      if (halves.length == 2 && !Cells.isBlank(halves[0]) && !Cells.isBlank(halves[1])) {
        return halves[column == LATITUDE ? 0 : 1];
      }
    }
    throw new IllegalArgumentException(
        "expected a latitude and a longitude, as in \"50.1,8.2\", found " + Cells.quoted(cell));
  }
}
