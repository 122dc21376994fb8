package dev.reckoner.reckoning;

import org.jspecify.annotations.Nullable;

/**
 * A batch of motions of one kind, to be reckoned at several times to come, each over a span of its
 * own. With a smoother, the poses are those that it will show if no report comes meanwhile.
 */
public final class Lookahead {
  /** By row: how far ahead to look, in seconds. */
  public final double[] spanS = new double[Poses.CAPACITY];

  private final MotionBlock block;
  private final boolean asQuaternions;
  private final boolean rotates;
  private final boolean curves;
  private final @Nullable Smoother smoother;
  private final double[] turnRates = new double[Poses.CAPACITY];
  private final double[] speedChanges = new double[Poses.CAPACITY];
  private final boolean[] moving = new boolean[Poses.CAPACITY];
  private final Offsets startOffsets = new Offsets();
  private final Offsets laterOffsets = new Offsets();
  private final Spring spring = new Spring();
  private final float[][] scratch = new float[4][Poses.CAPACITY];

  /** With {@code asQuaternions}, attitudes are left in {@link Poses#attitudes}, unsolved. */
  public Lookahead(int kind, boolean asQuaternions, @Nullable Smoother smoother) {
    rotates = (kind & Motion.ROTATES) != 0;
    curves = (kind & Motion.CURVES) != 0;
    block = new MotionBlock(rotates, curves, false, new MotionBlock.Scratch());
    this.asQuaternions = asQuaternions;
    this.smoother = smoother;
  }

  /** A smoother must hold the ID, and have brought its offsets to this frame. */
  public void add(int id, Motion motion) {
    int i = block.size++;
    block.ids[i] = id;
    block.set(i, motion, asQuaternions);
    turnRates[i] = motion.turnRate();
    speedChanges[i] = motion.mostSpeedChange();
    moving[i] = motion.moves();
    if (smoother != null) {
      startOffsets.copy(i, smoother.motions().offsets(id), smoother.motions().indexInBlock(id));
      moving[i] |= offsetM(i) > 0 || offsetRad(i) > 0;
    }
  }

  /** Copies a row to an earlier one. */
  public void move(int to, int from) {
    block.copy(to, block, from);
    startOffsets.copy(to, startOffsets, from);
    spanS[to] = spanS[from];
    turnRates[to] = turnRates[from];
    speedChanges[to] = speedChanges[from];
    moving[to] = moving[from];
  }

  public void keepFirst(int rows) {
    block.size = rows;
  }

  public int size() {
    return block.size;
  }

  public int id(int i) {
    return block.ids[i];
  }

  public boolean rotates() {
    return rotates;
  }

  /** Whether the paths turn with the bodies, and so are no parabolas. */
  public boolean curves() {
    return curves;
  }

  /** False if the pose that is shown will stay the same. */
  public boolean moves(int i) {
    return moving[i];
  }

  /** As {@link Motion#turnRate}. */
  public double turnRate(int i) {
    return turnRates[i];
  }

  /** As {@link Motion#mostSpeedChange}. */
  public double mostSpeedChange(int i) {
    return speedChanges[i];
  }

  /** One ECEF component, where the paths do not curve. */
  public double acceleration(int axis, int i) {
    return block.acceleration(axis, i);
  }

  /** No less than the distance that smoothing has still to take up. */
  public double offsetM(int i) {
    return smoother == null ? 0 : startOffsets.leftM(i, smoother.perSecond());
  }

  /** No less than the angle that smoothing has still to take up. */
  public double offsetRad(int i) {
    return smoother == null ? 0 : 2 * startOffsets.halfLeftRad(i);
  }

  /** Writes each row's pose as of a share of its span after the given time. */
  public void reckon(long nanos, double share, Poses out) {
    reckonAttitudes(nanos, share, out);
    block.reckonPaths(out);
    if (smoother == null) {
      return;
    }
    for (int i = 0; share > 0 && i < size(); i++) {
      spring.set(smoother.perSecond(), share * spanS[i]);
      laterOffsets.setRelaxed(i, startOffsets, spring);
    }
    (share > 0 ? laterOffsets : startOffsets).addTo(out, scratch, size());
  }

  /** The same for attitudes alone, without smoothing. */
  public void reckonAttitudes(long nanos, double share, Poses out) {
    block.reckonAttitudesAhead(nanos, share, spanS, out, asQuaternions);
  }
}
