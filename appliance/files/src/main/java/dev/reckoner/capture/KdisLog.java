package dev.reckoner.capture;

import dev.reckoner.math.Nanos;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A log of KDIS's {@code DIS_Logger_Record}: a line of seconds, then a line of bytes in
 * hexadecimal, of which 0a to 0f lack their zero.
 *
 * <pre>
 * 62
 * 05 01 29 09 66 bd ab c 01 10 ...
 * </pre>
 */
final class KdisLog extends TextLog {
  private static final String DIS_HEADER = "[ \\t]*+0?[1-7](?:[ \\t]++\\p{XDigit}{1,2}+){11}\\b";

  /** Finds a PDU, whatever is on the line before. */
  static final Pattern BYTES = Pattern.compile("(?m)^" + DIS_HEADER);

  static final Pattern RECORD =
      Pattern.compile("(?m)^[ \\t]*+\\d++(?:\\.\\d++)?[ \\t]*+[\\r\\n]++" + DIS_HEADER);

  private long pendingNanos = NO_TIME;
  private boolean hasFractions;

  KdisLog(CaptureInput input) {
    super(input, "a KDIS log", 0);
  }

  @Override
  LineKind read(byte[] text, int start, int end) {
    if (text[start] == '#') {
      return LineKind.NO_PACKET;
    }
    long nanos = nanos(text, start, end);
    if (nanos != NO_TIME) {
      pendingNanos = nanos;
      hasFractions |= nanos % Nanos.SECOND != 0;
      return LineKind.NO_PACKET;
    }
    epochNanos = pendingNanos;
    pendingNanos = NO_TIME;
    return readBytes(text, start, end) ? LineKind.PACKET : LineKind.UNREADABLE;
  }

  @Override
  boolean isInsidePacket() {
    return pendingNanos != NO_TIME;
  }

  @Override
  List<String> warnings() {
    List<String> warnings = super.warnings();
    if (!hasFractions) {
      warnings.add(
          "its times are whole seconds, so positions may be out by a second's travel, and bursts, jumps and clock faults may be the log's own");
    }
    return warnings;
  }

  /** A program may give the logger any type of stamp, so a fraction is read too. */
  private static long nanos(byte[] text, int at, int end) {
    long seconds = 0;
    for (; at < end && text[at] != '.'; at++) {
      seconds = seconds * 10 + text[at] - '0';
      if (!isDigit(text[at]) || seconds > LATEST_NANOS / Nanos.SECOND) {
        return NO_TIME;
      }
    }
    long nanos = seconds * Nanos.SECOND;
    for (long place = Nanos.SECOND / 10; ++at < end; place /= 10) {
      if (!isDigit(text[at])) {
        return NO_TIME;
      }
      nanos += (text[at] - '0') * place;
    }
    return nanos;
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }

  private boolean readBytes(byte[] text, int at, int end) {
    int count = 0;
    while (at < end) {
      if (!HexFormat.isHexDigit(text[at]) || count == data.length) {
        return false;
      }
      int value = HexFormat.fromHexDigit(text[at++]);
      if (at < end && HexFormat.isHexDigit(text[at])) {
        value = value << 4 | HexFormat.fromHexDigit(text[at++]);
      }
      data[count++] = (byte) value;
      int afterDigits = at;
      while (at < end && (text[at] == ' ' || text[at] == '\t')) {
        at++;
      }
      if (at == afterDigits && at < end) {
        return false;
      }
    }
    capturedBytes = count;
    // One number alone is more likely a time that is damaged.
    return count > 1;
  }
}
