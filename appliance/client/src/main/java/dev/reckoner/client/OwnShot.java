package dev.reckoner.client;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.MotionBounds;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.PublishFormat;
import dev.reckoner.frame.Shot;
import java.nio.ByteBuffer;

/**
 * A shot by one of the host's entities, for {@link FrameClient#fire} and then {@link
 * FrameClient#detonate}. Its values are kept and checked as those of an {@link OwnEntity} are.
 */
public final class OwnShot {
  /** A Detonation's result, as in DIS. */
  public static final int ENTITY_IMPACT = 1, NEAR_ENTITY = 2, GROUND_IMPACT = 3;

  private static final int AT = PublishFormat.SHOT_RECORD;

  private final ByteBuffer message =
      Messages.blank(PublishFormat.TYPE_SHOT, PublishFormat.SHOT_BYTES);
  private boolean hasPosition;

  /** One round, at no target. The firer's key is as {@link OwnEntity#key} gives it. */
  public OwnShot(long firer) {
    message.put(AT + Shot.EXERCISE, (byte) EntityKey.exercise(Checks.ownKey(firer)));
    FrameFormat.putId(message, AT + Shot.FIRER, firer);
    quantity(1);
  }

  /** Takes a key, such as {@link HostEntity#key}. */
  public OwnShot target(long key) {
    FrameFormat.putId(message, AT + Shot.TARGET, key);
    return this;
  }

  /** For a munition that is published as an entity. */
  public OwnShot munition(long key) {
    FrameFormat.putId(message, AT + Shot.MUNITION, key);
    return this;
  }

  /** The munition's, as {@code kind:domain:country:category:subcategory:specific:extra}. */
  public OwnShot type(String type) {
    message.putLong(AT + Shot.MUNITION_TYPE, FrameFormat.packType(EntityType.parse(type)));
    return this;
  }

  /** Where it is fired from, or where it detonates, in the port's axes. */
  public OwnShot position(double x, double y, double z) {
    Checks.putPosition(message, AT + Shot.POSITION, x, y, z);
    hasPosition = true;
    return this;
  }

  public OwnShot velocity(double x, double y, double z) {
    Checks.putVector(
        message, AT + Shot.VELOCITY, x, y, z, MotionBounds.SPEED_M_PER_S, "the velocity");
    return this;
  }

  /** Only a Fire has it. */
  public OwnShot rangeM(double metres) {
    message.putFloat(AT + Shot.RANGE, Checks.notNegative(metres, "the range"));
    return this;
  }

  public OwnShot warhead(int code) {
    return burst(0, code, "the warhead");
  }

  public OwnShot fuse(int code) {
    return burst(1, code, "the fuse");
  }

  public OwnShot quantity(int rounds) {
    return burst(2, rounds, "the quantity");
  }

  public OwnShot rate(int roundsPerMinute) {
    return burst(3, roundsPerMinute, "the rate");
  }

  private OwnShot burst(int field, int value, String what) {
    message.putChar(AT + Shot.WARHEAD + field * Character.BYTES, Checks.u16(value, what));
    return this;
  }

  /** The message for a PDU of this type. */
  ByteBuffer message(int pduType, int event, int result, Coordinates axes) {
    if (!hasPosition) {
      throw new IllegalArgumentException("the shot has been given no position");
    }
    Checks.fitsAxes(message, AT + Shot.POSITION, axes);
    return message
        .put(AT, (byte) pduType)
        .putChar(AT + Shot.EVENT, Checks.u16(event, "the event"))
        .put(AT + Shot.RESULT, Checks.u8(result, "the result"));
  }
}
