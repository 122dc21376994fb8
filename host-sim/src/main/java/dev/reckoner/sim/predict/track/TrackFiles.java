package dev.reckoner.sim.predict.track;

import dev.reckoner.input.BadInputException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads recorded tracks, each only once however many runs use it. */
public final class TrackFiles {
  private record Source(Path file, @Nullable String entity) {}

  private final Map<Source, Track> tracks = new HashMap<>();
  private final Consumer<String> warnings;

  /** {@code warnings} is told of a capture that is damaged but can be used. */
  public TrackFiles(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  /** A file named {@code .csv} is a table. Any other is a capture. One entity is taken. */
  public Track read(Path file, @Nullable String entity) {
    String name = file.toString();
    if (name.matches("(?is).*\\.(tsv|txt|xlsx?|ods)")) {
      throw new BadInputException(
          file + ": save the table as a .csv file, with commas between columns");
    }
    boolean table = name.matches("(?is).*\\.csv");

    return tracks.computeIfAbsent(
        new Source(file, entity),
        source -> table ? CsvTrack.read(file, entity) : CaptureTrack.read(file, entity, warnings));
  }
}
