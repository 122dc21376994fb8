package dev.reckoner.framefeed;

import static dev.reckoner.frame.FrameFormat.RATES_ACCELERATION;
import static dev.reckoner.frame.FrameFormat.TERM_BYTES;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.poses.PortAxes;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import java.nio.ByteBuffer;

/** Writes an entity's angular velocity, acceleration and age, to go with its piece. */
final class RateRecords {
  private final PortAxes axes;
  private final FrameWriter frame;
  private final Motion motion = new Motion();
  private final Poses pose = Poses.withoutAttitudes(1);
  private final Vector first = new Vector();
  private final Vector middle = new Vector();
  private final Vector last = new Vector();

  RateRecords(PortAxes axes, FrameWriter frame) {
    this.axes = axes;
    this.frame = frame;
  }

  /** The acceleration is the parabola through its values at the piece's start, middle and end. */
  void write(Entity entity, long nanos, long expiresAtNanos) {
    ByteBuffer out = frame.buffer();
    int at = frame.addToRun(FrameFormat.KIND_RATES, FrameFormat.RATES_BYTES);
    entity.prepare(motion);
    out.putInt(at, entity.slot());
    out.putFloat(
        at + FrameFormat.RATES_AGE, (float) Nanos.toSeconds(nanos - entity.validAtNanos()));
    for (int offset = 0; offset < TERM_BYTES; offset += Float.BYTES) {
      float rate =
          Bytes.f32(entity.data(), entity.offset() + EntityStatePdu.ANGULAR_VELOCITY + offset);
      out.putFloat(at + FrameFormat.RATES_ANGULAR_VELOCITY + offset, motion.rotates() ? rate : 0);
    }
    long spanNanos = expiresAtNanos == Nanos.NEVER ? 0 : Math.max(0, expiresAtNanos - nanos);
    sample(nanos, first);
    sample(nanos + spanNanos / 2, middle);
    sample(nanos + spanNanos, last);
    double perSpan = spanNanos == 0 ? 0 : 1 / Nanos.toSeconds(spanNanos);
    FrameRecords.vector(out, at + RATES_ACCELERATION, first.x, first.y, first.z);
    putTerm(at + RATES_ACCELERATION + TERM_BYTES, 4 * perSpan, -perSpan);
    putTerm(
        at + RATES_ACCELERATION + 2 * TERM_BYTES, -4 * perSpan * perSpan, 2 * perSpan * perSpan);
  }

  private void sample(long nanos, Vector acceleration) {
    motion.position(nanos, pose, 0);
    axes.moveTo(acceleration.set(pose.x[0], pose.y[0], pose.z[0]));
    axes.turn(motion.acceleration(nanos, acceleration));
  }

  /** Writes a sum of what the middle and the last have gained on the first. */
  private void putTerm(int at, double ofMiddle, double ofLast) {
    FrameRecords.vector(
        frame.buffer(),
        at,
        ofMiddle * (middle.x - first.x) + ofLast * (last.x - first.x),
        ofMiddle * (middle.y - first.y) + ofLast * (last.y - first.y),
        ofMiddle * (middle.z - first.z) + ofLast * (last.z - first.z));
  }
}
