package dev.reckoner.client;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.MotionBounds;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.Damage;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.PublishFormat;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * An entity that the host publishes. Make one, and in each frame set what has changed and give it
 * to {@link FrameClient#publish}. A value stays until it is set again. A value that the box would
 * not take is refused with an {@link IllegalArgumentException}, and changes nothing.
 */
public final class OwnEntity {
  private final long key;
  private final ByteBuffer description;
  private ByteBuffer pose;
  private boolean hasPosition;

  /** The entity {@code site:application:entity} in the port's exercise. */
  public OwnEntity(String id) {
    this(EntityKey.parseId(id));
  }

  /** The key is as in {@link EntityKey}, where an exercise of 0 stands for the port's. */
  public OwnEntity(long key) {
    this.key = Checks.ownKey(key);
    description = message(PublishFormat.TYPE_DESCRIPTION, PublishFormat.DESCRIPTION_BYTES);
    pose = message(PublishFormat.TYPE_POSE, PublishFormat.POSE_BYTES);
  }

  private ByteBuffer message(int type, int bytes) {
    ByteBuffer message =
        Messages.blank(type, bytes).put(PublishFormat.EXERCISE, (byte) EntityKey.exercise(key));
    FrameFormat.putId(message, PublishFormat.ID, key);
    return message;
  }

  public long key() {
    return key;
  }

  /** Takes {@code kind:domain:country:category:subcategory:specific:extra}. */
  public OwnEntity type(String type) {
    description.putLong(
        PublishFormat.DESCRIPTION_TYPE, FrameFormat.packType(EntityType.parse(type)));
    return this;
  }

  public OwnEntity alternativeType(String type) {
    description.putLong(
        PublishFormat.DESCRIPTION_ALTERNATIVE_TYPE, FrameFormat.packType(EntityType.parse(type)));
    return this;
  }

  public OwnEntity marking(String text) {
    if (text.length() > PublishFormat.MARKING_BYTES || !text.matches("[ -~]*")) {
      throw new IllegalArgumentException("a marking holds up to 11 printable ASCII characters");
    }
    description.put(
        PublishFormat.DESCRIPTION_MARKING,
        Arrays.copyOf(text.getBytes(StandardCharsets.US_ASCII), PublishFormat.MARKING_BYTES));
    return this;
  }

  /** 1 is friendly, 2 opposing and 3 neutral. */
  public OwnEntity force(int force) {
    description.put(PublishFormat.DESCRIPTION_FORCE, Checks.u8(force, "the force"));
    return this;
  }

  /** Sets all 32 bits, those of the damage too. */
  public OwnEntity appearance(int bits) {
    description.putInt(PublishFormat.DESCRIPTION_APPEARANCE, bits);
    return this;
  }

  public OwnEntity damage(Damage damage) {
    return appearance(damage.in(description.getInt(PublishFormat.DESCRIPTION_APPEARANCE)));
  }

  public OwnEntity capabilities(int bits) {
    description.putInt(PublishFormat.DESCRIPTION_CAPABILITIES, bits);
    return this;
  }

  /** How receivers are to dead-reckon it. The default is RVW. */
  public OwnEntity algorithm(Algorithm algorithm) {
    description.put(PublishFormat.DESCRIPTION_ALGORITHM, (byte) algorithm.number());
    return this;
  }

  /** The default is 7. */
  public OwnEntity disVersion(int version) {
    description.put(
        PublishFormat.DESCRIPTION_DIS_VERSION,
        (byte) Checks.within(version, 5, 7, "the DIS version"));
    return this;
  }

  /** How far receivers may be out before the box sends a new state. The default is 1 m. */
  public OwnEntity thresholdM(double metres) {
    return setting(PublishFormat.DESCRIPTION_THRESHOLD_M, metres, "the position threshold");
  }

  /** The same for orientation. The default is 3°. */
  public OwnEntity thresholdDegrees(double degrees) {
    return setting(
        PublishFormat.DESCRIPTION_THRESHOLD_DEGREES, degrees, "the orientation threshold");
  }

  /** The longest time between two states. The default is 5 s. */
  public OwnEntity heartbeatS(double seconds) {
    return setting(PublishFormat.DESCRIPTION_HEARTBEAT_S, seconds, "the heartbeat");
  }

  private OwnEntity setting(int at, double value, String what) {
    description.putFloat(at, Checks.notNegative(value, what));
    return this;
  }

  /** In the port's axes, as are the orientation, velocity and acceleration. */
  public OwnEntity position(double x, double y, double z) {
    Checks.putPosition(pose, PublishFormat.POSE_POSITION, x, y, z);
    hasPosition = true;
    return this;
  }

  /** Radians: DIS Euler angles in ECEF, otherwise heading, pitch and roll. */
  public OwnEntity orientation(double psi, double theta, double phi) {
    Checks.putVector(
        pose,
        PublishFormat.POSE_ORIENTATION,
        psi,
        theta,
        phi,
        MotionBounds.ANGLE_RAD,
        "the orientation");
    return this;
  }

  /** The box estimates this and the next two from the poses, unless they have been set. */
  public OwnEntity velocity(double x, double y, double z) {
    Checks.putVector(
        pose, PublishFormat.POSE_VELOCITY, x, y, z, MotionBounds.SPEED_M_PER_S, "the velocity");
    return giving(PublishFormat.GIVES_VELOCITY);
  }

  public OwnEntity acceleration(double x, double y, double z) {
    Checks.putVector(
        pose,
        PublishFormat.POSE_ACCELERATION,
        x,
        y,
        z,
        MotionBounds.ACCELERATION_M_PER_S2,
        "the acceleration");
    return giving(PublishFormat.GIVES_ACCELERATION);
  }

  /** About the entity's own axes, in rad/s. */
  public OwnEntity angularVelocity(double p, double q, double r) {
    Checks.putVector(
        pose,
        PublishFormat.POSE_ANGULAR_VELOCITY,
        p,
        q,
        r,
        MotionBounds.TURN_RAD_PER_S,
        "the angular velocity");
    return giving(PublishFormat.GIVES_ANGULAR_VELOCITY);
  }

  private OwnEntity giving(int rate) {
    pose.put(PublishFormat.POSE_GIVEN, (byte) (pose.get(PublishFormat.POSE_GIVEN) | rate));
    return this;
  }

  /**
   * Sets the articulated part of this class + metric, such as {@link HostEntity#TURRET_AZIMUTH}.
   */
  public OwnEntity part(int type, double value) {
    return part(type, value, 0);
  }

  /**
   * The same for a part on another, which is numbered from 1 in the order of their first setting.
   */
  public OwnEntity part(int type, double value, int attachedTo) {
    if (!Float.isFinite((float) value)) {
      throw new IllegalArgumentException("a part's value must be finite, not " + value);
    }
    Checks.within(attachedTo, 0, partCount(), "the part that it is attached to");
    int at = PublishFormat.POSE_BYTES;
    while (at < pose.limit() && pose.getInt(at + PublishFormat.PART_TYPE) != type) {
      at += PublishFormat.PART_BYTES;
    }
    if (at == pose.limit()) {
      addPart();
    }
    pose.putInt(at + PublishFormat.PART_TYPE, type)
        .putFloat(at + PublishFormat.PART_VALUE, (float) value)
        .putChar(at + PublishFormat.PART_ATTACHED_TO, (char) attachedTo);
    return this;
  }

  private int partCount() {
    return (pose.limit() - PublishFormat.POSE_BYTES) / PublishFormat.PART_BYTES;
  }

  private void addPart() {
    Checks.within(partCount() + 1, 0, PublishFormat.MAX_PARTS, "the count of parts");
    pose = Messages.resized(pose, pose.limit() + PublishFormat.PART_BYTES);
  }

  ByteBuffer descriptionMessage() {
    return description;
  }

  ByteBuffer poseMessage(long timeNanos, Coordinates axes) {
    if (!hasPosition) {
      throw new IllegalArgumentException("the entity has been given no position");
    }
    Checks.fitsAxes(pose, PublishFormat.POSE_POSITION, axes);
    return pose.putLong(PublishFormat.POSE_TIME, timeNanos);
  }

  ByteBuffer endMessage() {
    return message(PublishFormat.TYPE_END, PublishFormat.END_BYTES);
  }
}
