package dev.reckoner.sim.replay;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityStateUpdatePdu;
import dev.reckoner.dis.MotionBounds;
import dev.reckoner.dis.PartFormat;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.dis.WarfarePdu;
import java.util.Arrays;
import java.util.function.LongFunction;

/**
 * Scales the rates in a PDU for a replay's speed. At 4 times, an aircraft must fly in one second
 * what took it four, so its velocity and its rate of turn are 4 times as large, and its
 * acceleration 16 times. That holds for every algorithm, in world or body axes.
 */
final class Rates {
  private static final int COLLISION_ELASTIC = 66;
  private static final int COLLISION_VELOCITY = 32;
  static final int UPDATE_VELOCITY = 20;
  private static final int DETONATION_RECORD_COUNT = 101;
  private static final int DESIGNATOR_ACCELERATION = 76;
  private static final int AGGREGATE_VELOCITY = 112;
  private static final int VECTOR_BYTES = 3 * Float.BYTES;

  private final LongFunction<PartFormat> formats;
  private byte[] data = new byte[0];
  private int at;
  private int length;

  /** {@code formats} says how an entity writes its parts, where their values do not show it. */
  Rates(LongFunction<PartFormat> formats) {
    this.formats = formats;
  }

  /** Changes the PDU in place. A speed of 0 stops everything. */
  void scale(byte[] pdu, int offset, int pduLength, double speed) {
    data = pdu;
    at = offset;
    length = pduLength;
    switch (Pdu.type(data, at)) {
      case Pdu.ENTITY_STATE -> {
        scaleVelocity(EntityStatePdu.VELOCITY, speed);
        scaleVector(EntityStatePdu.ANGULAR_VELOCITY, speed, MotionBounds.TURN_RAD_PER_S);
        scaleAcceleration(EntityStatePdu.ACCELERATION, speed);
        scaleParts(EntityStatePdu.RECORD_COUNT, EntityStatePdu.BYTES, EntityStatePdu.ID, speed);
      }
      case Pdu.ENTITY_STATE_UPDATE -> {
        scaleVelocity(UPDATE_VELOCITY, speed);
        scaleParts(
            EntityStatePdu.RECORD_COUNT, EntityStateUpdatePdu.BYTES, EntityStatePdu.ID, speed);
      }
      case Pdu.FIRE -> scaleVelocity(WarfarePdu.FIRE.velocityAt, speed);
      case Pdu.DETONATION -> {
        scaleVelocity(WarfarePdu.DETONATION.velocityAt, speed);
        scaleParts(DETONATION_RECORD_COUNT, WarfarePdu.DETONATION.bytes, WarfarePdu.TARGET, speed);
      }
      case Pdu.COLLISION, COLLISION_ELASTIC -> scaleVelocity(COLLISION_VELOCITY, speed);
      case Pdu.DESIGNATOR -> scaleAcceleration(DESIGNATOR_ACCELERATION, speed);
      case OtherFixtures.AGGREGATE_STATE -> scaleVelocity(AGGREGATE_VELOCITY, speed);
      default -> {}
    }
  }

  private void scaleVelocity(int field, double speed) {
    scaleVector(field, speed, MotionBounds.SPEED_M_PER_S);
  }

  private void scaleAcceleration(int field, double speed) {
    scaleVector(field, speed * speed, MotionBounds.ACCELERATION_M_PER_S2);
  }

  /** A vector that would be past the bound becomes 0, or a box would refuse the whole PDU. */
  private void scaleVector(int field, double factor, float bound) {
    if (field + VECTOR_BYTES > length) {
      return;
    }
    float size = 0;
    for (int axis = at + field; axis < at + field + VECTOR_BYTES; axis += Float.BYTES) {
      float scaled = (float) (Bytes.f32(data, axis) * factor);
      Bytes.putF32(data, axis, scaled);
      size += Math.abs(scaled);
    }
    if (!(size > 0 && size <= bound)) {
      Arrays.fill(data, at + field, at + field + VECTOR_BYTES, (byte) 0);
    }
  }

  private void scaleParts(int countField, int firstRecord, int ownerField, double speed) {
    if (length <= firstRecord) {
      return;
    }
    int count =
        Math.min(Bytes.u8(data, at + countField), (length - firstRecord) / VariableRecord.BYTES);
    int end = at + firstRecord + count * VariableRecord.BYTES;
    PartFormat format = PartFormat.shownBy(Pdu.version(data, at), data, at + firstRecord, end);
    if (format == PartFormat.UNSURE) {
      format = formats.apply(Pdu.entityKey(data, at, ownerField));
    }
    for (int record = at + firstRecord; record < end; record += VariableRecord.BYTES) {
      if (VariableRecord.isArticulated(data, record)
          && VariableRecord.isRate(VariableRecord.partType(data, record))) {
        format.putValue(data, record, VariableRecord.finite(format.value(data, record) * speed));
      }
    }
  }
}
