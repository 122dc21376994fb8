package dev.reckoner.dis;

/**
 * Fields of the Entity State PDU, the same in versions 4 to 7.
 *
 * <pre>
 * 12 ID | 18 force | 19 record count | 20 type | 28 alternative type | 36 velocity | 48 location
 * 72 orientation | 84 appearance | 88 algorithm | 89 other parameters | 104 acceleration
 * 116 angular velocity | 128 marking | 140 capabilities | 144 variable records
 * </pre>
 */
public final class EntityStatePdu {
  public static final int ID = 12;
  public static final int FORCE = 18;
  public static final int RECORD_COUNT = 19;
  public static final int TYPE = 20;
  public static final int ALTERNATIVE_TYPE = 28;
  public static final int VELOCITY = 36;
  public static final int LOCATION = 48;
  public static final int ORIENTATION = 72;
  public static final int APPEARANCE = 84;
  public static final int ALGORITHM = 88;
  public static final int OTHER_PARAMETERS = 89;
  public static final int ACCELERATION = 104;
  public static final int ANGULAR_VELOCITY = 116;
  public static final int MARKING = 128;
  public static final int CAPABILITIES = 140;
  public static final int BYTES = 144;
  public static final int MAX_RECORDS = 255;
  public static final int MAX_BYTES = BYTES + MAX_RECORDS * VariableRecord.BYTES;

  /** Appearance bit: do not dead-reckon. */
  public static final int FROZEN = 1 << 21;

  /** Appearance bit: this is the entity's final report. */
  public static final int DEACTIVATED = 1 << 23;

  private static final int FAMILY = 1;

  private EntityStatePdu() {}

  /** A PDU with its header, ID and record count filled in, and zeros elsewhere. */
  public static byte[] create(int version, long key, int recordCount) {
    byte[] pdu = new byte[BYTES + recordCount * VariableRecord.BYTES];
    Pdu.putHeader(pdu, 0, version, EntityKey.exercise(key), Pdu.ENTITY_STATE, FAMILY, pdu.length);
    Pdu.putEntityId(pdu, ID, key);
    pdu[RECORD_COUNT] = (byte) recordCount;
    return pdu;
  }

  public static long key(byte[] data, int at) {
    return Pdu.entityKey(data, at, ID);
  }

  public static int force(byte[] data, int at) {
    return Bytes.u8(data, at + FORCE);
  }

  public static int recordCount(byte[] data, int at) {
    return Bytes.u8(data, at + RECORD_COUNT);
  }

  public static long type(byte[] data, int at) {
    return Bytes.i64(data, at + TYPE);
  }

  public static int algorithm(byte[] data, int at) {
    return Bytes.u8(data, at + ALGORITHM);
  }

  /** Whether it is a version 7 state with algorithm 1 or no velocity. */
  public static boolean isStationary(byte[] data, int at) {
    // Without their sign bits, the three floats are all zeros.
    long speed =
        (Bytes.i64(data, at + VELOCITY) | Bytes.i32(data, at + VELOCITY + 8) << 1 >>> 1)
            & 0x7FFF_FFFF_7FFF_FFFFL;
    return Pdu.version(data, at) == 7
        && (speed == 0 || algorithm(data, at) == Algorithm.STATIC.number());
  }

  public static int appearance(byte[] data, int at) {
    return Bytes.i32(data, at + APPEARANCE);
  }

  /** The length that the record count implies. */
  public static int length(byte[] data, int at) {
    return recordOffset(recordCount(data, at));
  }

  public static int recordOffset(int index) {
    return BYTES + index * VariableRecord.BYTES;
  }

  public static void setAppearanceBits(byte[] data, int at, int bits) {
    Bytes.putI32(data, at + APPEARANCE, appearance(data, at) | bits);
  }

  /** Whether two PDUs agree on force, types, appearance, marking, capabilities and record count. */
  public static boolean sameDescription(byte[] a, int atA, byte[] b, int atB) {
    long difference = Bytes.u16(a, atA + FORCE) ^ Bytes.u16(b, atB + FORCE);
    difference |= type(a, atA) ^ type(b, atB);
    difference |= Bytes.i64(a, atA + ALTERNATIVE_TYPE) ^ Bytes.i64(b, atB + ALTERNATIVE_TYPE);
    difference |= appearance(a, atA) ^ appearance(b, atB);
    difference |= Bytes.i64(a, atA + MARKING) ^ Bytes.i64(b, atB + MARKING);
    difference |= Bytes.i64(a, atA + MARKING + 8) ^ Bytes.i64(b, atB + MARKING + 8);
    return difference == 0;
  }

  public static void read(byte[] data, int at, Kinematics into) {
    into.algorithm = Bytes.u8(data, at + ALGORITHM);
    into.vx = Bytes.f32(data, at + VELOCITY);
    into.vy = Bytes.f32(data, at + VELOCITY + 4);
    into.vz = Bytes.f32(data, at + VELOCITY + 8);
    into.x = Bytes.f64(data, at + LOCATION);
    into.y = Bytes.f64(data, at + LOCATION + 8);
    into.z = Bytes.f64(data, at + LOCATION + 16);
    into.psi = Bytes.f32(data, at + ORIENTATION);
    into.theta = Bytes.f32(data, at + ORIENTATION + 4);
    into.phi = Bytes.f32(data, at + ORIENTATION + 8);
    into.ax = Bytes.f32(data, at + ACCELERATION);
    into.ay = Bytes.f32(data, at + ACCELERATION + 4);
    into.az = Bytes.f32(data, at + ACCELERATION + 8);
    into.p = Bytes.f32(data, at + ANGULAR_VELOCITY);
    into.q = Bytes.f32(data, at + ANGULAR_VELOCITY + 4);
    into.r = Bytes.f32(data, at + ANGULAR_VELOCITY + 8);
  }

  public static void write(byte[] data, int at, Kinematics state) {
    data[at + ALGORITHM] = (byte) state.algorithm;
    putVector(data, at + VELOCITY, state.vx, state.vy, state.vz);
    putLocation(data, at + LOCATION, state.x, state.y, state.z);
    putVector(data, at + ORIENTATION, state.psi, state.theta, state.phi);
    putVector(data, at + ACCELERATION, state.ax, state.ay, state.az);
    putVector(data, at + ANGULAR_VELOCITY, state.p, state.q, state.r);
  }

  public static void putVector(byte[] data, int at, float x, float y, float z) {
    Bytes.putF32(data, at, x);
    Bytes.putF32(data, at + 4, y);
    Bytes.putF32(data, at + 8, z);
  }

  public static void putLocation(byte[] data, int at, double x, double y, double z) {
    Bytes.putF64(data, at, x);
    Bytes.putF64(data, at + 8, y);
    Bytes.putF64(data, at + 16, z);
  }
}
