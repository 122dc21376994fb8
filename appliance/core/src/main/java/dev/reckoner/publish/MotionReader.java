package dev.reckoner.publish;

import dev.reckoner.dis.MotionBounds;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.PublishFormat;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.geodesy.Place;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.TrueState;
import java.nio.ByteBuffer;

/**
 * Reads positions, orientations and rates in a port's axes, checks them, and turns them to ECEF.
 */
final class MotionReader {
  /** {@link MotionBounds} adds up three components, which is less than twice a vector's length. */
  private static final double SHARE_OF_BOUND = 0.5;

  private static final int ALL_RATES =
      PublishFormat.GIVES_VELOCITY
          | PublishFormat.GIVES_ACCELERATION
          | PublishFormat.GIVES_ANGULAR_VELOCITY;

  /** The place whose east, north and up the last position's rates and angles are in. */
  private final LocalFrame level = new LocalFrame();

  private final Quaternion levelAttitude = new Quaternion();
  private final Vector angles = new Vector();
  private boolean isLevel;

  /** Reads a pose message, and returns the rates that it gives. The others are left at 0. */
  int readPose(ByteBuffer in, FrameSettings port, TrueState into) {
    int given = in.get(PublishFormat.POSE_GIVEN);
    if ((given & ~ALL_RATES) != 0) {
      throw new BadMessageException("a pose with unknown rates");
    }
    int at = PublishFormat.POSE_POSITION;
    toEcefPosition(
        into.position.set(in.getDouble(at), in.getDouble(at + 8), in.getDouble(at + 16)), port);
    check(
        "an orientation",
        read(in, PublishFormat.POSE_ORIENTATION, true, angles),
        MotionBounds.ANGLE_RAD);
    into.attitude.setEuler(angles.x, angles.y, angles.z);
    if (isLevel) {
      into.attitude.setProduct(level.levelAttitude(levelAttitude), into.attitude);
    }
    toEcefVelocity(
        read(
            in,
            PublishFormat.POSE_VELOCITY,
            (given & PublishFormat.GIVES_VELOCITY) != 0,
            into.velocity));
    read(
        in,
        PublishFormat.POSE_ACCELERATION,
        (given & PublishFormat.GIVES_ACCELERATION) != 0,
        into.acceleration);
    toEcef(check("an acceleration", into.acceleration, MotionBounds.ACCELERATION_M_PER_S2));
    read(
        in,
        PublishFormat.POSE_ANGULAR_VELOCITY,
        (given & PublishFormat.GIVES_ANGULAR_VELOCITY) != 0,
        into.angularVelocity);
    check("an angular velocity", into.angularVelocity, MotionBounds.TURN_RAD_PER_S);
    return given;
  }

  /** Converts a position in place. */
  Vector toEcefPosition(Vector position, FrameSettings port) {
    isLevel = port.coordinates() != Coordinates.ECEF;
    if (port.coordinates() == Coordinates.GEODETIC) {
      if (Math.abs(position.x) > 90) {
        throw new BadMessageException(
            "a latitude beyond 90 degrees; this port's axes are geodetic");
      }
      position.set(level.setGeodetic(position.x, position.y, position.z).origin);
    } else if (port.coordinates() == Coordinates.LOCAL) {
      Place origin = port.origin();
      level.setGeodetic(origin.latitudeDegrees(), origin.longitudeDegrees(), origin.heightM());
      toEcef(position).addScaled(level.origin, 1);
    }
    return check("a position", position, MotionBounds.POSITION_M);
  }

  /** Converts in place a velocity at the last position that was converted. */
  Vector toEcefVelocity(Vector velocity) {
    return toEcef(check("a velocity", velocity, MotionBounds.SPEED_M_PER_S));
  }

  private Vector toEcef(Vector direction) {
    return isLevel ? level.fromEastNorthUp(direction) : direction;
  }

  private static Vector read(ByteBuffer in, int at, boolean isGiven, Vector into) {
    return isGiven
        ? into.set(in.getFloat(at), in.getFloat(at + 4), in.getFloat(at + 8))
        : into.set(0, 0, 0);
  }

  private static Vector check(String what, Vector value, double bound) {
    if (!(value.length() <= SHARE_OF_BOUND * bound)) {
      throw new BadMessageException(what + " that is not finite, or is out of bounds");
    }
    return value;
  }
}
