package dev.reckoner.framefeed;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.Shot;
import dev.reckoner.math.Vector;
import dev.reckoner.poses.PortAxes;
import java.nio.ByteBuffer;

/** Writes each Fire and Detonation as a {@link Shot}, in a port's axes. */
final class ShotRecords implements RecordQueue.Visitor {
  private final PortAxes axes;
  private final FrameWriter frame;
  private final Vector vector = new Vector();

  ShotRecords(PortAxes axes, FrameWriter frame) {
    this.axes = axes;
    this.frame = frame;
  }

  static boolean isShot(byte[] data, int at, int length) {
    WarfarePdu layout = layout(data, at);
    return Pdu.type(data, at) == layout.type && length >= layout.bytes;
  }

  private static WarfarePdu layout(byte[] data, int at) {
    return Pdu.type(data, at) == Pdu.FIRE ? WarfarePdu.FIRE : WarfarePdu.DETONATION;
  }

  @Override
  public void visit(byte[] data, int from, int length) {
    if (!isShot(data, from, length)) {
      return;
    }
    WarfarePdu layout = layout(data, from);
    boolean isFire = layout == WarfarePdu.FIRE;
    ByteBuffer out = frame.buffer();
    int at = frame.addToRun(FrameFormat.KIND_SHOTS, Shot.BYTES);
    out.put(at, (byte) layout.type).put(at + Shot.EXERCISE, (byte) Pdu.exercise(data, from));
    // The firer, the target and the munition follow each other in both.
    copyNumbers(data, from + WarfarePdu.FIRER, out, at + Shot.FIRER, 9);
    copyNumbers(data, from + WarfarePdu.EVENT + 4, out, at + Shot.EVENT, 1);
    out.putChar(
        at + Shot.RESULT,
        (char) (isFire ? 0 : Bytes.u8(data, from + WarfarePdu.DETONATION_RESULT)));

    int position = from + layout.locationAt;
    axes.moveTo(
        vector.set(
            Bytes.f64(data, position),
            Bytes.f64(data, position + 8),
            Bytes.f64(data, position + 16)));
    out.putDouble(at + Shot.POSITION, vector.x)
        .putDouble(at + Shot.POSITION + 8, vector.y)
        .putDouble(at + Shot.POSITION + 16, vector.z);
    int velocity = from + layout.velocityAt;
    axes.turn(
        vector.set(
            Bytes.f32(data, velocity),
            Bytes.f32(data, velocity + 4),
            Bytes.f32(data, velocity + 8)));
    FrameRecords.vector(out, at + Shot.VELOCITY, vector.x, vector.y, vector.z);
    out.putFloat(at + Shot.RANGE, isFire ? Bytes.f32(data, from + WarfarePdu.FIRE_RANGE) : 0);

    int descriptor = from + layout.descriptorAt;
    out.putLong(at + Shot.MUNITION_TYPE, FrameFormat.packType(Bytes.i64(data, descriptor)));
    out.putLong(at + Shot.WARHEAD, 0);
    // In version 7 the status can say that the rest is of a flare or an explosion, with no warhead.
    if (Pdu.version(data, from) < 7 || (data[from + 10] & (isFire ? 0x10 : 0x30)) == 0) {
      copyNumbers(data, descriptor + 8, out, at + Shot.WARHEAD, 4);
    }
  }

  private static void copyNumbers(byte[] data, int from, ByteBuffer out, int at, int count) {
    for (int i = 0; i < count; i++) {
      out.putChar(at + i * Character.BYTES, (char) Bytes.u16(data, from + i * Character.BYTES));
    }
  }
}
