package dev.reckoner.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A packet in which the box itself speaks, such as {@code <14>lost 120: the disk was too slow}.
 *
 * @param number 0 where the kind has none
 */
record Remark(long epochNanos, String kind, long number, String text) {
  /** Starts each segment. The number is the format's version. */
  static final String FORMAT = "reckoner-recording";

  static final String RESTART = "restart";
  static final String BOOKMARK = "bookmark";
  static final String LOST = "lost";
  static final String FULL = "full";

  /** The number is how many nanoseconds the recording's times are ahead of the box's clock. */
  static final String CLOCK = "clock";

  private static final int MAX_CHARACTERS = 1000;

  /** Syslog's way to say that a user's program tells of something. */
  private static final String PRIORITY = "<14>";

  private static final Pattern MESSAGE =
      Pattern.compile(PRIORITY + "([a-z-]+)(?: ([0-9]{1,19}))?: (.*)", Pattern.DOTALL);

  /** The remark in a sound record, or null if its words are damaged. */
  static @Nullable Remark read(byte[] data, int at) {
    int length = PcapRecords.recordBytes(data, at) - PcapRecords.HEADER_BYTES;
    Matcher words = MESSAGE.matcher(new String(data, at + PcapRecords.HEADER_BYTES, length, UTF_8));
    if (!words.matches()) {
      return null;
    }
    long number = words.group(2) == null ? 0 : Long.parseUnsignedLong(words.group(2));
    number = number < 0 ? Long.MAX_VALUE : number;
    return new Remark(PcapRecords.epochNanos(data, at), words.group(1), number, words.group(3));
  }

  static String shortened(String text, int characters) {
    int kept = Math.min(characters, text.codePointCount(0, text.length()));
    return text.substring(0, text.offsetByCodePoints(0, kept));
  }

  /** A whole record. Text beyond a thousand characters is left out. */
  byte[] toRecord() {
    StringBuilder message = new StringBuilder(PRIORITY).append(kind);
    if (number > 0) {
      message.append(' ').append(number);
    }
    message.append(": ").append(shortened(text, MAX_CHARACTERS));
    return PcapRecords.remark(epochNanos, message.toString().getBytes(UTF_8));
  }
}
