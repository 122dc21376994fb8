package dev.reckoner.framefeed;

import dev.reckoner.frame.FrameFormat;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.MotionTable;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.EntityTable;
import java.nio.ByteBuffer;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Takes a host's entities through reckoning, smoothing and a change of axes, into a frame. */
final class PoseWriter implements MotionTable.Visitor {

  private final FrameSettings settings;
  private final @Nullable Smoother smoother;
  private final @Nullable Projection projection;

  /** The entities that need a pose in the next frame. */
  private final MotionTable motions;

  /** Those of them that stand still, and so need none after it unless they are being smoothed. */
  private final BitSet resting;

  private final int idLimit;
  private ByteBuffer out = ByteBuffer.allocate(0);
  private int at;
  private long nanos;

  PoseWriter(EntityTable table, FrameSettings settings) {

    this.settings = settings;
    smoother =
        settings.smoothingS() > 0
            ? new Smoother(table, settings.smoothingS(), settings.snapM())
            : null;
    projection =
        switch (settings.coordinates()) {
          case ECEF -> null;
          case GEODETIC -> new Projection(null);
          case LOCAL -> new Projection(settings.origin());
        };
    // The bit past the end stays set, or each clear would search back for the highest one.
    resting = new BitSet();
    resting.set(table.capacity());
    idLimit = table.capacity();
    motions = new MotionTable(table.capacity(), changesAttitudes());
  }

  private boolean changesAttitudes() {
    return smoother != null || projection != null;
  }

  void describeAxes(ByteBuffer header) {
    header.putChar(FrameFormat.HEADER_COORDINATES, (char) settings.coordinates().code());
    header.putDouble(FrameFormat.HEADER_ORIGIN, settings.origin().latitudeDegrees());
    header.putDouble(FrameFormat.HEADER_ORIGIN + 8, settings.origin().longitudeDegrees());
    header.putDouble(FrameFormat.HEADER_ORIGIN + 16, settings.origin().heightM());
  }

  /** Takes the entity's motion, which is new or has changed. */
  void update(int slot, Motion motion) {
    motions.put(slot, motion);
    if (smoother != null) {
      smoother.noteChange(slot);
    }
    resting.set(slot, !motion.moves());
  }

  void remove(int slot) {
    motions.remove(slot);
    resting.clear(slot);
    if (smoother != null) {
      smoother.forget(slot);
    }
  }

  /** How many poses the next frame holds, as things stand. */
  int size() {
    return motions.size();
  }

  /** Returns the offset after the last pose. */
  int write(ByteBuffer frame, int start, long validAtNanos) {
    out = frame;
    at = start;
    nanos = validAtNanos;
    motions.reckon(validAtNanos, this);
    for (int slot = resting.nextSetBit(0); slot < idLimit; slot = resting.nextSetBit(slot + 1)) {
      if (smoother == null || !smoother.isSettling(slot)) {
        motions.remove(slot);
        resting.clear(slot);
      }
    }
    return at;
  }

  @Override
  public void visit(int[] slots, Poses poses, int count) {
    if (smoother != null) {
      smoother.apply(slots, poses, count, nanos);
    }
    if (projection != null) {
      projection.apply(poses, count);
    }
    if (changesAttitudes()) {
      poses.attitudes.solve(count);
    }
    at = FrameRecords.poses(out, at, slots, poses, count);
  }
}
