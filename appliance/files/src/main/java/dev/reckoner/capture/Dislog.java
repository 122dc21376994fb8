package dev.reckoner.capture;

import dev.reckoner.dis.Bytes;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.regex.Pattern;

/**
 * A log of opendis7's {@code PduRecorder}. Each line has eight bytes of nanoseconds and then a
 * datagram, in a layout that depends on the recorder's version. The first line names an encoding,
 * but not always the true one, so each line is read by its own look.
 *
 * <pre>
 * [0,0,0,0,1,85,-60,-8],[7,0,55,10,...] # a comment
 * 0,0,0,0,1,85,-60,-8,7,0,55,10,...
 * AAAAAAFVxPg=,BwA3Cg...                  base 64, apart
 * AAAAAAFVxPgHADcK...                     base 64, joined
 * </pre>
 */
final class Dislog extends TextLog {
  /** Finds the first line of a log. Its group 1 is the encoding, which the oldest do not name. */
  static final Pattern HEADING =
      Pattern.compile("(?m)^(?:# (?:Start|Finish), (ENCODING_[A-Z0-9_]{1,40}+)|!Begin!)");

  /** Finds a time of under 78 hours, and then what could be a DIS header. */
  static final Pattern RECORD =
      Pattern.compile(
          "(?m)^[ \\t]*+(?:\\[?(?:(?:0|-1)[,; \\t]++){2}(?:-?\\d{1,3}+[\\[\\],; \\t]++){6}[1-7](?:[,; \\t]++-?\\d{1,3}+){11}"
              + "|(?:AA|//)[A-Za-z0-9+/]{8}(?:[A-Za-z0-9+/]=,?[AB]|[A-Za-z0-9+/][B-H])[A-Za-z0-9+/]{14})");

  /** The time in base 64, with its padding. */
  private static final int ENCODED_TIME_BYTES = 12;

  private static final int UNREADABLE = -1;

  private final DislogClock clock = new DislogClock();

  Dislog(CaptureInput input) {
    super(input, "an opendis7 log", Long.BYTES);
  }

  @Override
  LineKind read(byte[] text, int start, int end) {
    byte first = text[start];
    if (first == '#' || first == '!') {
      if (end - start > 3 && (text[start + 1] == 'B' || text[start + 2] == 'S')) {
        clock.takeComment(new String(text, start, end - start, StandardCharsets.ISO_8859_1));
      }
      return LineKind.NO_PACKET;
    }
    int count =
        first == 'A' || first == '/' ? readBase64(text, start, end) : readDecimal(text, start, end);
    if (count <= Long.BYTES) {
      return LineKind.UNREADABLE;
    }
    capturedBytes = count - Long.BYTES;
    epochNanos = clock.nanos(Bytes.i64(data, 0));
    return LineKind.PACKET;
  }

  /** Returns how many bytes it has put in {@link #data}. */
  private int readDecimal(byte[] text, int at, int end) {
    int count = 0;
    int openBrackets = 0;
    boolean afterEmptyCell = text[at] == ',';
    while (at < end) {
      int character = text[at++];
      boolean negative = character == '-' && at < end;
      int value = (negative ? text[at++] : character) - '0';
      if (value >= 0 && value <= 9) {
        for (; at < end && text[at] >= '0' && text[at] <= '9' && value <= 0xFF; at++) {
          value = value * 10 + text[at] - '0';
        }
        if (value > (negative ? 0x80 : 0xFF) || count == data.length || afterEmptyCell) {
          return UNREADABLE;
        }
        data[count++] = (byte) (negative ? -value : value);
        if (at < end && text[at] == ',') {
          at++;
        }
      } else if (character == '#') {
        break;
      } else if (character == '[') {
        openBrackets++;
      } else if (character == ']') {
        if (--openBrackets < 0 || count < Long.BYTES) {
          return UNREADABLE;
        }
      } else if (character == ',') {
        // A spreadsheet pads short rows with commas, but one among the numbers has lost a byte.
        afterEmptyCell = afterEmptyCell || text[at - 2] == ',';
      } else if (character != ' ' && character != ';' && character != '\t') {
        return UNREADABLE;
      }
    }
    return openBrackets == 0 ? count : UNREADABLE;
  }

  private int readBase64(byte[] text, int start, int end) {
    int last = start;
    while (last < end && text[last] > '#') {
      last++;
    }
    int next = last;
    while (next < end && (text[next] == ' ' || text[next] == '\t')) {
      next++;
    }
    if (next < end && text[next] != '#') {
      return UNREADABLE;
    }
    int afterTime = start + ENCODED_TIME_BYTES;
    if (afterTime >= last || text[afterTime - 1] != '=') {
      return decode(text, start, last, 0);
    }
    return decode(text, start, afterTime, 0) == Long.BYTES
        ? decode(text, text[afterTime] == ',' ? afterTime + 1 : afterTime, last, Long.BYTES)
        : UNREADABLE;
  }

  /** Puts the bytes in {@link #data} from {@code to}, and returns where they end. */
  private int decode(byte[] text, int start, int end, int to) {
    ByteBuffer bytes;
    try {
      bytes = Base64.getDecoder().decode(ByteBuffer.wrap(text, start, end - start));
    } catch (IllegalArgumentException notBase64) {
      return UNREADABLE;
    }
    int count = bytes.remaining();
    // The decoder allows a missing end, but the recorder always pads.
    if ((end - start) % 4 != 0 || count > data.length - to) {
      return UNREADABLE;
    }
    bytes.get(data, to, count);
    return to + count;
  }
}
