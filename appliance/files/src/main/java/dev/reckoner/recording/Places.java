package dev.reckoner.recording;

/**
 * Where one PDU is in a recording, in a long.
 *
 * <pre>
 * 1 bit of zero | 20 low bits of the segment's number | 27 the record's offset | 16 the PDU's in it
 * </pre>
 */
final class Places {
  private static final int PDU_BITS = 16;
  private static final int SEGMENT_SHIFT = PDU_BITS + 27;
  private static final int SEGMENT_MASK = (1 << 20) - 1;

  private Places() {}

  /** The place of a datagram's first PDU. That of another is more by its offset in the datagram. */
  static long of(int segment, int recordOffset) {
    return (long) (segment & SEGMENT_MASK) << SEGMENT_SHIFT | (long) recordOffset << PDU_BITS;
  }

  static int segment(long place) {
    return (int) (place >>> SEGMENT_SHIFT) & SEGMENT_MASK;
  }

  static int recordOffset(long place) {
    return (int) (place >>> PDU_BITS) & (Segment.MAX_BYTES - 1);
  }

  static int pduOffset(long place) {
    return (char) place;
  }
}
