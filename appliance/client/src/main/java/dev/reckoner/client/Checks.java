package dev.reckoner.client;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.MotionBounds;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.PublishFormat;
import java.nio.ByteBuffer;

/** Refuses values that the box would not take, before they can cost the connection. */
final class Checks {
  /** The box takes half of each of {@link MotionBounds}, once it has turned the value to ECEF. */
  private static final double SHARE_OF_BOUND = 0.4;

  private Checks() {}

  static int within(int value, int least, int most, String what) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          what + " must be from " + least + " to " + most + ", not " + value);
    }
    return value;
  }

  static byte u8(int value, String what) {
    return (byte) within(value, 0, 0xFF, what);
  }

  static char u16(int value, String what) {
    return (char) within(value, 0, 0xFFFF, what);
  }

  static float notNegative(double value, String what) {
    if (!(value >= 0 && value <= Float.MAX_VALUE)) {
      throw new IllegalArgumentException(what + " must be finite and not negative, not " + value);
    }
    return (float) value;
  }

  /** The key of an entity of the host's own, whose exercise may be 0 for the port's. */
  static long ownKey(long key) {
    within(EntityKey.exercise(key), 0, 0xFF, "the exercise");
    within(EntityKey.site(key), 1, PublishFormat.MAX_SITE_OR_APPLICATION, "the ID's site");
    within(
        EntityKey.application(key),
        1,
        PublishFormat.MAX_SITE_OR_APPLICATION,
        "the ID's application");
    within(EntityKey.number(key), 1, PublishFormat.MAX_ENTITY_NUMBER, "the ID's entity");
    return key;
  }

  static void putPosition(ByteBuffer out, int at, double x, double y, double z) {
    bounded(x, y, z, MotionBounds.POSITION_M, "the position");
    out.putDouble(at, x).putDouble(at + Double.BYTES, y).putDouble(at + 2 * Double.BYTES, z);
  }

  static void putVector(
      ByteBuffer out, int at, double x, double y, double z, float bound, String what) {
    bounded(x, y, z, bound, what);
    out.putFloat(at, (float) x)
        .putFloat(at + Float.BYTES, (float) y)
        .putFloat(at + 2 * Float.BYTES, (float) z);
  }

  private static void bounded(double x, double y, double z, double bound, String what) {
    double most = SHARE_OF_BOUND * bound;
    if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) <= most)) {
      throw new IllegalArgumentException(
          what + " must be finite and within " + most + ", not " + x + ", " + y + ", " + z);
    }
  }

  /** Catches a latitude and a longitude that were swapped, or metres given in their place. */
  static void fitsAxes(ByteBuffer message, int positionAt, Coordinates axes) {
    double latitude = message.getDouble(positionAt);
    if (axes == Coordinates.GEODETIC && Math.abs(latitude) > 90) {
      throw new IllegalArgumentException("the latitude must be within ±90, not " + latitude);
    }
  }
}
