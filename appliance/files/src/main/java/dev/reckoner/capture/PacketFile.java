package dev.reckoner.capture;

import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Steps through the packets of a capture in one file format. The fields describe the latest. */
abstract class PacketFile {
  static final long NO_TIME = -1;

  /** A time in 1970 counts from the start of a log, and is no true date. */
  static final long UNDATED_NANOS = Duration.ofDays(365).toNanos();

  final CaptureInput input;
  int linkType;

  /** From 0 to {@code Nanos.NEVER}, or {@link #NO_TIME}. */
  long epochNanos;

  /** The array that holds the packet: the input's window, unless the file had it as text. */
  byte[] data;

  /** Where the packet starts in {@link #data}. */
  int offset;

  int capturedBytes;
  long originalBytes;

  PacketFile(CaptureInput input) {
    this.input = input;
    data = input.data;
  }

  /** Reads the file's header, or says what the file is instead, for which its name may help. */
  static PacketFile open(CaptureInput input, String name) throws IOException {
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
    return OtherFormats.open(input, name);
  }

  /**
   * Steps to the next packet; false at a clean end.
   *
   * @throws EOFException if the file is cut off
   * @throws IOException if it is damaged
   */
  abstract boolean next() throws IOException;

  /** What the user should know of this file, beyond its {@link Flaw}s. */
  List<String> warnings() {
    return List.of();
  }
}
