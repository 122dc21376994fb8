package dev.reckoner.sim.track;

import dev.reckoner.input.BadInputException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads recorded tracks, each only once however many runs use it. */
public final class TrackFiles {
  private record Source(Path file, @Nullable String entity) {}

  private final Map<Source, Track> tracks = new HashMap<>();

  /** A file named {@code .csv} is a table. Any other is a capture, of which one entity is taken. */
  public Track read(Path file, @Nullable String entity) {
    boolean table = file.toString().matches("(?is).*\\.csv");
    if (table && entity != null) {
      throw new BadInputException(file + ": an entity can be picked only from a capture");
    }
    return tracks.computeIfAbsent(new Source(file, entity), source -> CsvTrack.read(file));
  }
}
