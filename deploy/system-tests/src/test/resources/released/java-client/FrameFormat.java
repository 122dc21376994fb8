package dev.reckoner.frame;

import dev.reckoner.dis.Pdu;

/**
 * Offsets and sizes of the frame link, which is little-endian. docs/frame-format.md explains it.
 */
public final class FrameFormat {
  /** "RKNR". */
  public static final int MAGIC = 0x524E4B52;

  public static final int VERSION = 1;

  /** No frame is longer, so a reader may refuse one that claims to be. */
  public static final int MAX_FRAME_BYTES = 256 << 20;

  /** No index reaches this. */
  public static final int MAX_ENTITIES = 1 << 20;

  public static final int HEADER_BYTES = 96;
  public static final int HEADER_LENGTH = 0;
  public static final int HEADER_MAGIC = 4;
  public static final int HEADER_VERSION = 8;
  public static final int HEADER_COORDINATES = 10;
  public static final int HEADER_SEQUENCE = 12;
  public static final int HEADER_TIME = 16;
  public static final int HEADER_UTC = 24;
  public static final int HEADER_REQUEST = 32;
  public static final int HEADER_NEXT_LEAST_BYTES = 36;
  public static final int HEADER_REMOVALS = 40;
  public static final int HEADER_DESCRIPTIONS = 44;
  public static final int HEADER_POSES = 48;
  public static final int HEADER_PARTS = 52;
  public static final int HEADER_PDUS = 56;
  public static final int HEADER_ENTITIES = 60;
  public static final int HEADER_INDEX_LIMIT = 64;
  public static final int HEADER_ORIGIN = 72;

  /** Removals and descriptions share their first 12 bytes: index, one own byte, exercise, ID. */
  public static final int RECORD_EXERCISE = 5;

  public static final int RECORD_ID = 6;

  public static final int REMOVAL_BYTES = 16;
  public static final int REMOVAL_REASON = 4;

  public static final int DESCRIPTION_BYTES = 56;
  public static final int DESCRIPTION_FORCE = 4;
  public static final int DESCRIPTION_APPEARANCE = 12;
  public static final int DESCRIPTION_TYPE = 16;
  public static final int DESCRIPTION_ALTERNATIVE_TYPE = 24;
  public static final int DESCRIPTION_CAPABILITIES = 32;
  public static final int DESCRIPTION_MARKING = 36;
  public static final int DESCRIPTION_PART_COUNT = 48;
  public static final int DESCRIPTION_HELD = 49;

  public static final int POSE_BYTES = 56;
  public static final int POSE_ORIENTATION = 4;
  public static final int POSE_POSITION = 16;
  public static final int POSE_VELOCITY = 40;

  public static final int PART_BYTES = 32;
  public static final int PART_NUMBER = 4;
  public static final int PART_KIND = 5;
  public static final int PART_TYPE = 8;
  public static final int PART_VALUE = 12;
  public static final int PART_RECORD = 16;

  /** A PDU's length comes first; the PDU follows this prefix, padded to a multiple of 8. */
  public static final int PDU_PREFIX_BYTES = 8;

  /** A message from the host starts with its whole length and its type. */
  public static final int MESSAGE_HEADER_BYTES = 8;

  public static final int MESSAGE_TYPE = 4;
  public static final int MAX_MESSAGE_BYTES = MESSAGE_HEADER_BYTES + Pdu.MAX_DATAGRAM_BYTES;
  public static final int TYPE_REQUEST = 1;
  public static final int TYPE_DATAGRAM = 2;

  public static final int REQUEST_BYTES = 16;
  public static final int REQUEST_NUMBER = 8;
  public static final int REQUEST_LEAD_MICROS = 12;
  public static final int MAX_LEAD_MICROS = 10_000_000;

  private FrameFormat() {}

  /**
   * Turns an entity type as DIS has it into a frame's eight bytes, read little-endian; and back.
   */
  static long packType(long type) {
    return swapCountry(Long.reverseBytes(type));
  }

  static long unpackType(long packed) {
    return Long.reverseBytes(swapCountry(packed));
  }

  private static long swapCountry(long packed) {
    return (packed & ~0xFFFF_0000L) | (long) Character.reverseBytes((char) (packed >>> 16)) << 16;
  }
}
