package dev.reckoner.dis;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** An entity's marking: a character set byte, then 11 bytes. */
public final class Marking {
  public static final int BYTES = 12;

  private static final int UNUSED = 0;
  private static final int ASCII = 1;

  private Marking() {}

  /** The marking in printable ASCII. Any other byte shows as {@code \xNN}. */
  public static String text(byte[] data, int at) {
    return appendText(data, at, new StringBuilder(BYTES)).toString();
  }

  /** The same, added to a builder, which it returns. */
  public static StringBuilder appendText(byte[] data, int at, StringBuilder text) {
    int characterSet = Bytes.u8(data, at);
    // A zero ends text, but in the coded sets it is a value like any other.
    boolean endsAtZero = characterSet == UNUSED || characterSet == ASCII;
    int end = at + BYTES;
    while (end > at + 1 && data[end - 1] == 0) {
      end--;
    }
    for (int i = at + 1; i < end && !(endsAtZero && data[i] == 0); i++) {
      if (data[i] >= ' ' && data[i] <= '~') {
        text.append((char) data[i]);
      } else {
        text.append("\\x").append(HexFormat.of().toHexDigits(data[i]));
      }
    }
    return text;
  }

  /** A hash of the letters alone, in either case, by which a marking can be looked for quickly. */
  public static int hash(byte[] data, int at) {
    boolean endsAtZero = Bytes.u8(data, at) <= ASCII;
    int hash = 0;
    for (int i = at + 1; i < at + BYTES && !(endsAtZero && data[i] == 0); i++) {
      hash = withCharacter(hash, data[i]);
    }
    return hash;
  }

  /** The {@link #hash} of a marking whose {@link #text} this is. */
  public static int hash(String text) {
    return text.replaceAll("(?i)\\\\x[0-9a-f]{2}", "").chars().reduce(0, Marking::withCharacter);
  }

  private static int withCharacter(int hash, int character) {
    return character > ' ' && character <= '~' ? 31 * hash + (character | 0x20) : hash;
  }

  /** Writes the first 11 characters of {@code text} as an ASCII marking. */
  public static void put(byte[] data, int at, String text) {
    data[at] = ASCII;
    byte[] padded = Arrays.copyOf(text.getBytes(StandardCharsets.US_ASCII), BYTES - 1);
    System.arraycopy(padded, 0, data, at + 1, padded.length);
  }
}
