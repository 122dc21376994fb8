package dev.reckoner.dis;

/**
 * Fields of the IFF PDU's first layer.
 *
 * <pre>
 * 12 ID | 18 event | 24 antenna offset | 36 system type | 38 name | 40 mode | 41 change flags
 * 42 system designator (7) | 44 status | 46 layers present | 48 six parameters | 60 further layers
 * </pre>
 */
public final class IffPdu {
  public static final int BYTES = 60;
  public static final int SYSTEM_TYPE = 36;
  public static final int SYSTEM_NAME = 38;
  public static final int SYSTEM_DESIGNATOR = 42;
  public static final int STATUS = 44;
  public static final int LAYERS = 46;

  /** Six of 16 bits. For a transponder, the third is its mode 3/A code. */
  public static final int PARAMETERS = 48;

  /** The system type of a Mark X/XII/ATCRBS transponder. */
  public static final int TRANSPONDER = 1;

  /** A bit of {@link #STATUS}. */
  public static final int ON = 1;

  /** Each further layer starts with its number, a spare byte, and its length in bytes. */
  public static final int LAYER_HEADER_BYTES = 4;

  public static final int LAYER_LENGTH = 2;

  /** Version 7 added the layers after this. */
  public static final int LAST_OLD_LAYER = 2;

  private static final int FIRST_LAYER = 1 << 1;

  private IffPdu() {}

  /** A PDU of one layer for a system that is on, with zeros for its parameters. */
  public static byte[] create(int version, long entity, int systemType) {
    byte[] pdu = Pdu.create(version, entity, Pdu.IFF, EmissionPdu.FAMILY, BYTES);
    Bytes.putU16(pdu, SYSTEM_TYPE, systemType);
    pdu[STATUS] = ON;
    pdu[LAYERS] = FIRST_LAYER;
    return pdu;
  }

  public static int systemType(byte[] data, int at) {
    return Bytes.u16(data, at + SYSTEM_TYPE);
  }

  /** What tells apart an entity's systems of one type; 0 before version 7. */
  public static int systemDesignator(byte[] data, int at) {
    return Pdu.version(data, at) == 7 ? Bytes.u8(data, at + SYSTEM_DESIGNATOR) : 0;
  }
}
