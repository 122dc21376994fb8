package dev.reckoner.frame;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A host's first message, which asks for frames of version 2.
 *
 * @param window the most frames that may be sent beyond the last receipt; 0 for no limit
 * @param number random, and kept from one connection to the next; or 0
 * @param name only its first 32 bytes are sent
 */
public record Greeting(Detail detail, int window, long number, String name) {
  /** What the host wants of each entity. */
  public enum Detail {
    WHOLE(0),
    COMPACT(1),
    COMPACT_WITH_RATES(3);

    private final int code;

    Detail(int code) {
      this.code = code;
    }
  }

  public static final int BYTES = 56;

  private static final int VERSION = 8;
  private static final int DETAIL = 10;
  private static final int WINDOW = 12;
  private static final int NUMBER = 16;
  private static final int NAME = 24;

  /** That of a nameless host which takes compact poses and sends no receipts. */
  public static Greeting compact() {
    return new Greeting(Detail.COMPACT, 0, 0, "");
  }

  /** The whole message. */
  public byte[] toBytes() {
    return ByteBuffer.allocate(BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(0, BYTES)
        .putInt(FrameFormat.MESSAGE_TYPE, FrameFormat.TYPE_GREETING)
        .putChar(VERSION, (char) FrameFormat.VERSION)
        .putChar(DETAIL, (char) detail.code)
        .putInt(WINDOW, window)
        .putLong(NUMBER, number)
        .put(NAME, Arrays.copyOf(name.getBytes(StandardCharsets.UTF_8), BYTES - NAME))
        .array();
  }

  /** Reads a whole little-endian message. Returns null if it asks for something unknown. */
  public static @Nullable Greeting read(ByteBuffer in) {
    byte[] name = new byte[BYTES - NAME];
    in.get(NAME, name);
    for (Detail detail : Detail.values()) {
      if (detail.code == in.getChar(DETAIL) && in.getChar(VERSION) == FrameFormat.VERSION) {
        return new Greeting(
            detail,
            in.getInt(WINDOW),
            in.getLong(NUMBER),
            new String(name, StandardCharsets.UTF_8).replace("\0", ""));
      }
    }
    return null;
  }
}
