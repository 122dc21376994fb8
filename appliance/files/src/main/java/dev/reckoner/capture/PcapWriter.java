package dev.reckoner.capture;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.recording.PcapRecords;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;

/** Writes datagrams as a nanosecond pcap, making up the Ethernet, IPv4 and UDP headers. */
public final class PcapWriter implements Closeable, Flushable {
  private final OutputStream out;
  private final byte[] headers = new byte[PcapRecords.HEADER_BYTES];

  /** Starts the file. Output is buffered, and closing the writer closes {@code target}. */
  public PcapWriter(OutputStream target) throws IOException {
    out = new BufferedOutputStream(target, 1 << 16);
    out.write(PcapRecords.fileHeader());
  }

  /**
   * Adds one datagram between two {@link Endpoint}s. Wireshark decodes it as DIS unasked if either
   * port is 3000.
   */
  public void write(
      long epochNanos, long source, long destination, byte[] data, int offset, int length)
      throws IOException {
    Objects.checkFromIndexSize(offset, length, data.length);
    PcapRecords.putHeaders(headers, 0, epochNanos, source, destination, length);
    out.write(headers);
    out.write(data, offset, length);
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
