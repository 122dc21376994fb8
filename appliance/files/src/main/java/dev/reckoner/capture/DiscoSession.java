package dev.reckoner.capture;

import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import java.io.IOException;

/**
 * A session of Disco's Duplicator: big-endian records, with no file header.
 *
 * <pre>
 * record: 0 milliseconds since the session opened | 8 length | 10 PDU
 * </pre>
 */
final class DiscoSession extends RecorderLog {
  private static final int LENGTH = 8;
  private static final int PDU = 10;
  private static final long LATEST_MS = LATEST_NANOS / Nanos.MILLISECOND;

  DiscoSession(CaptureInput input) {
    super(input, "a Disco session");
  }

  /** Whether the file starts with a record that holds a DIS header. */
  static boolean isNext(CaptureInput input) throws IOException {
    if (!input.has(PDU + Pdu.HEADER_BYTES) || !isRecord(input)) {
      return false;
    }
    int at = input.position() + PDU;
    return Pdu.isKnownVersion(Pdu.version(input.data, at))
        && (Pdu.length(input.data, at) == input.u16(LENGTH) || Pdu.hasItsFamily(input.data, at));
  }

  private static boolean isRecord(CaptureInput input) {
    long ms = input.i64(0);
    int length = input.u16(LENGTH);
    return ms > -LATEST_MS
        && ms < LATEST_MS
        && length >= Pdu.HEADER_BYTES
        && length <= Pdu.MAX_DATAGRAM_BYTES;
  }

  @Override
  boolean next() throws IOException {
    if (input.atEnd()) {
      return false;
    }
    input.require(PDU);
    long ms = input.i64(0);
    capturedBytes = input.u16(LENGTH);
    if (ms == 0 && capturedBytes == 0) {
      throw input.unexpectedZeros();
    }
    if (!isRecord(input)) {
      throw new IOException("a record claims " + capturedBytes + " bytes at " + ms + " ms");
    }
    // Disco reads the wall clock, which may have been set back since the session opened.
    epochNanos = Math.max(ms, 0) * Nanos.MILLISECOND;
    input.require(PDU + capturedBytes);
    offset = input.position() + PDU;
    input.skip(PDU + capturedBytes);
    return true;
  }
}
