package dev.reckoner.capture;

import dev.reckoner.dis.Defect;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;

/** A recorder's log in lines of ASCII. A line that cannot be read is counted and passed over. */
abstract class TextLog extends RecorderLog {
  /** What a line turned out to be. */
  enum LineKind {
    /** It completes a packet, which the fields now describe. */
    PACKET,
    /** A comment, or a part of a packet that is still to come. */
    NO_PACKET,
    UNREADABLE
  }

  private final Lines lines;
  private long unreadableLines;
  private long firstUnreadableLine;

  /** Each packet is decoded into {@link #data}, after {@code prefixBytes} of the format's own. */
  TextLog(CaptureInput input, String format, int prefixBytes) {
    super(input, format);
    lines = new Lines(input);
    data = new byte[prefixBytes + Pdu.MAX_DATAGRAM_BYTES];
    offset = prefixBytes;
  }

  /** Reads one line, which is not empty and has no blanks at either end. */
  abstract LineKind read(byte[] text, int start, int end);

  /** Whether the lines so far have begun a packet and not finished it. */
  boolean isInsidePacket() {
    return false;
  }

  @Override
  final boolean next() throws IOException {
    while (lines.next()) {
      LineKind kind = read(input.data, lines.start, lines.end);
      // An editor may have dropped the last line's break, so its absence alone proves nothing.
      if (!lines.hasBreak
          && (kind == LineKind.UNREADABLE || (kind == LineKind.PACKET && endsEarly()))) {
        throw new EOFException();
      }
      if (kind == LineKind.PACKET) {
        return true;
      }
      if (kind == LineKind.UNREADABLE && unreadableLines++ == 0) {
        firstUnreadableLine = lines.number;
      }
    }
    if (isInsidePacket()) {
      throw new EOFException();
    }
    return false;
  }

  private boolean endsEarly() {
    PduCursor cursor = new PduCursor();
    for (cursor.reset(data, offset, capturedBytes); cursor.next(); ) {
      if (cursor.defect() == Defect.CUT_SHORT) {
        return true;
      }
    }
    return false;
  }

  @Override
  List<String> warnings() {
    List<String> warnings = super.warnings();
    if (unreadableLines > 0) {
      warnings.add(
          "lines skipped because they are not as the recorder writes them, the first being line "
              + firstUnreadableLine
              + ": "
              + unreadableLines);
    }
    return warnings;
  }
}
