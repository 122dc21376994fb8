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
import static dev.reckoner.frame.FrameFormat.PART_BYTES;
import static dev.reckoner.frame.FrameFormat.PART_KIND;
import static dev.reckoner.frame.FrameFormat.PART_NUMBER;
import static dev.reckoner.frame.FrameFormat.PART_RECORD;
import static dev.reckoner.frame.FrameFormat.PART_TYPE;
import static dev.reckoner.frame.FrameFormat.PDU_PREFIX_BYTES;
import static dev.reckoner.frame.FrameFormat.POSE_BYTES;
import static dev.reckoner.frame.FrameFormat.POSE_ORIENTATION;
import static dev.reckoner.frame.FrameFormat.POSE_POSITION;
import static dev.reckoner.frame.FrameFormat.POSE_VELOCITY;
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
import dev.reckoner.reckoning.Poses;
import dev.reckoner.world.Entity;
import java.nio.ByteBuffer;

/** Writes the records of a frame. Each method returns the offset after what it wrote. */
final class FrameRecords {
  private FrameRecords() {}

  static int removal(ByteBuffer out, int at, int slot, long key, int reasonCode) {
    identify(out, at, slot, key);
    out.put(at + REMOVAL_REASON, (byte) reasonCode);
    out.putInt(at + REMOVAL_BYTES - 4, 0);
    return at + REMOVAL_BYTES;
  }

  static int description(ByteBuffer out, int at, Entity entity) {
    byte[] pdu = entity.pdu();
    identify(out, at, entity.slot(), entity.key());
    out.put(at + DESCRIPTION_FORCE, pdu[EntityStatePdu.FORCE]);
    out.putInt(at + DESCRIPTION_APPEARANCE, EntityStatePdu.appearance(pdu, 0));
    out.putLong(at + DESCRIPTION_TYPE, packType(entity.type()));
    out.putLong(
        at + DESCRIPTION_ALTERNATIVE_TYPE,
        packType(Bytes.i64(pdu, EntityStatePdu.ALTERNATIVE_TYPE)));
    out.putInt(at + DESCRIPTION_CAPABILITIES, Bytes.i32(pdu, EntityStatePdu.CAPABILITIES));
    out.put(at + DESCRIPTION_MARKING, pdu, EntityStatePdu.MARKING, Marking.BYTES);
    out.putLong(at + DESCRIPTION_PART_COUNT, entity.recordCount());
    out.put(at + DESCRIPTION_HELD, (byte) (entity.isHeld() ? 1 : 0));
    return at + DESCRIPTION_BYTES;
  }

  private static void identify(ByteBuffer out, int at, int slot, long key) {
    out.putInt(at, slot);
    out.put(at + RECORD_EXERCISE, (byte) EntityKey.exercise(key));
    out.putChar(at + RECORD_ID, (char) EntityKey.site(key));
    out.putChar(at + RECORD_ID + 2, (char) EntityKey.application(key));
    out.putChar(at + RECORD_ID + 4, (char) EntityKey.number(key));
  }

  static int poses(ByteBuffer out, int start, int[] slots, Poses poses, int count) {
    for (int i = 0; i < count; i++) {
      int at = start + i * POSE_BYTES;
      out.putLong(at, pair(slots[i], poses.psi[i]));
      out.putLong(
          at + POSE_ORIENTATION + 4, pair(Float.floatToRawIntBits(poses.theta[i]), poses.phi[i]));
      out.putDouble(at + POSE_POSITION, poses.x[i]);
      out.putDouble(at + POSE_POSITION + 8, poses.y[i]);
      out.putDouble(at + POSE_POSITION + 16, poses.z[i]);
      out.putLong(at + POSE_VELOCITY, pair(Float.floatToRawIntBits(poses.vx[i]), poses.vy[i]));
      out.putLong(at + POSE_VELOCITY + 8, pair(Float.floatToRawIntBits(poses.vz[i]), 0));
    }
    return start + count * POSE_BYTES;
  }

  /** Two 32-bit fields as one store. */
  private static long pair(int first, float second) {
    return Integer.toUnsignedLong(first) | (long) Float.floatToRawIntBits(second) << 32;
  }

  /** Writes all of an entity's records, or only those that are moving. */
  static int parts(ByteBuffer out, int start, Entity entity, boolean all, long nanos) {
    byte[] pdu = entity.pdu();
    int at = start;
    for (int record = 0; record < entity.recordCount(); record++) {
      if (all || entity.partRate(record) != 0) {
        int from = EntityStatePdu.recordOffset(record);
        boolean articulated = VariableRecord.isArticulated(pdu, from);
        out.putLong(at, entity.slot());
        out.put(at + PART_NUMBER, (byte) record);
        out.put(at + PART_KIND, pdu[from]);
        out.putLong(
            at + PART_TYPE,
            articulated
                ? pair(VariableRecord.partType(pdu, from), entity.partValue(record, nanos))
                : 0);
        out.putLong(at + PART_RECORD, Long.reverseBytes(Bytes.i64(pdu, from)));
        out.putLong(at + PART_RECORD + 8, Long.reverseBytes(Bytes.i64(pdu, from + 8)));
        at += PART_BYTES;
      }
    }
    return at;
  }

  static int pdu(ByteBuffer out, int at, byte[] data, int from, int length) {
    int end = at + FrameFormat.pduBytes(length);
    out.putLong(at, length);
    out.putLong(end - 8, 0);
    out.put(at + PDU_PREFIX_BYTES, data, from, length);
    return end;
  }
}
