package dev.reckoner.sim.predict.track;

import dev.reckoner.input.BadInputException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads recorded tracks, each only once however many runs use it. */
public final class TrackFiles {
  private record Source(Path file, TrackSettings settings) {}

  private final Map<Source, Track> tracks = new HashMap<>();
  private final Consumer<String> warnings;

  /** {@code warnings} is told of a file that has faults but can be used. */
  public TrackFiles(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  /** A file named {@code .csv}, {@code .tsv} or {@code .txt} is a table. Any other is a capture. */
  public static boolean isTable(Path file) {
    return file.toString().matches("(?is).*\\.(csv|tsv|tab|txt)");
  }

  /** Takes one entity, and warns of whatever had to be assumed or mended. */
  public Track read(Path file, @Nullable String entity) {
    TrackSettings settings = TrackSettings.of(entity);
    boolean isNew = !tracks.containsKey(new Source(file, settings));
    Track track = readWith(file, settings);
    if (isNew) {
      track.notes().cautions().forEach(caution -> warnings.accept(file + ": " + caution));
    }
    return track;
  }

  /** Leaves it to the caller to show the track's {@link Track#notes}. */
  public Track readWith(Path file, TrackSettings settings) {
    if (file.toString().matches("(?is).*\\.(xlsx?|ods|gpx|kml|kmz)")) {
      throw new BadInputException(file + ": save the track as a .csv file");
    }
    return tracks.computeIfAbsent(
        new Source(file, settings),
        source ->
            isTable(file)
                ? CsvTrack.read(file, settings)
                : CaptureTrack.read(file, settings.entity(), warnings));
  }
}
