package dev.reckoner.sim.predict.track;

import static dev.reckoner.sim.predict.track.TrackColumn.ID;
import static dev.reckoner.sim.predict.track.TrackColumn.MARKING;

import dev.reckoner.input.BadInputException;
import dev.reckoner.sim.predict.track.TrackSettings.DateOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gathers the rows of one aircraft or vehicle, and dates them. */
final class FixReader {
  private static final int MOST_LISTED = 10;

  private final TrackTable table;
  private final Headings headings;
  private final RowReader cells;
  private final TrackSettings settings;
  private final TrackNotes notes;
  private final List<TimeCell> times = new ArrayList<>();
  private final List<double[]> values = new ArrayList<>();
  private final Map<String, Integer> rowsByName = new LinkedHashMap<>();
  private String lastName = "";
  private int changesOfName;
  private int rowsWithoutFix;
  private int rowsCutShort;

  private FixReader(TrackTable table, RowReader cells, TrackSettings settings, TrackNotes notes) {
    this.table = table;
    this.headings = table.headings();
    this.cells = cells;
    this.settings = settings;
    this.notes = notes;
  }

  /** In the order of the file. */
  static List<Fix> read(
      TrackTable table, RowReader cells, TrackSettings settings, TrackNotes notes) {
    FixReader reader = new FixReader(table, cells, settings, notes);
    table.readAll(reader::take, notes);
    List<Fix> fixes = reader.dated();
    reader.checkNames(fixes);
    notes.count(reader.rowsWithoutFix, "Rows left out for lack of a time or a position");
    notes.count(reader.rowsCutShort, "Rows left out for being cut short");
    return fixes;
  }

  /** The position and attitude of a row, laid out as in a {@link Fix}. */
  static double[] values(List<String> row, Headings headings, RowReader cells) {
    double[] values = new double[Fix.VALUES];
    for (int i = 0; i < 3; i++) {
      values[i] = cells.value(row, headings.axes().get(i));
      values[Fix.HEADING + i] = cells.value(row, Headings.ATTITUDE.get(i));
    }
    return values;
  }

  private void take(List<String> row) {
    if (cells.isUnits(row) || !isWanted(row)) {
      return;
    }
    if (!cells.isFix(row)) {
      rowsWithoutFix++;
      return;
    }
    // A logger that is stopped in the middle of a row may leave half a number.
    if (row.size() < headings.usedWidth()) {
      rowsCutShort++;
      return;
    }
    if (values.size() == Track.MAX_SAMPLES) {
      throw new IllegalArgumentException(
          "more than the limit of "
              + Track.MAX_SAMPLES
              + " rows"
              + (rowsByName.size() > 1 ? "; name one entity with --entity; " + busiest() : ""));
    }
    times.add(cells.time(row));
    values.add(values(row, headings, cells));
  }

  private boolean isWanted(List<String> row) {
    String id = Cells.text(headings.cell(row, ID));
    String marking = Cells.text(headings.cell(row, MARKING));
    // A column headed just "id" may only number the rows.
    String name =
        id.isEmpty() || (headings.has(MARKING) && headings.text(ID).equalsIgnoreCase("id"))
            ? marking
            : id;
    if (!name.isEmpty() && rowsByName.size() <= Track.MAX_SAMPLES) {
      rowsByName.merge(name, 1, Integer::sum);
      changesOfName += name.equals(lastName) ? 0 : 1;
      lastName = name;
    }
    String entity = settings.entity();
    return entity == null || entity.equalsIgnoreCase(id) || entity.equalsIgnoreCase(marking);
  }

  /** Names that seldom change, at rising times, may be one aircraft's callsigns or phases. */
  private void checkNames(List<Fix> fixes) {
    String entity = settings.entity();
    if (entity != null) {
      if (fixes.isEmpty()) {
        throw problem(
            rowsByName.isEmpty()
                ? "an entity can be picked only from a capture, or from a table with a column such as id or callsign"
                : "no row has a position of " + entity + "; " + busiest());
      }
    } else if (rowsByName.size() > 1 && !namesNumberRows()) {
      boolean rises =
          IntStream.range(1, fixes.size())
              .allMatch(i -> fixes.get(i).nanos() >= fixes.get(i - 1).nanos());
      if (!rises || changesOfName > Math.max(rowsByName.size(), fixes.size() / 4)) {
        throw problem(
            "name one entity with --entity, or give --columns id=,marking= if all rows are of one; "
                + busiest());
      }
      notes.caution(
          "The rows have several names, and are read as one track. Pick one with --entity; "
              + busiest()
              + ".");
    }
  }

  /** Names that hardly ever repeat are the numbers of rows. */
  private boolean namesNumberRows() {
    return rowsByName.size() > 0.75 * (values.size() + rowsWithoutFix);
  }

  private String busiest() {
    return "those with the most rows are "
        + rowsByName.entrySet().stream()
            .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
            .limit(MOST_LISTED)
            .map(entry -> entry.getKey() + " (" + entry.getValue() + ")")
            .collect(Collectors.joining(", "));
  }

  private List<Fix> dated() {
    DateOrder order = dateOrder();
    List<Fix> fixes = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      long nanos = times.get(i).nanos(order);
      if (i > 0 && times.get(i).periodNanos() > 0) {
        long last = fixes.get(i - 1).nanos();
        // A clock starts again at midnight, and one like 59:58.5 on the hour.
        long period = times.get(i).periodNanos();
        nanos += Math.round((double) (last - nanos) / period) * period;
      }
      fixes.add(new Fix(nanos, values.get(i)));
    }
    return fixes;
  }

  /** The order matters only if the dates allow both, and the two space the rows differently. */
  private DateOrder dateOrder() {
    DateOrder given = settings.dateOrder();
    List<DateOrder> possible =
        (given == null ? Arrays.stream(DateOrder.values()) : Stream.of(given))
            .filter(order -> times.stream().allMatch(time -> time.nanos(order) != TimeCell.INVALID))
            .toList();
    if (possible.isEmpty()) {
      throw problem(
          given == null
              ? "some dates have the day first, and others the month"
              : "some dates do not exist with --date-order " + given);
    }
    if (possible.size() > 1
        && times.stream()
                .mapToLong(time -> time.dayFirstNanos() - time.monthFirstNanos())
                .distinct()
                .count()
            > 1) {
      throw problem(
          "the date changes, and may have the day or the month first; give --date-order dmy or mdy");
    }
    return possible.get(0);
  }

  private BadInputException problem(String cause) {
    return new BadInputException(table.file() + ": " + cause);
  }
}
