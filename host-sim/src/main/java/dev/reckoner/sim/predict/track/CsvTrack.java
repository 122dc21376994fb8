package dev.reckoner.sim.predict.track;

import static java.util.Objects.requireNonNull;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.input.BadInputException;
import dev.reckoner.input.TextFiles;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.model.FlatGround;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads a track from a table of times and positions, with or without attitudes. A table with a
 * column of IDs and three of velocity, as {@code export} writes, holds the reports of any number of
 * entities.
 */
final class CsvTrack {
  private static final CSVFormat FORMAT =
      CSVFormat.DEFAULT.builder().setIgnoreSurroundingSpaces(true).setTrim(true).get();
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
  private static final List<TrackColumn> GEODETIC =
      List.of(TrackColumn.LATITUDE, TrackColumn.LONGITUDE, TrackColumn.HEIGHT);
  private static final List<TrackColumn> LOCAL =
      List.of(TrackColumn.EAST, TrackColumn.NORTH, TrackColumn.UP);
  private static final List<TrackColumn> CARTESIAN =
      List.of(TrackColumn.X, TrackColumn.Y, TrackColumn.Z);

  private static final List<TrackColumn> VELOCITY =
      List.of(TrackColumn.VELOCITY_EAST, TrackColumn.VELOCITY_NORTH, TrackColumn.VELOCITY_UP);

  /** No ECEF position on or above the earth is this near its centre. */
  private static final double UNDERGROUND_M = 6e6;

  private static final double MOST_M = 1e9;
  private static final double MOST_S = 4e9;

  private final Map<TrackColumn, Integer> columns = new EnumMap<>(TrackColumn.class);
  private final List<Track.Sample> samples = new ArrayList<>();
  private final ReportedTrack reports;
  private final Map<String, Long> ids = new HashMap<>();
  private final LocalFrame place = new LocalFrame();
  private List<TrackColumn> axes = List.of();
  private int headings;
  private boolean isExport;
  private boolean flat;
  private long lastNanos = Long.MIN_VALUE;

  private CsvTrack(ReportedTrack reports) {
    this.reports = reports;
  }

