package dev.reckoner.capture;

import dev.reckoner.math.Nanos;
import java.io.IOException;

/**
 * The classic format: a file header, then a record for each packet.
 *
 * <pre>
 * file:   0 magic | 4 version | 8 unused | 16 snap length | 20 link type
 * record: 0 seconds | 4 fraction | 8 captured length | 12 original length | 16 packet
 * </pre>
 */
final class PcapFile extends PacketFile {
  static final int NANOSECOND_MAGIC = 0xA1B23C4D;
  static final int RECORD_HEADER_BYTES = 16;

  private static final int MICROSECOND_MAGIC = 0xA1B2C3D4;

  /** Wireshark's "modified pcap", which some routers write. Its records have 8 more bytes. */
  private static final int MODIFIED_MAGIC = 0xA1B2CD34;

  private static final int FILE_HEADER_BYTES = 24;

  private final int nanosPerTick;
  private final int recordHeaderBytes;

  PcapFile(CaptureInput input) throws IOException {
    super(input);
    input.require(FILE_HEADER_BYTES);
    input.setLittleEndian(!isMagic(input.bigEndianI32(0)));
    int magic = (int) input.u32(0);
    nanosPerTick = magic == NANOSECOND_MAGIC ? 1 : 1000;
    recordHeaderBytes = RECORD_HEADER_BYTES + (magic == MODIFIED_MAGIC ? 8 : 0);
    // The upper bits tell of a frame check sequence, which the IP length leaves out anyway.
    linkType = (int) input.u32(20) & 0xFFFF;
    input.skip(FILE_HEADER_BYTES);
  }

  static boolean isMagic(int magic) {
    return magic == MICROSECOND_MAGIC || magic == NANOSECOND_MAGIC || magic == MODIFIED_MAGIC;
  }

  @Override
  boolean next() throws IOException {
    if (input.atEnd()) {
      return false;
    }
    input.require(recordHeaderBytes);
    epochNanos = input.u32(0) * Nanos.SECOND + input.u32(4) * nanosPerTick;
    long captured = input.u32(8);
    originalBytes = input.u32(12);
    if ((epochNanos | captured | originalBytes) == 0) {
      throw input.unexpectedZeros();
    }
    if (captured > CaptureInput.WINDOW_BYTES - recordHeaderBytes) {
      throw new IOException("a packet claims " + captured + " bytes");
    }
    capturedBytes = (int) captured;
    input.require(recordHeaderBytes + capturedBytes);
    offset = input.position() + recordHeaderBytes;
    input.skip(recordHeaderBytes + capturedBytes);
    return true;
  }
}
