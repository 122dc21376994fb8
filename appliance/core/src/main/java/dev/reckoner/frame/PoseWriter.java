package dev.reckoner.frame;

import dev.reckoner.reckoning.DeadReckoner;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.EntityTable;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Takes listed entities through reckoning, smoothing and a change of axes, into a frame. */
final class PoseWriter {
  private final EntityTable table;
  private final FrameSettings settings;
  private final @Nullable Smoother smoother;
  private final @Nullable Projection projection;
  private final DeadReckoner reckoner = new DeadReckoner();
  private final Poses poses = new Poses();
  private final Motion[] motions = new Motion[Poses.CAPACITY];
  private int[] slots = new int[0];
  private boolean[] changed = new boolean[0];
  private int size;

  PoseWriter(EntityTable table, FrameSettings settings) {
    this.table = table;
    this.settings = settings;
    smoother =
        settings.smoothingS() > 0
            ? new Smoother(table.capacity(), settings.smoothingS(), settings.snapM())
            : null;
    projection =
        switch (settings.coordinates()) {
          case ECEF -> null;
          case GEODETIC -> new Projection(null);
          case LOCAL -> new Projection(settings.origin());
        };
  }

  void describeAxes(ByteBuffer out) {
    out.putChar(FrameFormat.HEADER_COORDINATES, (char) settings.coordinates().code());
    out.putDouble(FrameFormat.HEADER_ORIGIN, settings.origin().latitudeDegrees());
    out.putDouble(FrameFormat.HEADER_ORIGIN + 8, settings.origin().longitudeDegrees());
    out.putDouble(FrameFormat.HEADER_ORIGIN + 16, settings.origin().heightM());
  }

  void clear() {
    size = 0;
    if (slots.length < table.slotLimit()) {
      int length = Math.min(2 * table.slotLimit(), table.capacity());
      slots = new int[length];
      changed = new boolean[length];
    }
  }

  void add(int slot, boolean motionChanged) {
    changed[size] = motionChanged;
    slots[size++] = slot;
  }

  int size() {
    return size;
  }

  boolean isSettling(int slot) {
    return smoother != null && smoother.isSettling(slot);
  }

  void forget(int slot) {
    if (smoother != null) {
      smoother.forget(slot);
    }
  }

  /** Returns the offset after the last pose. */
  int write(ByteBuffer out, int start, long nanos) {
    int at = start;
    for (int from = 0; from < size; from += Poses.CAPACITY) {
      at = writeBatch(out, at, from, Math.min(Poses.CAPACITY, size - from), nanos);
    }
    return at;
  }

  private int writeBatch(ByteBuffer out, int at, int from, int count, long nanos) {
    for (int i = 0; i < count; i++) {
      motions[i] = table.motion(slots[from + i]);
    }
    reckoner.reckon(motions, 0, count, nanos, poses);
    if (smoother != null) {
      smoother.apply(slots, changed, from, motions, count, nanos, poses);
    }
    if (projection != null) {
      projection.apply(poses, count);
    }
    return FrameRecords.poses(out, at, slots, from, poses, count);
  }
}
