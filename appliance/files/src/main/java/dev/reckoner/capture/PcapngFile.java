package dev.reckoner.capture;

import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Wireshark's format: sections of blocks, each {@code type | length | body | length}.
 *
 * <pre>
 * section:   8 byte-order magic | 12 version | 16 section length
 * interface: 8 link type | 12 snap length | 16 options
 * packet:    8 interface | 12 time, high | 16 time, low | 20 captured | 24 original | 28 packet
 * simple:    8 original length | 12 packet
 * </pre>
 */
final class PcapngFile extends PacketFile {
  static final int SECTION_HEADER = 0x0A0D0D0A;

  private static final int INTERFACE = 1;
  private static final int OBSOLETE_PACKET = 2;
  private static final int SIMPLE_PACKET = 3;
  private static final int ENHANCED_PACKET = 6;
  private static final int BYTE_ORDER_MAGIC = 0x1A2B3C4D;
  private static final int END_OF_OPTIONS = 0;
  private static final int TIME_RESOLUTION_OPTION = 9;
  private static final int TIME_OFFSET_OPTION = 14;
  private static final int TRAILER_BYTES = 4;
  private static final int EMPTY_BLOCK_BYTES = 12;
  private static final int MAX_SKIPPED_BLOCK_BYTES = 1 << 28;
  private static final int MAX_INTERFACES = 65_536;

  private record Interface(int linkType, long snapBytes, double nanosPerTick, long offsetSeconds) {
    long epochNanos(long ticks) {
      double estimate = ticks * nanosPerTick + offsetSeconds * 1e9;
      if (ticks < 0 || estimate < 0 || estimate >= (double) Nanos.NEVER) {
        return NO_TIME;
      }
      // Exact for decimal resolutions down to a nanosecond, and good to 1 µs for the rest.
      long whole = (long) nanosPerTick;
      long rest = Math.round(ticks * (nanosPerTick - whole));
      return Math.max(0, ticks * whole + rest + offsetSeconds * Nanos.SECOND);
    }
  }

  private final List<Interface> interfaces = new ArrayList<>();

  PcapngFile(CaptureInput input) throws IOException {
    super(input);
    readBlock();
  }

  @Override
  boolean next() throws IOException {
    while (!input.atEnd()) {
      if (readBlock()) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether the block held a packet. */
  private boolean readBlock() throws IOException {
    input.require(EMPTY_BLOCK_BYTES);
    int type = (int) input.u32(0);
    switch (type) {
      case ENHANCED_PACKET, OBSOLETE_PACKET -> {
        int blockBytes = loadBlock(32);
        Interface from = interfaceNumbered(type == ENHANCED_PACKET ? input.u32(8) : input.u16(8));
        epochNanos = from.epochNanos(input.u32(12) << 32 | input.u32(16));
        originalBytes = input.u32(24);
        takePacket(from, 28, input.u32(20), blockBytes);
        return true;
      }
      case SIMPLE_PACKET -> {
        int blockBytes = loadBlock(16);
        Interface from = interfaceNumbered(0);
        epochNanos = NO_TIME;
        originalBytes = input.u32(8);
        takePacket(from, 12, Math.min(originalBytes, from.snapBytes()), blockBytes);
        return true;
      }
      case SECTION_HEADER -> readSectionHeader();
      case INTERFACE -> readInterface();
      case 0 -> throw input.unexpectedZeros();
      default -> {
        int blockBytes = blockBytes(EMPTY_BLOCK_BYTES, MAX_SKIPPED_BLOCK_BYTES);
        input.skip(blockBytes - TRAILER_BYTES);
        input.require(TRAILER_BYTES);
        checkTrailer(0, blockBytes);
        input.skip(TRAILER_BYTES);
      }
    }
    return false;
  }

  private void takePacket(Interface from, int at, long captured, int blockBytes)
      throws IOException {
    if (captured > blockBytes - at - TRAILER_BYTES) {
      throw new IOException("a packet claims " + captured + " bytes in a block of " + blockBytes);
    }
    linkType = from.linkType();
    capturedBytes = (int) captured;
    offset = input.position() + at;
    input.skip(blockBytes);
  }

  private void readSectionHeader() throws IOException {
    input.setLittleEndian(input.bigEndianI32(8) != BYTE_ORDER_MAGIC);
    if (input.u32(8) != BYTE_ORDER_MAGIC) {
      throw new IOException("a pcapng section has no byte-order mark");
    }
    int blockBytes = loadBlock(28);
    if (input.u16(12) != 1) {
      throw new IOException("pcapng version " + input.u16(12) + " is not known");
    }
    interfaces.clear();
    input.skip(blockBytes);
  }

  private void readInterface() throws IOException {
    int blockBytes = loadBlock(20);
    if (interfaces.size() == MAX_INTERFACES) {
      throw new IOException("a section has more than " + MAX_INTERFACES + " interfaces");
    }
    double nanosPerTick = 1000;
    long offsetSeconds = 0;
    int end = blockBytes - TRAILER_BYTES;
    for (int at = 16; at < end && input.u16(at) != END_OF_OPTIONS; ) {
      int code = input.u16(at);
      int valueBytes = input.u16(at + 2);
      at += 4;
      if (valueBytes > end - at) {
        throw new IOException("an interface's option runs past its block");
      }
      if (code == TIME_RESOLUTION_OPTION && valueBytes == 1) {
        int resolution = input.u8(at);
        nanosPerTick = 1e9 / Math.pow(resolution < 0x80 ? 10 : 2, resolution & 0x7F);
      } else if (code == TIME_OFFSET_OPTION && valueBytes == Long.BYTES) {
        offsetSeconds = input.i64(at);
      }
      at += (valueBytes + 3) & -4;
    }
    long snapBytes = input.u32(12) == 0 ? Long.MAX_VALUE : input.u32(12);
    interfaces.add(new Interface(input.u16(8), snapBytes, nanosPerTick, offsetSeconds));
    input.skip(blockBytes);
  }

  private Interface interfaceNumbered(long number) throws IOException {
    if (number >= interfaces.size()) {
      throw new IOException("a packet names interface " + number + ", which is not described");
    }
    return interfaces.get((int) number);
  }

  /** Brings the whole block into view and returns its length. */
  private int loadBlock(int minBytes) throws IOException {
    int blockBytes = blockBytes(minBytes, CaptureInput.WINDOW_BYTES);
    input.require(blockBytes);
    checkTrailer(blockBytes - TRAILER_BYTES, blockBytes);
    return blockBytes;
  }

  private int blockBytes(int minBytes, int maxBytes) throws IOException {
    long bytes = input.u32(4);
    if (bytes < minBytes || bytes > maxBytes || bytes % 4 != 0) {
      throw new IOException("a block claims " + bytes + " bytes");
    }
    return (int) bytes;
  }

  private void checkTrailer(int at, int blockBytes) throws IOException {
    if (input.u32(at) == 0) {
      input.skip(at);
      throw input.unexpectedZeros();
    }
    if (input.u32(at) != blockBytes) {
      throw new IOException("a block's two lengths disagree");
    }
  }
}
