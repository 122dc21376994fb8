package dev.reckoner.capture;

import static dev.reckoner.capture.UdpDecoder.ETHERNET_BYTES;
import static dev.reckoner.capture.UdpDecoder.IPV4_BYTES;
import static dev.reckoner.capture.UdpDecoder.UDP_BYTES;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Writes datagrams as a nanosecond pcap, making up the Ethernet, IPv4 and UDP headers. */
public final class PcapWriter implements Closeable, Flushable {
  private static final int IP_AT = PcapFile.RECORD_HEADER_BYTES + ETHERNET_BYTES;
  private static final int SNAP_LENGTH_BYTES = 262_144;
  private static final int TIME_TO_LIVE = 64;

  /** A pcap holds seconds in 32 unsigned bits, which last until 2106. */
  private static final long END_OF_TIME_NANOS = (1L << 32) * Nanos.SECOND;

  private final OutputStream out;
  private final byte[] headers = new byte[IP_AT + IPV4_BYTES + UDP_BYTES];
  private final ByteBuffer fields = ByteBuffer.wrap(headers);
  private short identification;

  /** Starts the file. Output is buffered, and closing the writer closes {@code target}. */
  public PcapWriter(OutputStream target) throws IOException {
    out = new BufferedOutputStream(target, 1 << 16);
    fields.putInt(PcapFile.NANOSECOND_MAGIC).putShort((short) 2).putShort((short) 4).putLong(0);
    fields.putInt(SNAP_LENGTH_BYTES).putInt(UdpDecoder.LINK_ETHERNET);
    out.write(headers, 0, fields.position());
  }

  /**
   * Adds one datagram between two {@link Endpoint}s. Wireshark decodes it as DIS unasked if either
   * port is 3000.
   */
  public void write(
      long epochNanos, long source, long destination, byte[] data, int offset, int length)
      throws IOException {
    Objects.checkFromIndexSize(offset, length, data.length);
    if (length > Pdu.MAX_DATAGRAM_BYTES || epochNanos < 0 || epochNanos >= END_OF_TIME_NANOS) {
      throw new IllegalArgumentException(
          "a pcap cannot hold a datagram of " + length + " bytes at " + epochNanos + " ns");
    }
    int frameBytes = ETHERNET_BYTES + IPV4_BYTES + UDP_BYTES + length;
    fields.clear();
    fields.putInt((int) (epochNanos / Nanos.SECOND)).putInt((int) (epochNanos % Nanos.SECOND));
    fields.putInt(frameBytes).putInt(frameBytes);

    putMac(Endpoint.address(destination));
    putMac(Endpoint.address(source));
    fields.putShort((short) UdpDecoder.ETHER_IPV4);

    fields.putShort((short) 0x4500).putShort((short) (IPV4_BYTES + UDP_BYTES + length));
    fields.putShort(identification++).putShort((short) 0);
    fields.put((byte) TIME_TO_LIVE).put((byte) UdpDecoder.PROTOCOL_UDP).putShort((short) 0);
    fields.putInt(Endpoint.address(source)).putInt(Endpoint.address(destination));
    Bytes.putU16(headers, IP_AT + 10, ipChecksum());

    fields.putShort((short) Endpoint.port(source)).putShort((short) Endpoint.port(destination));
    // Over IPv4, a UDP checksum of zero means that there is none.
    fields.putShort((short) (UDP_BYTES + length)).putShort((short) 0);
    out.write(headers);
    out.write(data, offset, length);
  }

  private void putMac(int ipv4) {
    if (ipv4 == -1) {
      fields.putShort((short) -1).putInt(-1);
    } else if (ipv4 >>> 28 == 0xE) {
      fields.putShort((short) 0x0100).putInt(0x5E000000 | (ipv4 & 0x7FFFFF));
    } else {
      // Locally administered, so that it names no vendor.
      fields.putShort((short) 0x0200).putInt(ipv4);
    }
  }

  private int ipChecksum() {
    int sum = 0;
    for (int at = IP_AT; at < IP_AT + IPV4_BYTES; at += 2) {
      sum += Bytes.u16(headers, at);
    }
    sum = (sum & 0xFFFF) + (sum >>> 16);
    return ~(sum + (sum >>> 16));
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
