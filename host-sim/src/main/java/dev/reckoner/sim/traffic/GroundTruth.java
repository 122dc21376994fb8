package dev.reckoner.sim.traffic;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.model.Manoeuvres;
import dev.reckoner.sim.model.Platform;
import dev.reckoner.sim.model.Trajectory;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Who the platforms of a run are, and where each really is at any time. It shares nothing with the
 * stream, so another thread may own it. Munitions are not listed.
 */
public final class GroundTruth {
  /** Leaves the numbers above this for each platform's munition. */
  static final int MAX_PER_SENDER = 30_000;

  private static final int USUAL_SENDERS = 4;

  private final TrafficSettings settings;
  private final Platform[] platforms;
  private final long[] seeds;
  private final @Nullable Trajectory[] trajectories;
  private final int senders;

  public GroundTruth(TrafficSettings settings) {
    this.settings = settings;
    int entities = settings.entities();
    platforms = settings.mix().deal(entities);
    seeds = new SplittableRandom(settings.seed()).longs(entities).toArray();
    trajectories = new Trajectory[entities];
    senders = Math.max(USUAL_SENDERS, (entities - 1) / MAX_PER_SENDER + 1);
  }

  public int entities() {
    return platforms.length;
  }

  int senders() {
    return senders;
  }

  public Platform platform(int index) {
    return platforms[index];
  }

  public long key(int index) {
    return EntityKey.of(
        settings.exercise(), settings.site(), 1 + index % senders, 1 + index / senders);
  }

  /** The index of the platform with this key, or -1 for a munition or a stranger. */
  public int indexOf(long key) {
    int index = (EntityKey.number(key) - 1) * senders + EntityKey.application(key) - 1;
    return index >= 0 && index < platforms.length && key(index) == key ? index : -1;
  }

  /**
   * Fills and returns {@code into}, exactly, at any time of the stream. Cheap as long as the times
   * for an entity never step back by more than half a second.
   */
  public TrueState at(int index, long nanos, TrueState into) {
    Trajectory trajectory = trajectories[index];
    if (trajectory == null) {
      trajectory = newTrajectory(index);
      trajectories[index] = trajectory;
    }
    return trajectory.at(nanos, into);
  }

  Trajectory newTrajectory(int index) {
    return new Manoeuvres(platforms[index], settings.area(), seeds[index]);
  }
}