  static Track read(Path file, @Nullable String entity) {
    CsvTrack reader = new CsvTrack(new ReportedTrack(file, entity));
    try (CSVParser parser = FORMAT.parse(TextFiles.open(file))) {
      for (CSVRecord row : parser) {
        try {
          reader.take(row);
        } catch (IllegalArgumentException e) {
          throw new BadInputException(
              file + ":" + parser.getCurrentLineNumber() + ": " + e.getMessage(), e);
        }
      }
    } catch (UncheckedIOException e) {
      throw BadInputException.forFile(file, requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw BadInputException.forFile(file, e);
    }
    if (entity != null && !reader.samples.isEmpty()) {
      throw new BadInputException(
          file
              + ": an entity can be picked only from a capture, or from a table with the id and velocity columns that export writes");
    }
    List<Track.Sample> samples =
        reader.reports.isEmpty() ? reader.samples : reader.reports.samples();
    if (samples.size() < 2) {
      throw new BadInputException(
          file + ": a track needs a row of headings and at least two rows of numbers");
    }
    if (reader.reports.isEmpty()) {
      Estimates.velocities(samples);
    }
    if (!reader.columns.containsKey(TrackColumn.HEADING)) {
      Estimates.attitudes(samples);
    }
    return new Track(samples);
  }

  private void take(CSVRecord row) {
    if (row.stream().allMatch(String::isEmpty)) {
      return;
    }
    if (axes.isEmpty()) {
      takeHeadings(row);
    } else {
      takeSample(row);
    }
  }

  private void takeHeadings(CSVRecord row) {
    if (row.size() == 1 && row.get(0).matches("(?s).*[;\t|].*")) {
      throw new IllegalArgumentException(
          "the columns are separated by semicolons, tabs or bars; save the file with commas between columns and points in numbers");
    }
    headings = row.size();
    for (int i = 0; i < row.size(); i++) {
      Optional<TrackColumn> column = TrackColumn.named(row.get(i));
      if (column.isPresent() && columns.put(column.get(), i) != null && column.get().hasUnits()) {
        throw new IllegalArgumentException("two columns hold the " + column.get().label());
      }
    }
    axes =
        Stream.of(GEODETIC, LOCAL, CARTESIAN)
            .filter(columns.keySet()::containsAll)
            .findFirst()
            .orElse(List.of());
    isExport =
        axes.equals(GEODETIC)
            && columns.containsKey(TrackColumn.ID)
            && columns.keySet().containsAll(VELOCITY);
    if (axes.isEmpty() || !columns.containsKey(TrackColumn.TIME)) {
      throw new IllegalArgumentException(
          "the first row must name the columns: time, and either latitude, longitude, height or east, north, up or x, y, z; found "
              + quoted(String.join(",", row)));
    }
    if (!columns.containsKey(TrackColumn.HEADING)
        && (columns.containsKey(TrackColumn.PITCH) || columns.containsKey(TrackColumn.ROLL))) {
      throw new IllegalArgumentException("pitch and roll need a heading column too");
    }
  }

  private void takeSample(CSVRecord row) {
    if (row.size() > headings && row.stream().skip(headings).anyMatch(cell -> !cell.isEmpty())) {
      throw new IllegalArgumentException(
          "more values than headings; write numbers with a decimal point and no commas");
    }
    if (isExport) {
      takeReport(row);
      return;
    }
    if (samples.size() == Track.MAX_SAMPLES) {
      throw new IllegalArgumentException("more than the limit of " + Track.MAX_SAMPLES + " rows");
    }
    long nanos = Nanos.ofSeconds(number(row, TrackColumn.TIME, MOST_S));
    if (!samples.isEmpty() && nanos <= samples.get(samples.size() - 1).nanos()) {
      throw new IllegalArgumentException("time: must be later than in the row before");
    }
    samples.add(new Track.Sample(nanos, state(row)));
  }

  private void takeReport(CSVRecord row) {
    long id = ids.computeIfAbsent(text(row, TrackColumn.ID), CsvTrack::parseId);
    int exercise =
        columns.containsKey(TrackColumn.EXERCISE)
            ? (int) Math.abs(number(row, TrackColumn.EXERCISE, 255))
            : 0;
    // Some senders give no true place in an entity's final report.
    if (text(row, TrackColumn.DEACTIVATED).equals("1")
        || !reports.isWanted(
            EntityKey.inExercise(exercise, id), () -> text(row, TrackColumn.MARKING))) {
      return;
    }
    long nanos = Nanos.ofSeconds(number(row, TrackColumn.TIME, MOST_S));
    if (nanos + Nanos.SECOND < lastNanos) {
      throw new IllegalArgumentException(
          "time: earlier than in the entity's row before; sort the rows by time");
    }
    lastNanos = nanos;
    TrueState state = state(row);
    place.fromEastNorthUp(
        state.velocity.set(
            number(row, TrackColumn.VELOCITY_EAST, MOST_M),
            number(row, TrackColumn.VELOCITY_NORTH, MOST_M),
            number(row, TrackColumn.VELOCITY_UP, MOST_M)));
    reports.add(new Track.Sample(nanos, state));
  }

  private static long parseId(String text) {
    if (!EntityKey.isId(text)) {
      throw new IllegalArgumentException(
          "id: expected site:application:entity, found " + quoted(text));
    }
    return EntityKey.parseId(text);
  }

  /** Leaves {@link #place} at the row's position. */
  private TrueState state(CSVRecord row) {
    TrueState state = new TrueState();
    Vector p = state.position;
    if (axes.equals(GEODETIC)) {
      place.setGeodetic(
          number(row, axes.get(0), 90),
          number(row, axes.get(1), 360),
          number(row, axes.get(2), MOST_M));
      p.set(place.origin.x, place.origin.y, place.origin.z);
    } else {
      p.set(
          number(row, axes.get(0), MOST_M),
          number(row, axes.get(1), MOST_M),
          number(row, axes.get(2), MOST_M));
      flat |= samples.isEmpty() && (axes.equals(LOCAL) || p.length() < UNDERGROUND_M);
      if (flat) {
        FlatGround.place(p.x, p.y, p.z, p);
      }
    }
    state.attitude.setEuler(
        angle(row, TrackColumn.HEADING),
        angle(row, TrackColumn.PITCH),
        angle(row, TrackColumn.ROLL));
    state.attitude.setProduct(
        place.setEcef(p.x, p.y, p.z).levelAttitude(new Quaternion()), state.attitude);
    return state;
  }

  /** Without the apostrophe that keeps it text in a spreadsheet, which may have dropped that. */
  private String text(CSVRecord row, TrackColumn column) {
    String cell = cell(row, column);
    return cell.startsWith("'") ? cell.substring(1) : cell;
  }

  private String cell(CSVRecord row, TrackColumn column) {
    int index = columns.getOrDefault(column, row.size());
    return index < row.size() ? row.get(index) : "";
  }

  private double angle(CSVRecord row, TrackColumn column) {
    return columns.containsKey(column) ? Math.toRadians(number(row, column, 1e6)) : 0;
  }

  private double number(CSVRecord row, TrackColumn column, double most) {
    String cell = cell(row, column);
    if (!NUMBER.matcher(cell).matches()) {
      throw new IllegalArgumentException(
          column.label()
              + ": expected a plain number such as 1234.5, found "
              + (cell.isEmpty() ? "nothing" : quoted(cell)));
    }
    double value = Double.parseDouble(cell);
    if (Math.abs(value) > most) {
      throw new IllegalArgumentException(
          column.label() + ": " + quoted(cell) + " is beyond ±" + Bounds.plain(most));
    }
    return value;
  }

  private static String quoted(String text) {
    return '"' + (text.length() > 80 ? text.substring(0, 80) + "..." : text) + '"';
  }
}
