package dev.reckoner.sim.predict.track;

import dev.reckoner.input.BadInputException;
import dev.reckoner.sim.report.Numbers;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads a track from a table of times and positions, with or without attitudes. */
final class CsvTrack {
  /** Faster than a satellite, so a unit is wrong or a row is astray. */
  private static final double MOST_MPS = 10_000;

  private CsvTrack() {}

  static Track read(Path file, TrackSettings settings) {
    TrackTable table = TrackTable.find(file, settings.columns());
    Headings headings = table.headings();
    try {
      headings.checkRivals();
    } catch (IllegalArgumentException e) {
      throw table.problem(1, e);
    }
    TrackNotes notes = new TrackNotes();
    RowReader cells = new RowReader(table, settings, notes);
    if (headings.areOfExport()) {
      List<Track.Sample> samples =
          enough(ExportedTrack.read(table, cells, settings.entity(), notes), file);
      if (!headings.has(TrackColumn.HEADING)) {
        Estimates.attitudes(samples, i -> Double.NaN, i -> 0);
      }
      return new Track(samples, notes);
    }
    List<Fix> fixes = mended(FixReader.read(table, cells, settings, notes), table, notes);
    if (!settings.asWritten()) {
      List<TrackUnit> units =
          Stream.concat(headings.axes().stream(), Headings.ATTITUDE.stream())
              .map(cells::unit)
              .toList();
      fixes = Rounding.remove(fixes, units, notes);
    }
    return new Track(samples(fixes, headings, notes), notes);
  }

  private static List<Fix> mended(List<Fix> rows, TrackTable table, TrackNotes notes) {
    List<TrackColumn> axes = table.headings().axes();
    if (axes.equals(Headings.GEODETIC)) {
      Repairs.dropNullIsland(rows, notes);
    }
    List<Fix> fixes = enough(Repairs.ordered(rows, notes), table.file());
    if (table.headings().tracker().orElse(null) == Tracker.FLIGHT_RECORDER) {
      notes.note(
          "Flight Recorder counts nose down and left wing down as positive; both are reversed.");
      for (Fix fix : fixes) {
        fix.values()[Fix.PITCH] *= -1;
        fix.values()[Fix.ROLL] *= -1;
      }
    }
    Repairs.noteGaps(fixes, notes);
    Repairs.fillBlanks(fixes, Fix.HEIGHT, axes.get(Fix.HEIGHT).label(), notes);
    for (int i = 0; i < 3; i++) {
      Repairs.fillBlanks(fixes, Fix.HEADING + i, Headings.ATTITUDE.get(i).label(), notes);
    }
    if (Double.isNaN(fixes.get(0).values()[Fix.HEIGHT])) {
      notes.caution("The file gives no height, so the track is level.");
      fixes.forEach(fix -> fix.values()[Fix.HEIGHT] = 0);
    }
    return fixes;
  }

  private static List<Track.Sample> samples(List<Fix> fixes, Headings headings, TrackNotes notes) {
    FixPlacer placer = new FixPlacer(headings.axes(), fixes.get(0).values());
    List<Track.Sample> samples =
        fixes.stream()
            .map(fix -> new Track.Sample(fix.nanos(), placer.state(fix.values())))
            .toList();
    Estimates.velocities(samples);
    if (Double.isNaN(fixes.get(0).values()[Fix.HEADING])) {
      notes.note("The file gives no heading, so the nose follows the path.");
      Estimates.attitudes(
          samples,
          i -> Math.toRadians(fixes.get(i).values()[Fix.PITCH]),
          i -> Math.toRadians(FixPlacer.orZero(fixes.get(i).values()[Fix.ROLL])));
    }
    double fastestMps =
        samples.stream().mapToDouble(sample -> sample.state().velocity.length()).max().orElse(0);
    if (fastestMps > MOST_MPS) {
      notes.caution(
          "The track reaches "
              + Numbers.brief(fastestMps)
              + " m/s. Check for a stray row, and check the units: a spreadsheet's dates as numbers need --time-unit days.");
    }
    return samples;
  }

  private static <T> List<T> enough(List<T> rows, Path file) {
    if (rows.size() < 2) {
      throw new BadInputException(
          file
              + ": a track needs a row of headings and at least two rows of numbers, at different times");
    }
    return rows;
  }
}
