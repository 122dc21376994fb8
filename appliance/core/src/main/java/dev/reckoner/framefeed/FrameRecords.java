package dev.reckoner.framefeed;

import static dev.reckoner.frame.FrameFormat.DESCRIPTION_ALTERNATIVE_TYPE;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_APPEARANCE;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_BYTES;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_CAPABILITIES;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_FORCE;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_HELD;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_MARKING;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_PART_COUNT;
import static dev.reckoner.frame.FrameFormat.DESCRIPTION_TYPE;
import static dev.reckoner.frame.FrameFormat.PDU_PREFIX_BYTES;
import static dev.reckoner.frame.FrameFormat.RECORD_EXERCISE;
import static dev.reckoner.frame.FrameFormat.RECORD_ID;
import static dev.reckoner.frame.FrameFormat.REMOVAL_BYTES;
import static dev.reckoner.frame.FrameFormat.REMOVAL_REASON;
import static dev.reckoner.frame.FrameFormat.packType;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.math.Nanos;
import dev.reckoner.poses.PoseSettings;
import dev.reckoner.poses.View;
import dev.reckoner.world.Entity;
import java.nio.ByteBuffer;

/** Writes the records of a frame. What a method returns is the offset after its record. */
final class FrameRecords {
  private FrameRecords() {}

  /** Says in the header what the poses' numbers mean. */
  static void axes(ByteBuffer header, PoseSettings settings) {
    header.putChar(FrameFormat.HEADER_COORDINATES, (char) settings.coordinates().code());
    header.putDouble(FrameFormat.HEADER_ORIGIN, settings.origin().latitudeDegrees());
    header.putDouble(FrameFormat.HEADER_ORIGIN + 8, settings.origin().longitudeDegrees());
    header.putDouble(FrameFormat.HEADER_ORIGIN + 16, settings.origin().heightM());
  }

  static int removal(ByteBuffer out, int at, int slot, long key, int reasonCode) {
    identify(out, at, slot, key);
    out.put(at + REMOVAL_REASON, (byte) reasonCode);
    out.putInt(at + REMOVAL_BYTES - 4, 0);
    return at + REMOVAL_BYTES;
  }

  static int description(ByteBuffer out, int at, Entity entity) {
    byte[] pdu = entity.data();
    int from = entity.offset();
    identify(out, at, entity.slot(), entity.key());
    out.put(at + DESCRIPTION_FORCE, (byte) entity.force());
    out.putInt(at + DESCRIPTION_APPEARANCE, EntityStatePdu.appearance(pdu, from));
    out.putLong(at + DESCRIPTION_TYPE, packType(entity.type()));
    out.putLong(
        at + DESCRIPTION_ALTERNATIVE_TYPE,
        packType(Bytes.i64(pdu, from + EntityStatePdu.ALTERNATIVE_TYPE)));
    out.putInt(at + DESCRIPTION_CAPABILITIES, Bytes.i32(pdu, from + EntityStatePdu.CAPABILITIES));
    out.put(at + DESCRIPTION_MARKING, pdu, from + EntityStatePdu.MARKING, Marking.BYTES);
    out.putLong(at + DESCRIPTION_PART_COUNT, entity.recordCount());
    out.put(at + DESCRIPTION_HELD, (byte) (entity.isHeld() ? 1 : 0));
    return at + DESCRIPTION_BYTES;
  }

  private static void identify(ByteBuffer out, int at, int slot, long key) {
    out.putInt(at, slot);
    out.put(at + RECORD_EXERCISE, (byte) EntityKey.exercise(key));
    FrameFormat.putId(out, at + RECORD_ID, key);
  }

  /** Adds each of the entity's moving parts to a run, with its value at this time and its rate. */
  static void movingParts(FrameWriter frame, View view, Entity entity, long nanos) {
    double sinceS = Nanos.toSeconds(nanos - entity.validAtNanos());
    for (int record = 0; record < entity.recordCount(); record++) {
      float rate = entity.partRate(record);
      if (rate != 0) {
        float reported = entity.reportedPartValue(record);
        int type = VariableRecord.partType(entity.records(), record * VariableRecord.BYTES);
        boolean stops = VariableRecord.stopsAtEnds(type, reported);
        // The host holds a fraction within its ends, so it needs the value from before that.
        float value = stops ? (float) (reported + rate * sinceS) : entity.partValue(record, nanos);
        int at = frame.addToRun(FrameFormat.KIND_MOVING_PARTS, FrameFormat.MOVING_PART_BYTES);
        view.part(entity, record, value).copyTo(frame.buffer(), at, 0, 1);
        frame
            .buffer()
            .putFloat(at + FrameFormat.MOVING_PART_RATE, rate)
            .putInt(at + FrameFormat.MOVING_PART_IS_FRACTION, stops ? 1 : 0);
      }
    }
  }

  static void vector(ByteBuffer out, int at, double x, double y, double z) {
    out.putFloat(at, (float) x).putFloat(at + 4, (float) y).putFloat(at + 8, (float) z);
  }

  static void pdu(ByteBuffer out, int at, byte[] data, int from, int length) {
    int end = at + FrameFormat.pduBytes(length);
    out.putLong(at, length);
    out.putLong(end - 8, 0);
    out.put(at + PDU_PREFIX_BYTES, data, from, length);
  }
}
