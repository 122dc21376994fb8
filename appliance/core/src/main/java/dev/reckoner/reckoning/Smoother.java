package dev.reckoner.reckoning;

import dev.reckoner.math.Nanos;
import dev.reckoner.math.Quaternion;

/**
 * Hides corrections. When a report moves an entity, the gap between the old path and the new is
 * kept as an offset, and a critically damped spring takes it up, so that neither position nor
 * velocity jumps. For each frame, call {@link #beginFrame}, then any {@link #put}, then {@link
 * #apply}.
 */
public final class Smoother {
  /** After this many time constants, under 2% of a gap is left. */
  private static final double TIME_CONSTANTS = 6;

  /** A longer step leaves nothing either, and could not be undone within a float's precision. */
  private static final double LONGEST_STEP_TIME_CONSTANTS = 16;

  private static final double SETTLED_M = 1e-4;
  private static final double SETTLED_RAD = 1e-6;

  /** An attitude that changes by over a radian is shown at once. */
  private static final double COS_HALF_SNAP = Math.cos(0.5);

  private final MotionTable motions;
  private final double perSecond;
  private final double snapM;
  private final Spring step = new Spring();
  private final Spring stepBack = new Spring();
  private final float[][] scratch = new float[4][Poses.CAPACITY];
  private final Poses old = new Poses(1);
  private final Poses fresh = new Poses(1);
  private final Quaternion shown = new Quaternion();
  private final Quaternion other = new Quaternion();
  private long frameNanos;

  public Smoother(int idLimit, double smoothingS, double snapM) {
    motions = new MotionTable(idLimit, true, true);
    perSecond = TIME_CONSTANTS / smoothingS;
    this.snapM = snapM;
  }

  /**
   * The paths without their offsets. Park an entity that has settled, to smooth its next report.
   */
  public MotionTable motions() {
    return motions;
  }

  public void beginFrame(long nanos) {
    double seconds =
        Math.min(
            Nanos.toSeconds(Math.max(0, nanos - frameNanos)),
            LONGEST_STEP_TIME_CONSTANTS / perSecond);
    frameNanos = nanos;
    step.set(perSecond, seconds);
    stepBack.set(perSecond, -seconds);
  }

  /** Takes an entity's new motion. This frame shows it where the old one would have. */
  public void put(int id, Motion motion) {
    // A second host may bring the same one again, and its rounding must not disturb the first host.
    if (motions.reckons(id, motion)) {
      return;
    }
    boolean wasShown = motions.reckonOne(id, frameNanos, old);
    motions.put(id, motion);
    motion.position(frameNanos, fresh, 0);
    Offsets offsets = motions.offsets(id);
    int i = motions.indexInBlock(id);
    if (!wasShown || old.distance(0, fresh) > snapM) {
      offsets.clear(i);
      return;
    }
    addGap(offsets, 0, i, old.x[0] - fresh.x[0], old.vx[0] - fresh.vx[0]);
    addGap(offsets, 1, i, old.y[0] - fresh.y[0], old.vy[0] - fresh.vy[0]);
    addGap(offsets, 2, i, old.z[0] - fresh.z[0], old.vz[0] - fresh.vz[0]);
    setTurn(offsets.turn, i, motion);
  }

  /** The offsets are still those of the last frame, so the gap is taken back to then. */
  private void addGap(Offsets offsets, int axis, int i, double gap, double gapRate) {
    offsets.position[axis][i] += (float) (stepBack.kept * gap + stepBack.pushed * gapRate);
    offsets.velocity[axis][i] += (float) (stepBack.pulled * gap + stepBack.keptRate * gapRate);
  }

  private void setTurn(float[][] turn, int i, Motion motion) {
    other.set(1, step.decay * turn[0][i], step.decay * turn[1][i], step.decay * turn[2][i]);
    shown.setProduct(old.attitudes.get(0, shown), other);
    Quaternion gap = shown.setProduct(motion.attitude(frameNanos, other).invert(), shown);
    double length = Math.sqrt(gap.w * gap.w + gap.x * gap.x + gap.y * gap.y + gap.z * gap.z);
    double scale = Math.abs(gap.w) < COS_HALF_SNAP * length ? 0 : stepBack.decay / gap.w;
    turn[0][i] = (float) (gap.x * scale);
    turn[1][i] = (float) (gap.y * scale);
    turn[2][i] = (float) (gap.z * scale);
  }

  /** Ends the entity's offset if too little is left to see, and says whether it has. */
  public boolean settle(int id) {
    Offsets offsets = motions.offsets(id);
    int i = motions.indexInBlock(id);
    boolean settled =
        offsets.leftM(i, perSecond) < SETTLED_M && offsets.halfLeftRad(i) < SETTLED_RAD;
    if (settled) {
      offsets.clear(i);
    }
    return settled;
  }

  /**
   * Adds this frame's offsets to a batch that {@link #motions} has reckoned. Call it for each once.
   */
  public void apply(int[] ids, Poses poses, int count) {
    Offsets offsets = motions.offsets(ids[0]);
    offsets.relax(step, count);
    offsets.addTo(poses, scratch, count);
  }

  /** Brings every offset to this frame, in place of {@link #apply}. */
  public void relax() {
    motions.relaxOffsets(step);
  }

  /** The inverse of the spring's time constant. */
  public double perSecond() {
    return perSecond;
  }
}
