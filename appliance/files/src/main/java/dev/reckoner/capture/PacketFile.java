package dev.reckoner.capture;

import java.io.EOFException;
import java.io.IOException;

/** Steps through the packets of a capture in one file format. The fields describe the latest. */
abstract class PacketFile {
  static final long NO_TIME = -1;

  final CaptureInput input;
  int linkType;

  /** From 0 to {@code Nanos.NEVER}, or {@link #NO_TIME}. */
  long epochNanos;

  /** Where the packet starts in the input's window. */
  int offset;

  int capturedBytes;
  long originalBytes;

  PacketFile(CaptureInput input) {
    this.input = input;
  }

  /** Reads the file's header, or says what the file is instead. */
  static PacketFile open(CaptureInput input) throws IOException {
    if (input.atEnd()) {
      throw new IOException("empty, so not a capture");
    }
    int magic = input.has(Integer.BYTES) ? input.bigEndianI32(0) : 0;
    if (magic == PcapngFile.SECTION_HEADER) {
      return new PcapngFile(input);
    }
    if (PcapFile.isMagic(magic) || PcapFile.isMagic(Integer.reverseBytes(magic))) {
      return new PcapFile(input);
    }
    String packer =
        switch (magic) {
          case 0x28B52FFD -> "zstd";
          case 0x04224D18 -> "lz4";
          case 0xFD377A58 -> "xz";
          case 0x504B0304 -> "zip";
          case 0x377ABCAF -> "7-Zip";
          default -> magic >>> 8 == 0x425A68 ? "bzip2" : null;
        };
    throw new IOException(
        packer == null
            ? "not a pcap or pcapng capture; save it as one from Wireshark, or with tcpdump -w"
            : "compressed with " + packer + "; unpack it first (only gzip is read directly)");
  }

  /**
   * Steps to the next packet; false at a clean end.
   *
   * @throws EOFException if the file is cut off
   * @throws IOException if it is damaged
   */
  abstract boolean next() throws IOException;
}
