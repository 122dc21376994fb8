package dev.reckoner.framefeed;

import static java.util.Objects.requireNonNull;

import dev.reckoner.math.Nanos;
import dev.reckoner.math.Quaternion;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.EntityTable;
import org.jspecify.annotations.Nullable;

/**
 * Hides corrections. When a report moves an entity, the gap between the old path and the new is
 * kept as an offset, and a critically damped spring takes it up, so that neither position nor
 * velocity jumps.
 */
final class Smoother {
  /** After this many time constants, under 2% of a gap is left. */
  private static final double TIME_CONSTANTS = 6;

  private static final double SETTLED_M = 1e-4;
  private static final double SETTLED_RAD = 1e-6;

  /** An attitude that changes by over a radian is shown at once. */
  private static final double COS_HALF_SNAP = Math.cos(0.5);

  /** The path last shown, and the offset from it. */
  private static final class Track {
    final Motion path = new Motion();
    boolean shown;
    boolean changed;
    boolean settled;
    long offsetAtNanos;
    double x, y, z, vx, vy, vz;

    /** The vector part of a quaternion, in body axes. */
    double rx, ry, rz;
  }

  private final @Nullable Track[] tracks;
  private final EntityTable table;
  private final double perSecond;
  private final double snapM;
  private final Poses old = new Poses();
  private final Quaternion attitude = new Quaternion();
  private final Quaternion other = new Quaternion();

  private long decayedOverNanos = -1;
  private double decay;

  Smoother(EntityTable table, double smoothingS, double snapM) {
    this.table = table;
    tracks = new Track[table.capacity()];
    perSecond = TIME_CONSTANTS / smoothingS;
    this.snapM = snapM;
  }

  void forget(int slot) {
    Track track = tracks[slot];
    if (track != null) {
      track.shown = false;
    }
  }

  /** Whether the entity needs a pose in the next frame even if it stands still. */
  boolean isSettling(int slot) {
    return !requireNonNull(tracks[slot]).settled;
  }

  void noteChange(int slot) {
    trackOf(slot).changed = true;
  }

  /** Adds the offsets to a batch of poses, whose attitudes are quaternions. */
  void apply(int[] slots, Poses poses, int count, long nanos) {
    for (int i = 0; i < count; i++) {
      Track track = trackOf(slots[i]);
      relax(track, nanos);
      if (track.changed) {
        absorb(track, table.motion(slots[i]), nanos, poses, i);
      }
      if (!track.settled) {
        poses.setPath(
            i,
            poses.x[i] + track.x,
            poses.y[i] + track.y,
            poses.z[i] + track.z,
            poses.vx[i] + track.vx,
            poses.vy[i] + track.vy,
            poses.vz[i] + track.vz);
        poses.attitudes.set(i, withOffset(poses.attitudes.get(i, attitude), track));
      }
    }
  }

  private Track trackOf(int slot) {
    Track track = tracks[slot];
    if (track == null) {
      track = new Track();
      tracks[slot] = track;
    }
    return track;
  }

  private Quaternion withOffset(Quaternion reckoned, Track track) {
    double w = Math.sqrt(1 - track.rx * track.rx - track.ry * track.ry - track.rz * track.rz);
    return reckoned.setProduct(reckoned, other.set(w, track.rx, track.ry, track.rz));
  }

  private void relax(Track track, long nanos) {
    long elapsedNanos = Math.max(0, nanos - track.offsetAtNanos);
    track.offsetAtNanos = nanos;
    if (track.settled) {
      return;
    }
    double t = Nanos.toSeconds(elapsedNanos);
    if (elapsedNanos != decayedOverNanos) {
      decayedOverNanos = elapsedNanos;
      decay = Math.exp(-perSecond * t);
    }
    double kept = (1 + perSecond * t) * decay;
    double pushed = t * decay;
    double pulled = -perSecond * perSecond * pushed;
    double keptRate = (1 - perSecond * t) * decay;
    double x = track.x;
    double y = track.y;
    double z = track.z;
    track.x = kept * x + pushed * track.vx;
    track.y = kept * y + pushed * track.vy;
    track.z = kept * z + pushed * track.vz;
    track.vx = pulled * x + keptRate * track.vx;
    track.vy = pulled * y + keptRate * track.vy;
    track.vz = pulled * z + keptRate * track.vz;
    track.rx *= decay;
    track.ry *= decay;
    track.rz *= decay;
    double leftM = sum(track.x, track.y, track.z) + sum(track.vx, track.vy, track.vz) / perSecond;
    if (leftM < SETTLED_M && sum(track.rx, track.ry, track.rz) < SETTLED_RAD) {
      settle(track);
    }
  }

  private void absorb(Track track, Motion motion, long nanos, Poses poses, int i) {
    track.path.position(nanos, old, i);
    if (!track.shown || old.distance(i, poses) > snapM) {
      settle(track);
    } else {
      addGap(track, nanos, poses, i);
    }
    track.path.copyFrom(motion);
    track.shown = true;
    track.changed = false;
  }

  private void addGap(Track track, long nanos, Poses poses, int i) {
    track.settled = false;
    track.x += old.x[i] - poses.x[i];
    track.y += old.y[i] - poses.y[i];
    track.z += old.z[i] - poses.z[i];
    track.vx += old.vx[i] - poses.vx[i];
    track.vy += old.vy[i] - poses.vy[i];
    track.vz += old.vz[i] - poses.vz[i];

    Quaternion gap = withOffset(track.path.attitude(nanos, attitude), track);
    gap.setProduct(poses.attitudes.get(i, other).invert(), gap);
    double scale = Math.abs(gap.w) < COS_HALF_SNAP ? 0 : Math.signum(gap.w);
    track.rx = gap.x * scale;
    track.ry = gap.y * scale;
    track.rz = gap.z * scale;
  }

  private static void settle(Track track) {
    track.settled = true;
    track.x = track.y = track.z = 0;
    track.vx = track.vy = track.vz = 0;
    track.rx = track.ry = track.rz = 0;
  }

  private static double sum(double x, double y, double z) {
    return Math.abs(x) + Math.abs(y) + Math.abs(z);
  }
}
