package dev.reckoner.dis;

/**
 * How a sender writes the value of an articulated part. The standard has an f32 and four bytes of
 * padding, but some libraries write one f64 over all eight bytes, in versions before 7.
 *
 * <p>Most values show which it is. The f64 0.7 fills the padding. The f32 0.3, read as an f64,
 * would be 0.0000004, which no part has. But the f64 0.5 and the f32 1.75 are the very same bytes.
 */
public enum PartFormat {
  FLOATS,
  DOUBLES,

  /** No value has shown it yet. Such values are read as the standard says. */
  UNSURE;

  private static final double LEAST_USUAL = 1e-4;
  private static final double MOST_USUAL = 1e4;

  /** Rounding can leave an f64 as small as 1e-17 where 0 was meant, but not this small. */
  private static final double LEAST_POSSIBLE = 1e-30;

  /** What the records from {@code at} up to {@code end} show, in a PDU of the given version. */
  public static PartFormat shownBy(int version, byte[] data, int at, int end) {
    if (version >= 7) {
      return FLOATS;
    }
    PartFormat shown = UNSURE;
    for (int record = at; record < end; record += VariableRecord.BYTES) {
      long bits = VariableRecord.isArticulated(data, record) ? valueBits(data, record) : 0;
      if (bits << 1 == 0) {
        continue;
      }
      double size = Math.abs(Double.longBitsToDouble(bits));
      boolean padded = isPadding((int) bits);
      if (!(size <= MOST_USUAL) || size < (padded ? LEAST_USUAL : LEAST_POSSIBLE)) {
        return FLOATS;
      }
      if (!padded && size >= LEAST_USUAL) {
        shown = DOUBLES;
      }
    }
    return shown;
  }

  private static long valueBits(byte[] data, int record) {
    return Bytes.i64(data, record + VariableRecord.VALUE);
  }

  /** Zero, or what a debugging allocator leaves in memory that was never set. */
  private static boolean isPadding(int word) {
    return word == 0 || word == -1 || word == 0xCCCC_CCCC || word == 0xCDCD_CDCD;
  }

  /** The value of the articulated part whose record starts at {@code at}. */
  public float value(byte[] data, int at) {
    if (this != DOUBLES) {
      return VariableRecord.value(data, at);
    }
    return VariableRecord.finite(Bytes.f64(data, at + VariableRecord.VALUE));
  }

  public void putValue(byte[] data, int at, float value) {
    if (this == DOUBLES) {
      Bytes.putF64(data, at + VariableRecord.VALUE, value);
    } else {
      VariableRecord.putValue(data, at, value);
    }
  }
}
