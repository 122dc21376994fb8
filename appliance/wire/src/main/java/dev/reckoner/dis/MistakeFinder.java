package dev.reckoner.dis;

import org.jspecify.annotations.Nullable;

/** Recognises a {@link Mistake} in one PDU. Where the bytes leave a doubt, it names none. */
public final class MistakeFinder {
  /** The earth's surface is 6,357 to 6,378 km from its centre. */
  private static final double DEEP_M = 6_000_000;

  private static final double HIGH_M = 7_000_000;

  /** In metres or in feet, a height beside a latitude and a longitude is within this. */
  private static final double MOST_HEIGHT = 200_000;

  /** No sender means a coordinate as small as this, but bytes in the wrong order often give one. */
  private static final double LEAST_MEANT = 1e-30;

  private static final float FULL_TURN_RAD = 6.3f;

  private MistakeFinder() {}

  /**
   * What explains why a PDU was refused.
   *
   * @param available the bytes from its start to the end of its datagram
   */
  public static @Nullable Mistake inRefused(Defect defect, byte[] data, int at, int available) {
    if (available < Pdu.HEADER_BYTES) {
      return null;
    }
    int type = Pdu.type(data, at);
    if (defect == Defect.VERSION) {
      boolean earlyState =
          Pdu.isEarlyVersion(Pdu.version(data, at))
              && Pdu.isEntityState(type)
              && Pdu.length(data, at) == available;
      return earlyState ? Mistake.EARLY_VERSION : null;
    }
    boolean isFramed = defect == Defect.NOT_FINITE || defect == Defect.OUT_OF_BOUNDS;
    if (isFramed
        ? type == Pdu.ENTITY_STATE && hasSwappedLocation(data, at)
        : hasSwappedHeader(data, at, available)) {
      return Mistake.LITTLE_ENDIAN;
    }
    if (Pdu.length(data, at) == 0) {
      return isFramed || Pdu.hasItsFamily(data, at) ? Mistake.ZERO_LENGTH : null;
    }
    boolean fillsItsDatagram =
        (Pdu.isEntityState(type) || PduClass.isEvent(type))
            && PduLayout.length(data, at, available) == available;
    return !isFramed && fillsItsDatagram ? Mistake.WRONG_LENGTH : null;
  }

  /** Whether the length field fits the PDU when it is read backwards, and only then. */
  public static boolean hasSwappedHeader(byte[] data, int at, int available) {
    if (available < Pdu.HEADER_BYTES
        || !Pdu.isKnownVersion(Pdu.version(data, at))
        || !PduClass.namesOriginator(Pdu.type(data, at))) {
      return false;
    }
    int stated = Pdu.length(data, at);
    int swapped = Character.reverseBytes((char) stated);
    if (swapped == stated || swapped < Pdu.HEADER_BYTES || swapped > available) {
      return false;
    }
    return swapped == available || swapped == PduLayout.length(data, at, available);
  }

  /** The key that a little-endian sender meant, given the one that was read. */
  public static long unswapped(long key) {
    long lowBytes = 0x00FF_00FF_00FFL;
    return EntityKey.inExercise(
        EntityKey.exercise(key), (key & lowBytes) << 8 | (key >>> 8 & lowBytes));
  }

  /** What is wrong with the location in an Entity State that was taken. */
  public static @Nullable Mistake inLocation(byte[] data, int at) {
    if (hasSwappedLocation(data, at)) {
      return Mistake.LITTLE_ENDIAN;
    }
    int location = at + EntityStatePdu.LOCATION;
    double x = Bytes.f64(data, location);
    double y = Bytes.f64(data, location + 8);
    double z = Bytes.f64(data, location + 16);
    if (areDegrees(x, y, z)) {
      return Mistake.DEGREES_AS_LOCATION;
    }
    return MotionBounds.isPlace(data, location) && x * x + y * y + z * z < DEEP_M * DEEP_M
        ? Mistake.INSIDE_THE_EARTH
        : null;
  }

  /** Latitude and longitude, in either order. Senders with no place give zeros or a few metres. */
  private static boolean areDegrees(double x, double y, double z) {
    double lesser = Math.min(Math.abs(x), Math.abs(y));
    double greater = Math.max(Math.abs(x), Math.abs(y));
    return lesser > LEAST_MEANT
        && lesser <= 90
        && greater > Math.PI
        && greater <= 360
        && Math.abs(z) <= MOST_HEIGHT;
  }

  /** Whether the location is nonsense as it stands, and near the earth when read backwards. */
  private static boolean hasSwappedLocation(byte[] data, int at) {
    boolean nonsense = false;
    double swappedSquared = 0;
    for (int axis = 0; axis < 3; axis++) {
      long bits = Bytes.i64(data, at + EntityStatePdu.LOCATION + axis * Double.BYTES);
      double size = Math.abs(Double.longBitsToDouble(bits));
      nonsense |= size != 0 && !(size > LEAST_MEANT && size <= MotionBounds.POSITION_M);
      double swapped = Double.longBitsToDouble(Long.reverseBytes(bits));
      swappedSquared += swapped * swapped;
    }
    return nonsense && swappedSquared > DEEP_M * DEEP_M && swappedSquared < HIGH_M * HIGH_M;
  }

  /** Whether the orientation in an Entity State is too large for radians, and fits degrees. */
  public static boolean hasLargeAngles(byte[] data, int at) {
    float largest = 0;
    for (int axis = 0; axis < 3; axis++) {
      float angle = Bytes.f32(data, at + EntityStatePdu.ORIENTATION + axis * Float.BYTES);
      largest = Math.max(largest, Math.abs(angle));
    }
    return largest > FULL_TURN_RAD && largest <= 360;
  }

  /** Whether an Entity State's parts are doubles, even in version 7, where none is put right. */
  public static boolean hasPartsAsDoubles(byte[] data, int at) {
    int end = at + EntityStatePdu.length(data, at);
    return PartFormat.shownBy(6, data, at + EntityStatePdu.BYTES, end) == PartFormat.DOUBLES;
  }
}
