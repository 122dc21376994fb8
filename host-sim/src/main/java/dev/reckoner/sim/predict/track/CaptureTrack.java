package dev.reckoner.sim.predict.track;

import dev.reckoner.input.BadInputException;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.sending.TrueState;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes a track of one entity's reports in a capture. */
final class CaptureTrack {
  private CaptureTrack() {}

  static Track read(Path file, @Nullable String entity, Consumer<String> warnings) {
    ReportedTrack track = new ReportedTrack(file, entity);
    Poses pose = new Poses(1);
    CapturedReports.read(
        file,
        warnings,
        (reported, arrivalNanos) -> {
          if (track.isWanted(reported.key(), reported::marking)) {
            track.add(sample(reported.motion(), pose));
          }
        });
    if (track.isEmpty()) {
      throw new BadInputException(file + ": holds no Entity State PDUs");
    }
    return new Track(track.samples(), new TrackNotes());
  }

  private static Track.Sample sample(Motion motion, Poses pose) {
    long nanos = motion.validAtNanos();
    TrueState state = new TrueState();
    motion.position(nanos, pose, 0);
    state.position.set(pose.x[0], pose.y[0], pose.z[0]);
    state.velocity.set(pose.vx[0], pose.vy[0], pose.vz[0]);
    motion.attitude(nanos, state.attitude);
    return new Track.Sample(nanos, state);
  }
}
