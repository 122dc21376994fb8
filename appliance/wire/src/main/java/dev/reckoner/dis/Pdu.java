package dev.reckoner.dis;

/**
 * The header that every PDU starts with. {@code at} is the PDU's offset in {@code data}.
 *
 * <pre>
 * 0 version | 1 exercise | 2 type | 3 family | 4 timestamp | 8 length | 10 status | 11 padding
 * </pre>
 */
public final class Pdu {
  public static final int HEADER_BYTES = 12;
  public static final int ID_BYTES = 6;
  public static final int MAX_DATAGRAM_BYTES = 65_507;

  /** The longest PDU that the standard allows. */
  public static final int MAX_BYTES = 8192;

  /** Version 7 starts each PDU of a bundle on a multiple of this. */
  public static final int BUNDLE_ALIGNMENT = 8;

  public static final int ENTITY_STATE = 1;
  public static final int FIRE = 2;
  public static final int DETONATION = 3;
  public static final int COLLISION = 4;
  public static final int START_RESUME = 13;
  public static final int STOP_FREEZE = 14;
  public static final int EMISSION = 23;
  public static final int DESIGNATOR = 24;
  public static final int TRANSMITTER = 25;
  public static final int SIGNAL = 26;
  public static final int RECEIVER = 27;
  public static final int IFF = 28;
  public static final int TRANSFER_OWNERSHIP = 35;
  public static final int START_RESUME_RELIABLE = 53;
  public static final int STOP_FREEZE_RELIABLE = 54;
  public static final int ENTITY_STATE_UPDATE = 67;
  public static final int ATTRIBUTE = 72;

  static final int STATUS = 10;
  private static final int COUPLED = 1 << 3;

  private Pdu() {}

  public static int version(byte[] data, int at) {
    return Bytes.u8(data, at);
  }

  public static int exercise(byte[] data, int at) {
    return Bytes.u8(data, at + 1);
  }

  public static int type(byte[] data, int at) {
    return Bytes.u8(data, at + 2);
  }

  public static int timestamp(byte[] data, int at) {
    return Bytes.i32(data, at + 4);
  }

  public static int length(byte[] data, int at) {
    return Bytes.u16(data, at + 8);
  }

  public static boolean isKnownVersion(int version) {
    return version >= 4 && version <= 7;
  }

  public static boolean isEarlyVersion(int version) {
    return version >= 1 && version <= 3;
  }

  public static boolean isEntityState(int type) {
    return type == ENTITY_STATE || type == ENTITY_STATE_UPDATE;
  }

  /** Whether the header names a standard type and the family that this type belongs to. */
  public static boolean hasItsFamily(byte[] data, int at) {
    int type = type(data, at);
    int family = Bytes.u8(data, at + 3);
    return switch (type) {
      case ENTITY_STATE, COLLISION, 66, ENTITY_STATE_UPDATE, ATTRIBUTE -> family == 1;
      case FIRE, DETONATION, 68, 69 -> family == 2;
      case 5, 6, 7, 8, 9, 10 -> family == 3;
      case TRANSMITTER, SIGNAL, 27, 31, 32 -> family == 4;
      case EMISSION, DESIGNATOR, IFF, 29, 30 -> family == 6;
      case 11, 12, START_RESUME, STOP_FREEZE, 15, 16, 17, 18, 19, 20, 21, 22 -> family == 5;
      default -> type > 32 && type < ATTRIBUTE && family >= 7 && family <= 13;
    };
  }

  /** Whether the PDU has a known version, and all that its type and its counts promise. */
  public static boolean isWhole(byte[] data, int at, int length) {
    return isKnownVersion(version(data, at)) && PduLayout.length(data, at, length) <= length;
  }

  /**
   * Whether the header names a draft, 1 to 3, though the body is exactly as long as versions 4 to 6
   * would make it. Some libraries send that when their version is left unset.
   */
  public static boolean isMislabelled(byte[] data, int at, int length) {
    return version(data, at) < 4 && PduLayout.length(data, at, length) == length;
  }

  /** Whether the fields that the PDU has are where versions 4 to 7 put them. */
  public static boolean hasKnownLayout(byte[] data, int at, int length) {
    return isKnownVersion(version(data, at)) || isMislabelled(data, at, length);
  }

  /** Whether the header promises an Attribute PDU next in the same datagram. */
  public static boolean isCoupled(byte[] data, int at) {
    return (data[at + STATUS] & COUPLED) != 0
        && version(data, at) == 7
        && type(data, at) != ATTRIBUTE;
  }

  /** The key of the entity named {@code fieldOffset} bytes into the PDU. */
  public static long entityKey(byte[] data, int at, int fieldOffset) {
    // The two bytes before an ID are always part of the PDU, so one load reads all three parts.
    return EntityKey.inExercise(exercise(data, at), Bytes.i64(data, at + fieldOffset - 2));
  }

  /** Writes the ID of {@code key}, without its exercise. */
  public static void putEntityId(byte[] data, int at, long key) {
    Bytes.putI32(data, at, (int) (key >>> 16));
    Bytes.putU16(data, at + 4, (int) key);
  }

  public static void putHeader(
      byte[] data, int at, int version, int exercise, int type, int family, int length) {
    Bytes.putI32(data, at, version << 24 | exercise << 16 | type << 8 | family);
    Bytes.putI64(data, at + 4, (long) length << 16);
  }

  /** A new PDU with its header and its originator's ID, and zeros elsewhere. */
  public static byte[] create(int version, long originator, int type, int family, int length) {
    byte[] pdu = new byte[length];
    putHeader(pdu, 0, version, EntityKey.exercise(originator), type, family, length);
    putEntityId(pdu, HEADER_BYTES, originator);
    return pdu;
  }

  /** Also clears the status, which is padding before version 7 and may be dirty there. */
  public static void putVersion(byte[] data, int at, int version) {
    data[at] = (byte) version;
    Bytes.putU16(data, at + STATUS, 0);
  }

  public static void putExercise(byte[] data, int at, int exercise) {
    data[at + 1] = (byte) exercise;
  }

  public static void putTimestamp(byte[] data, int at, int timestamp) {
    Bytes.putI32(data, at + 4, timestamp);
  }

  public static void putLength(byte[] data, int at, int length) {
    Bytes.putU16(data, at + 8, length);
  }

  /** Sets or clears the coupled bit; earlier versions have none and are left alone. */
  public static void putCoupled(byte[] data, int at, boolean coupled) {
    if (version(data, at) == 7) {
      data[at + STATUS] = (byte) ((data[at + STATUS] & ~COUPLED) | (coupled ? COUPLED : 0));
    }
  }

  /** Rounds an offset within a datagram up to the next PDU boundary of a padded bundle. */
  public static int aligned(int offset) {
    return (offset + BUNDLE_ALIGNMENT - 1) & -BUNDLE_ALIGNMENT;
  }
}
