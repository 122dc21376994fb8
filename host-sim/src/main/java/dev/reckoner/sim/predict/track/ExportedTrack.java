package dev.reckoner.sim.predict.track;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.math.Nanos;
import dev.reckoner.sending.TrueState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one entity's reports, with their velocities, from a table that {@code export} wrote. */
final class ExportedTrack {
  private final Headings headings;
  private final RowReader cells;
  private final ReportedTrack reports;
  private final Map<String, Long> ids = new HashMap<>();
  private final FixPlacer placer = new FixPlacer(Headings.GEODETIC, new double[Fix.VALUES]);
  private long lastNanos = Long.MIN_VALUE;

  private ExportedTrack(Headings headings, RowReader cells, ReportedTrack reports) {
    this.headings = headings;
    this.cells = cells;
    this.reports = reports;
  }

  static List<Track.Sample> read(
      TrackTable table, RowReader cells, @Nullable String entity, TrackNotes notes) {
    ReportedTrack reports = new ReportedTrack(table.file(), entity);
    table.readAll(new ExportedTrack(table.headings(), cells, reports)::take, notes);
    return reports.isEmpty() ? List.of() : reports.samples();
  }

  private void take(List<String> row) {
    long id = ids.computeIfAbsent(text(row, TrackColumn.ID), ExportedTrack::parseId);
    int exercise = (int) Math.abs(FixPlacer.orZero(cells.value(row, TrackColumn.EXERCISE)));
    if (exercise > 255) {
      throw new IllegalArgumentException("exercise: " + exercise + " is beyond 255");
    }
    // Some senders give no true place in an entity's final report.
    if (text(row, TrackColumn.DEACTIVATED).equals("1")
        || !reports.isWanted(
            EntityKey.inExercise(exercise, id), () -> text(row, TrackColumn.MARKING))) {
      return;
    }
    require(row, TrackColumn.TIME);
    Headings.GEODETIC.forEach(column -> require(row, column));
    Headings.VELOCITY.forEach(column -> require(row, column));
    long nanos = cells.time(row).dayFirstNanos();
    if (nanos + Nanos.SECOND < lastNanos) {
      throw new IllegalArgumentException(
          "time: earlier than in the entity's row before; sort the rows by time");
    }
    lastNanos = nanos;
    TrueState state = placer.state(FixReader.values(row, headings, cells));
    placer.place.fromEastNorthUp(
        state.velocity.set(
            cells.value(row, TrackColumn.VELOCITY_EAST),
            cells.value(row, TrackColumn.VELOCITY_NORTH),
            cells.value(row, TrackColumn.VELOCITY_UP)));
    reports.add(new Track.Sample(nanos, state));
  }

  private void require(List<String> row, TrackColumn column) {
    if (Cells.isBlank(headings.cell(row, column))) {
      throw new IllegalArgumentException(column.label() + ": expected a number, found nothing");
    }
  }

  private String text(List<String> row, TrackColumn column) {
    return Cells.text(headings.cell(row, column));
  }

  private static long parseId(String text) {
    if (!EntityKey.isId(text)) {
      throw new IllegalArgumentException(
          "id: expected site:application:entity, found " + Cells.quoted(text));
    }
    return EntityKey.parseId(text);
  }
}
