package dev.reckoner.frame;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import java.nio.ByteBuffer;

/**
 * Offsets and sizes of the frame link, which is little-endian. docs/frame-format.md explains it.
 */
public final class FrameFormat {
  /** "RKNR". */
  public static final int MAGIC = 0x524E4B52;

  /** That of a host that sends no greeting. */
  public static final int PLAIN_VERSION = 1;

  public static final int VERSION = 2;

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
  public static final int HEADER_RUN_BYTES = 68;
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

  public static final int RUN_HEADER_BYTES = 8;
  public static final int RUN_POSITION_TERMS = 1;
  public static final int RUN_VELOCITY_TERMS = 2;
  public static final int RUN_ORIENTATION_TERMS = 3;
  public static final int RUN_RECORD_BYTES = 4;
  public static final int RUN_COUNT = 6;
  public static final int MAX_RUN_COUNT = 0xFFFF;

  public static final int KIND_PIECES = 1;
  public static final int KIND_MOVING_PARTS = 2;
  public static final int KIND_RATES = 3;
  public static final int KIND_SHOTS = 4;
  public static final int KIND_PERIOD = 5;

  public static final int MAX_TERMS = 6;
  public static final int TERM_BYTES = 3 * Float.BYTES;
  public static final int PIECE_POSITION = 4;
  public static final int PIECE_FACTORS = 28;

  public static final int MOVING_PART_BYTES = 40;
  public static final int MOVING_PART_RATE = 32;
  public static final int MOVING_PART_IS_FRACTION = 36;

  public static final int RATES_BYTES = 56;
  public static final int RATES_AGE = 4;
  public static final int RATES_ANGULAR_VELOCITY = 8;
  public static final int RATES_ACCELERATION = 20;
  public static final int ACCELERATION_TERMS = 3;

  /** A PDU's length comes first; the PDU follows this prefix, padded to a multiple of 8. */
  public static final int PDU_PREFIX_BYTES = 8;

  /** A message from the host starts with its whole length and its type. */
  public static final int MESSAGE_HEADER_BYTES = 8;

  public static final int MESSAGE_TYPE = 4;
  public static final int MAX_MESSAGE_BYTES = MESSAGE_HEADER_BYTES + Pdu.MAX_DATAGRAM_BYTES;
  public static final int TYPE_REQUEST = 1;
  public static final int TYPE_DATAGRAM = 2;
  public static final int TYPE_GREETING = 3;
  public static final int TYPE_RECEIPT = 4;
  public static final int TYPE_GOODBYE = 9;

  public static final int RECEIPT_BYTES = 24;
  public static final int RECEIPT_SEQUENCE = 8;
  public static final int RECEIPT_TIME = 16;

  public static final int REQUEST_BYTES = 16;
  public static final int REQUEST_NUMBER = 8;
  public static final int REQUEST_LEAD_MICROS = 12;
  public static final int MAX_LEAD_MICROS = 10_000_000;

  private FrameFormat() {}

  /** The size of a piece with so many terms of position, velocity and orientation in all. */
  public static int pieceBytes(int terms) {
    return PIECE_FACTORS + (terms - 1) * TERM_BYTES;
  }

  /** Reads a site, an application and an entity, as an {@link EntityKey} in this exercise. */
  public static long key(ByteBuffer in, int at, int exercise) {
    return EntityKey.of(exercise, in.getChar(at), in.getChar(at + 2), in.getChar(at + 4));
  }

  /** Writes the site, application and entity of a key. */
  public static void putId(ByteBuffer out, int at, long key) {
    out.putChar(at, (char) EntityKey.site(key));
    out.putChar(at + 2, (char) EntityKey.application(key));
    out.putChar(at + 4, (char) EntityKey.number(key));
  }

  /** What a PDU of this length takes in a frame. */
  public static int pduBytes(int length) {
    return PDU_PREFIX_BYTES + Pdu.aligned(length);
  }

  /**
   * Turns an entity type as DIS has it into a frame's eight bytes, read little-endian; and back.
   */
  public static long packType(long type) {
    return swapCountry(Long.reverseBytes(type));
  }

  public static long unpackType(long packed) {
    return Long.reverseBytes(swapCountry(packed));
  }

  private static long swapCountry(long packed) {
    return (packed & ~0xFFFF_0000L) | (long) Character.reverseBytes((char) (packed >>> 16)) << 16;
  }
}
