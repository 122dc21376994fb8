package dev.reckoner.sim.predict.track;

import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.model.Leg;
import dev.reckoner.sim.model.Route;
import java.util.Arrays;
import java.util.List;

/** A recorded path: its samples joined by {@link Leg}s. Immutable, so entities may share it. */
public final class Track implements Route {
  public static final int MAX_SAMPLES = 1_000_000;

  /** A recorded state, of which the position, velocity and attitude count. */
  record Sample(long nanos, TrueState state) {}

  private final Leg[] legs;
  private final long[] startsNanos;
  private final TrackNotes notes;

  /** Takes two or more samples, at rising times. The first becomes time 0. */
  Track(List<Sample> samples, TrackNotes notes) {
    this.notes = notes;
    legs = new Leg[samples.size() - 1];
    startsNanos = new long[legs.length];
    long zero = samples.get(0).nanos();
    for (int i = 0; i < legs.length; i++) {
      Sample from = samples.get(i);
      Sample to = samples.get(i + 1);
      startsNanos[i] = from.nanos() - zero;
      legs[i] = new Leg().set(from.state(), startsNanos[i], to.state(), to.nanos() - zero);
    }
  }

  public TrackNotes notes() {
    return notes;
  }

  @Override
  public long durationNanos() {
    return legs[legs.length - 1].endNanos();
  }

  @Override
  public TrueState at(long nanos, TrueState into) {
    int found = Arrays.binarySearch(startsNanos, nanos);
    return legs[found >= 0 ? found : Math.max(-found - 2, 0)].at(nanos, into);
  }
}
