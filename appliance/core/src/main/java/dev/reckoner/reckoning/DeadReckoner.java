package dev.reckoner.reckoning;

import dev.reckoner.math.EulerBatch;
import dev.reckoner.math.Quaternion;

/** Reckons motions to a given time, a batch at once. It holds scratch space: one per thread. */
public final class DeadReckoner {
  private final int[] rotating = new int[Poses.CAPACITY];
  private final int[] curving = new int[Poses.CAPACITY];
  private final EulerBatch euler = new EulerBatch(Poses.CAPACITY);
  private final Motion[] single = new Motion[1];
  private final Quaternion attitude = new Quaternion();

  /** Writes the poses of {@code count} motions, at most {@link Poses#CAPACITY}, from index 0. */
  public void reckon(Motion[] motions, int from, int count, long nanos, Poses out) {
    int rotatingCount = reckonPaths(motions, from, count, nanos, out);
    if (rotatingCount == 0) {
      return;
    }
    for (int k = 0; k < rotatingCount; k++) {
      euler.set(k, motions[from + rotating[k]].turned(nanos, attitude));
    }
    euler.solve(rotatingCount);
    euler.scatter(rotating, rotatingCount, out.psi, out.theta, out.phi);
  }

  /** Writes one motion's pose at index 0. */
  public void reckon(Motion motion, long nanos, Poses out) {
    single[0] = motion;
    reckon(single, 0, 1, nanos, out);
  }

  /** As {@link #reckon}, but only positions and velocities are brought forward. */
  public void reckonPositions(Motion[] motions, int from, int count, long nanos, Poses out) {
    reckonPaths(motions, from, count, nanos, out);
  }

  /** Returns how many of the motions rotate, having listed them. */
  private int reckonPaths(Motion[] motions, int from, int count, long nanos, Poses out) {
    int rotatingCount = 0;
    int curvingCount = 0;
    for (int i = 0; i < count; i++) {
      Motion motion = motions[from + i];
      motion.straight(nanos, out, i);
      rotating[rotatingCount] = i;
      rotatingCount += motion.rotates;
      curving[curvingCount] = i;
      curvingCount += motion.curves;
    }
    for (int k = 0; k < curvingCount; k++) {
      int i = curving[k];
      motions[from + i].bend(nanos, out, i);
    }
    return rotatingCount;
  }
}
