package dev.reckoner.sim.predict.track;

import dev.reckoner.box.EntityName;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Picks one entity's samples out of the reports of many, from a capture or an export of one. */
final class ReportedTrack {
  /** Between reports closer than this, an error in their times would swamp the motion. */
  private static final long LEAST_GAP_NANOS = 100 * Nanos.MILLISECOND;

  private static final int MOST_LISTED = 10;

  private static final class Candidate {
    int reports;
    boolean matches;
  }

  private final Path file;
  private final @Nullable String entity;
  private final EntityName name;
  private final Map<Long, Candidate> candidates = new HashMap<>();
  private final List<Track.Sample> samples = new ArrayList<>();
  private long key = EntityKey.NONE;

  /**
   * The entity is an ID or a marking, and may be left out if there is only one. Of an ID that is in
   * several exercises, the first is used.
   */
  ReportedTrack(Path file, @Nullable String entity) {
    this.file = file;
    this.entity = entity;
    try {
      name = EntityName.of(entity == null ? "*" : entity);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("entity " + entity + ": " + e.getMessage(), e);
    }
  }

  /** Counts a report, and says whether it is of the entity that is wanted. */
  boolean isWanted(long reportedKey, Supplier<String> marking) {
    Candidate candidate = candidates.computeIfAbsent(reportedKey, unused -> new Candidate());
    if (candidate.reports++ == 0) {
      candidate.matches = name.matches(reportedKey, marking.get());
      key = key == EntityKey.NONE && candidate.matches ? reportedKey : key;
    }
    return reportedKey == key;
  }

  /** Takes a wanted report, unless it comes too soon after the last. */
  void add(Track.Sample sample) {
    if (!samples.isEmpty()
        && sample.nanos() - samples.get(samples.size() - 1).nanos() < LEAST_GAP_NANOS) {
      return;
    }
    if (samples.size() == Track.MAX_SAMPLES) {
      throw new BadInputException(
          file + ": more than the limit of " + Track.MAX_SAMPLES + " reports of one entity");
    }
    samples.add(sample);
  }

  boolean isEmpty() {
    return candidates.isEmpty();
  }

  /** Two or more, once every report has been seen. */
  List<Track.Sample> samples() {
    List<Map.Entry<Long, Candidate>> matching =
        candidates.entrySet().stream().filter(entry -> entry.getValue().matches).toList();
    if (entity == null
        ? matching.size() > 1
        : matching.stream().anyMatch(other -> EntityKey.id(other.getKey()) != EntityKey.id(key))) {
      throw new BadInputException(file + ": name one entity; " + busiest(matching));
    }
    if (samples.size() < 2) {
      throw new BadInputException(
          file
              + ": a track needs two reports of the entity, at different times; "
              + busiest(List.copyOf(candidates.entrySet())));
    }
    return samples;
  }

  private static String busiest(List<Map.Entry<Long, Candidate>> choices) {
    return "those with the most reports are "
        + choices.stream()
            .sorted(Map.Entry.comparingByKey())
            .sorted(Comparator.comparingInt(entry -> -entry.getValue().reports))
            .limit(MOST_LISTED)
            .map(entry -> EntityKey.format(entry.getKey()) + " (" + entry.getValue().reports + ")")
            .collect(Collectors.joining(", "));
  }
}
