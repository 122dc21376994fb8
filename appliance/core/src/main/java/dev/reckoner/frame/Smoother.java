package dev.reckoner.frame;

import static java.util.Objects.requireNonNull;

import dev.reckoner.math.EulerBatch;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Trig;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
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
  private static final double SNAP_RAD = 1;

  /** The path last shown, and the offset from it. */
  private static final class Track {
    final Motion path = new Motion();
    boolean shown;
    boolean settled;
    long offsetAtNanos;
    double x, y, z, vx, vy, vz;

    /** A rotation vector in body axes. */
    double rx, ry, rz;
  }

  private final @Nullable Track[] tracks;
  private final double perSecond;
  private final double snapM;
  private final Poses old = new Poses();
  private final Quaternion attitude = new Quaternion();
  private final Quaternion other = new Quaternion();
  private final EulerBatch euler = new EulerBatch(Poses.CAPACITY);
  private final int[] turned = new int[Poses.CAPACITY];
  private long decayedOverNanos = -1;
  private double decay;

  Smoother(int capacity, double smoothingS, double snapM) {
    tracks = new Track[capacity];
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

  /** Adds the offsets to a batch of poses, which are those of {@code motions} at {@code nanos}. */
  void apply(
      int[] slots,
      boolean[] changed,
      int from,
      Motion[] motions,
      int count,
      long nanos,
      Poses poses) {
    int turnedCount = 0;
    for (int i = 0; i < count; i++) {
      Track track = trackOf(slots[from + i]);
      if (!track.shown) {
        track.shown = true;
        settle(track);
        track.path.copyFrom(motions[i]);
        continue;
      }
      relax(track, nanos);
      if (changed[from + i]) {
        absorb(track, motions[i], nanos, poses, i);
      }
      if (track.settled) {
        continue;
      }
      poses.x[i] += track.x;
      poses.y[i] += track.y;
      poses.z[i] += track.z;
      poses.vx[i] += (float) track.vx;
      poses.vy[i] += (float) track.vy;
      poses.vz[i] += (float) track.vz;
      if (track.rx != 0 || track.ry != 0 || track.rz != 0) {
        euler.set(turnedCount, shownAttitude(track, nanos));
        turned[turnedCount++] = i;
      }
    }
    euler.solve(turnedCount);
    euler.scatter(turned, turnedCount, poses.psi, poses.theta, poses.phi);
  }

  private Track trackOf(int slot) {
    Track track = tracks[slot];
    if (track == null) {
      track = new Track();
      tracks[slot] = track;
    }
    return track;
  }

  private Quaternion shownAttitude(Track track, long nanos) {
    return attitude.setProduct(
        track.path.attitude(nanos, attitude),
        other.setRotationVector(track.rx, track.ry, track.rz));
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
    if (old.distance(i, poses) > snapM) {
      settle(track);
      track.path.copyFrom(motion);
      return;
    }
    track.settled = false;
    track.x += old.x[i] - poses.x[i];
    track.y += old.y[i] - poses.y[i];
    track.z += old.z[i] - poses.z[i];
    track.vx += old.vx[i] - poses.vx[i];
    track.vy += old.vy[i] - poses.vy[i];
    track.vz += old.vz[i] - poses.vz[i];

    Quaternion gap = shownAttitude(track, nanos);
    gap.setProduct(motion.attitude(nanos, other).invert(), gap);
    double sinHalf = Math.sqrt(gap.x * gap.x + gap.y * gap.y + gap.z * gap.z);
    double angle = 2 * Trig.atan2(sinHalf, Math.abs(gap.w));
    double scale =
        angle < SETTLED_RAD || angle > SNAP_RAD ? 0 : Math.copySign(angle / sinHalf, gap.w);
    track.rx = gap.x * scale;
    track.ry = gap.y * scale;
    track.rz = gap.z * scale;
    track.path.copyFrom(motion);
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
