package dev.reckoner.frame;

import dev.reckoner.math.Nanos;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The parts of a picture that a rate is moving, so that a frame need not visit any others. */
final class HostMovingParts {
  private final List<HostEntity.Part> parts = new ArrayList<>();

  /** Has a part that has just been read move as its record says. */
  void start(HostEntity.Part part, ByteBuffer in, int at, long timeNanos) {
    part.start = part.value;
    part.rate = in.getFloat(at + FrameFormat.MOVING_PART_RATE);
    part.isFraction = in.get(at + FrameFormat.MOVING_PART_IS_FRACTION) != 0;
    part.sinceNanos = timeNanos;
    if (!part.listed) {
      part.listed = true;
      parts.add(part);
    }
  }

  /** Brings each to this time, and lets go of those that have stopped. */
  void advance(long timeNanos) {
    for (int i = parts.size() - 1; i >= 0; i--) {
      HostEntity.Part part = parts.get(i);
      if (part.rate == 0) {
        part.listed = false;
        parts.set(i, parts.get(parts.size() - 1));
        parts.remove(parts.size() - 1);
      } else {
        float value =
            (float) (part.start + part.rate * Nanos.toSeconds(timeNanos - part.sinceNanos));
        part.value = part.isFraction ? Math.max(0, Math.min(1, value)) : value;
      }
    }
  }
}
