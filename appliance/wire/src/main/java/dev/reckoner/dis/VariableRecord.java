package dev.reckoner.dis;

import java.util.Arrays;

/**
 * The 16-byte variable parameter record. Only articulated parts are interpreted:
 *
 * <pre>
 * 0 kind (0) | 1 change counter | 2 parent part | 4 class + metric | 8 value | 12 padding
 * </pre>
 */
public final class VariableRecord {
  public static final int BYTES = 16;
  public static final int ARTICULATED = 0;
  public static final int ATTACHED = 1;

  // The kinds that version 7 added.
  public static final int SEPARATION = 2;
  public static final int ENTITY_TYPE = 3;
  public static final int ASSOCIATION = 4;

  /** In version 7, an attached part has a flag in place of the change counter. */
  public static final int DETACHED = 1;

  public static final int ATTACHED_TO = 2;

  private static final int CHANGES = 1;
  private static final int PART_TYPE = 4;
  static final int VALUE = 8;
  private static final int METRIC_BITS = 0x1F;
  private static final int FRACTION_METRIC = 1;
  private static final int LAST_RATE_METRIC = 16;

  private VariableRecord() {}

  public static int kind(byte[] data, int at) {
    return Bytes.u8(data, at);
  }

  public static boolean isArticulated(byte[] data, int at) {
    return kind(data, at) == ARTICULATED;
  }

  /** Whether a version 7 record is of a part that is still on its entity. */
  public static boolean isPresentPart(byte[] data, int at) {
    return isArticulated(data, at) || (kind(data, at) == ATTACHED && data[at + DETACHED] != 1);
  }

  public static int partType(byte[] data, int at) {
    return Bytes.i32(data, at + PART_TYPE);
  }

  public static float value(byte[] data, int at) {
    return Bytes.f32(data, at + VALUE);
  }

  public static void putValue(byte[] data, int at, float value) {
    Bytes.putF32(data, at + VALUE, value);
  }

  /** The same, with zeros in the padding after it. */
  public static void putPaddedValue(byte[] data, int at, float value) {
    Bytes.putI64(data, at + VALUE, 0);
    putValue(data, at, value);
  }

  public static void putArticulated(byte[] data, int at, int partType, float value) {
    Arrays.fill(data, at, at + BYTES, (byte) 0);
    Bytes.putI32(data, at + PART_TYPE, partType);
    putValue(data, at, value);
  }

  /** The same with a change counter, and the number from 1 of the part that it is attached to. */
  public static void putArticulated(
      byte[] data, int at, int partType, float value, byte changes, int attachedTo) {
    putArticulated(data, at, partType, value);
    data[at + CHANGES] = changes;
    Bytes.putU16(data, at + ATTACHED_TO, attachedTo);
  }

  /** Whether this part type is an azimuth, an elevation or a rotation. */
  public static boolean isAngle(int partType) {
    int metric = partType & METRIC_BITS;
    return metric == 11 || metric == 13 || metric == 15;
  }

  /** The nearest value that a record can hold. */
  public static float finite(double value) {
    return (float) Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, value));
  }

  /** Whether this part type is the rate of the type just below it. */
  public static boolean isRate(int partType) {
    int metric = partType & METRIC_BITS;
    return metric != 0 && metric % 2 == 0 && metric <= LAST_RATE_METRIC;
  }

  /** Whether this part type's value runs from 0 to 1, as a landing gear's does. */
  public static boolean isFraction(int partType) {
    return (partType & METRIC_BITS) == FRACTION_METRIC;
  }

  /** Whether a rate cannot take a part that reported this value past 0 or 1. */
  public static boolean stopsAtEnds(int partType, float value) {
    return isFraction(partType) && value >= 0 && value <= 1;
  }

  /** The value of a part after its rate has moved it. One that is a fraction stops at 0 and 1. */
  public static float moved(int partType, float value, float rate, double seconds) {
    float moved = (float) (value + rate * seconds);
    boolean stopsAtEnds = stopsAtEnds(partType, value);
    return Math.max(
        stopsAtEnds ? 0 : -Float.MAX_VALUE, Math.min(stopsAtEnds ? 1 : Float.MAX_VALUE, moved));
  }
}
