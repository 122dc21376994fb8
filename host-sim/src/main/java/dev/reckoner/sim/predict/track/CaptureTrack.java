package dev.reckoner.sim.predict.track;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.sending.TrueState;
import dev.reckoner.world.Entity;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes a track of one entity's reports in a capture. */
final class CaptureTrack {
  /** Between reports closer than this, an error in their times would swamp the motion. */
  private static final long LEAST_GAP_NANOS = 100 * Nanos.MILLISECOND;

  private static final int MOST_LISTED = 10;

  private final Path file;
  private final Map<Long, Integer> reportsByKey = new TreeMap<>();
  private final List<Track.Sample> samples = new ArrayList<>();
  private final Poses pose = new Poses();
  private final long wantedId;
  private long key = EntityKey.NONE;

  private CaptureTrack(Path file, long wantedId) {
    this.file = file;
    this.wantedId = wantedId;
  }

  /** The entity may be left out if the capture has only one. Its first exercise is the one used. */
  static Track read(Path file, @Nullable String entity, Consumer<String> warnings) {
    CaptureTrack reader;
    try {
      reader = new CaptureTrack(file, entity == null ? EntityKey.NONE : EntityKey.parseId(entity));
    } catch (IllegalArgumentException e) {
      throw new BadInputException("entity " + entity + ": " + e.getMessage(), e);
    }
    CapturedReports.read(file, warnings, (reported, arrivalNanos) -> reader.take(reported));
    if (reader.reportsByKey.isEmpty()) {
      throw new BadInputException(file + ": holds no Entity State PDUs");
    }
    if (entity == null && reader.reportsByKey.size() > 1) {
      throw new BadInputException(file + ": name one entity; " + reader.choices());
    }
    if (reader.samples.size() < 2) {
      throw new BadInputException(
          file
              + ": a track needs two reports of the entity, at different times; "
              + reader.choices());
    }
    return new Track(reader.samples);
  }

  private void take(Entity entity) {
    reportsByKey.merge(entity.key(), 1, Integer::sum);
    if (key == EntityKey.NONE
        && (wantedId == EntityKey.NONE || wantedId == EntityKey.id(entity.key()))) {
      key = entity.key();
    }
    Motion motion = entity.motion();
    long nanos = motion.validAtNanos();
    if (entity.key() != key
        || (!samples.isEmpty()
            && nanos - samples.get(samples.size() - 1).nanos() < LEAST_GAP_NANOS)) {
      return;
    }
    if (samples.size() == Track.MAX_SAMPLES) {
      throw new BadInputException(
          file + ": more than the limit of " + Track.MAX_SAMPLES + " reports of one entity");
    }
    TrueState state = new TrueState();
    motion.position(nanos, pose, 0);
    state.position.set(pose.x[0], pose.y[0], pose.z[0]);
    state.velocity.set(pose.vx[0], pose.vy[0], pose.vz[0]);
    motion.attitude(nanos, state.attitude);
    samples.add(new Track.Sample(nanos, state));
  }

  private String choices() {
    return "those with the most reports are "
        + reportsByKey.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .limit(MOST_LISTED)
            .map(entry -> EntityKey.format(entry.getKey()) + " (" + entry.getValue() + ")")
            .collect(Collectors.joining(", "));
  }
}
