package dev.reckoner.capture;

import dev.reckoner.dis.Bytes;
import java.io.IOException;
import java.util.Arrays;

/** Steps through the lines of an input in place, leaving out blank ones. Any line break serves. */
final class Lines {
  /** The largest datagram takes 393 KB as decimal numbers with a space after each comma. */
  static final int MAX_BYTES = 1 << 19;

  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  /** Where the line lies in the input's window, without the blanks at its ends. */
  int start;

  int end;

  /** Counted from 1, as an editor does. */
  long number;

  /** False for a last line that just stops. */
  boolean hasBreak;

  private final CaptureInput input;
  private boolean afterReturn;

  Lines(CaptureInput input) {
    this.input = input;
  }

  /** False at a clean end. */
  boolean next() throws IOException {
    while (!input.atEnd()) {
      input.require(1);
      int first = input.u8(0);
      if (first == 0) {
        throw input.unexpectedZeros();
      }
      if (afterReturn && first == '\n') {
        afterReturn = false;
        input.skip(1);
      } else if (takeLine()) {
        return true;
      }
    }
    return false;
  }

  /** Returns false if the line is blank. */
  private boolean takeLine() throws IOException {
    number++;
    int length = lineLength();
    start = input.position();
    end = start + length;
    hasBreak = length < input.inView() && input.u8(length) != 0;
    afterReturn = hasBreak && input.u8(length) == '\r';
    input.skip(length + (hasBreak ? 1 : 0));
    // Files that were joined may each have brought a mark.
    if (length >= 3 && Arrays.equals(input.data, start, start + 3, BYTE_ORDER_MARK, 0, 3)) {
      start += 3;
    }
    while (start < end && isBlank(input.data[start])) {
      start++;
    }
    while (start < end && isBlank(input.data[end - 1])) {
      end--;
    }
    return start < end;
  }

  private static boolean isBlank(byte character) {
    return character >= 0 && character <= ' ';
  }

  /** The bytes up to a line break, a zero or the end of the file, which it brings into view. */
  private int lineLength() throws IOException {
    int length = 0;
    do {
      int from = input.position();
      length = findBreak(input.data, from + length, from + input.inView()) - from;
      if (length > MAX_BYTES) {
        throw new IOException("line " + number + " is longer than the limit of 512 KiB");
      }
    } while (length == input.inView() && input.has(length + 1));
    return length;
  }

  private static int findBreak(byte[] text, int at, int end) {
    for (; at < end; at++) {
      while (at + Long.BYTES < end && !hasControl(Bytes.i64(text, at))) {
        at += Long.BYTES;
      }
      if (text[at] == '\n' || text[at] == '\r' || text[at] == 0) {
        break;
      }
    }
    return at;
  }

  /** Whether any of eight bytes is from 0 to CR: only those borrow when CR + 1 is taken away. */
  private static boolean hasControl(long bytes) {
    return ((bytes - EACH_BYTE * ('\r' + 1)) & ~bytes & (EACH_BYTE << 7)) != 0;
  }
}
