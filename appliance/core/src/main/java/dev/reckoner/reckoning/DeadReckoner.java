package dev.reckoner.reckoning;

import dev.reckoner.math.Quaternion;

/** Reckons one motion at a time. For many, frame after frame, see {@link MotionTable}. */
public final class DeadReckoner {
  private final Quaternion attitude = new Quaternion();

  /** Writes the motion's pose at index 0. */
  public void reckon(Motion motion, long nanos, Poses out) {
    motion.position(nanos, out, 0);
    if (motion.rotates) {
      out.attitudes.set(0, motion.attitude(nanos, attitude));
      out.attitudes.solve(1);
    } else {
      out.psi[0] = motion.psi;
      out.theta[0] = motion.theta;
      out.phi[0] = motion.phi;
    }
  }
}
