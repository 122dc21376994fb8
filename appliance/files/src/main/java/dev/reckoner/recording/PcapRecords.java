package dev.reckoner.recording;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import java.nio.ByteBuffer;

/**
 * The one kind of pcap that Reckoner writes: big-endian, in nanoseconds, with made-up headers.
 *
 * <pre>
 * record:    0 seconds | 4 nanoseconds | 8 captured length | 12 original length
 * Ethernet: 16 destination | 22 source | 28 type
 * IPv4:     30 version | 32 length | 34 ID | 38 TTL | 39 protocol | 40 checksum | 42 from | 46 to
 * UDP:      50 source port | 52 destination port | 54 length | 56 checksum | 58 payload
 * </pre>
 */
public final class PcapRecords {
  public static final int FILE_HEADER_BYTES = 24;

  /** From the start of a record to its payload. */
  public static final int HEADER_BYTES = 58;

  static final int MAX_BYTES = HEADER_BYTES + Pdu.MAX_DATAGRAM_BYTES;

  /** A pcap holds seconds in 32 unsigned bits, which last until 2106. */
  static final long END_OF_TIME_NANOS = (1L << 32) * Nanos.SECOND;

  private static final int ETHERNET = 16;
  private static final int IP = 30;
  private static final int UDP = 50;
  private static final int IPV4_WITHOUT_OPTIONS = 0x0800_4500;
  private static final int TIME_TO_LIVE = 64;
  private static final int PROTOCOL_UDP = 17;
  private static final int PROTOCOL_UDP_LITE = 136;
  private static final long SYSLOG = Endpoint.of(0x7F00_0001, 514);

  private PcapRecords() {}

  /** Nanoseconds, version 2.4, a snap length of 256 KiB, and Ethernet. */
  public static byte[] fileHeader() {
    ByteBuffer header = ByteBuffer.allocate(FILE_HEADER_BYTES);
    return header
        .putInt(0xA1B23C4D)
        .putInt(0x0002_0004)
        .putLong(0)
        .putInt(1 << 18)
        .putInt(1)
        .array();
  }

  /** Writes all that comes before a datagram of this length, between two {@link Endpoint}s. */
  public static void putHeaders(
      byte[] into, int at, long epochNanos, long source, long destination, int length) {
    if (length > Pdu.MAX_DATAGRAM_BYTES || epochNanos < 0 || epochNanos >= END_OF_TIME_NANOS) {
      throw new IllegalArgumentException(
          "a pcap cannot hold a datagram of " + length + " bytes at " + epochNanos + " ns");
    }
    putHeaders(into, at, epochNanos, source, destination, length, PROTOCOL_UDP);
  }

  private static void putHeaders(
      byte[] into,
      int at,
      long epochNanos,
      long source,
      long destination,
      int length,
      int protocol) {
    long seconds = epochNanos / Nanos.SECOND;
    long time = seconds << 32 | (epochNanos - seconds * Nanos.SECOND);
    long frameBytes = (long) HEADER_BYTES - ETHERNET + length;
    long from = source >>> 16;
    long to = destination >>> 16;
    long ipBytes = (long) HEADER_BYTES - IP + length;
    long id = fold(time);
    long hops = (long) TIME_TO_LIVE << 8 | protocol;
    long checksum = fold(0x4500 + ipBytes + id + hops + from + to) ^ 0xFFFF;
    Bytes.putI64(into, at, time);
    Bytes.putI64(into, at + 8, frameBytes << 32 | frameBytes);
    Bytes.putI64(into, at + ETHERNET, mac(to) << 16);
    Bytes.putI64(into, at + ETHERNET + 6, mac(from) << 16 | 0x0800);
    Bytes.putI64(into, at + IP, 0x4500L << 48 | ipBytes << 32 | id << 16);
    Bytes.putI64(into, at + IP + 8, hops << 48 | checksum << 32 | from);
    Bytes.putI32(into, at + IP + 16, (int) to);
    // Over IPv4, a UDP checksum of zero means that there is none.
    long udpBytes = (long) HEADER_BYTES - UDP + length;
    Bytes.putI64(into, at + UDP, source << 48 | (destination & 0xFFFF) << 32 | udpBytes << 16);
  }

  /** A whole record of syslog over UDP-Lite, which no UDP datagram can be taken for. */
  static byte[] remark(long epochNanos, byte[] message) {
    byte[] record = new byte[HEADER_BYTES + message.length];
    putHeaders(record, 0, epochNanos, SYSLOG, SYSLOG, message.length, PROTOCOL_UDP_LITE);
    // UDP-Lite must have a checksum, but may say in place of a length that it covers 8 bytes.
    int covered = HEADER_BYTES - UDP;
    Bytes.putU16(record, UDP + 4, covered);
    long ends = 2 * ((SYSLOG >>> 16) + Endpoint.port(SYSLOG));
    int sum = fold(ends + PROTOCOL_UDP_LITE + covered + message.length + covered);
    Bytes.putU16(record, UDP + 6, ~sum);
    System.arraycopy(message, 0, record, HEADER_BYTES, message.length);
    return record;
  }

  private static long mac(long ipv4) {
    if (ipv4 == 0xFFFF_FFFFL) {
      return 0xFFFF_FFFF_FFFFL;
    }
    // Any but a multicast address is locally administered, so that it names no vendor.
    return ipv4 >>> 28 == 0xE ? 0x0100_5E00_0000L | (ipv4 & 0x7F_FFFF) : 0x0200_0000_0000L | ipv4;
  }

  /** The ones' complement sum of the four 16-bit words. */
  private static int fold(long words) {
    long sum = (words >>> 32) + (words & 0xFFFF_FFFFL);
    sum = (sum >>> 16) + (sum & 0xFFFF);
    sum = (sum >>> 16) + (sum & 0xFFFF);
    return (int) ((sum >>> 16) + (sum & 0xFFFF));
  }

  /** Whether these are headers as written here. The IP ID is a checksum of the time. */
  static boolean isSound(byte[] data, int at) {
    int frameBytes = Bytes.i32(data, at + 8);
    return frameBytes >= HEADER_BYTES - ETHERNET
        && frameBytes <= MAX_BYTES - ETHERNET
        && frameBytes == Bytes.i32(data, at + 12)
        && Bytes.i32(data, at + IP - 2) == IPV4_WITHOUT_OPTIONS
        && Bytes.u16(data, at + IP + 2) == frameBytes - (IP - ETHERNET)
        && Integer.compareUnsigned(Bytes.i32(data, at + 4), (int) Nanos.SECOND) < 0
        && Bytes.u16(data, at + IP + 4) == fold(Bytes.i64(data, at));
  }

  static int recordBytes(byte[] data, int at) {
    return ETHERNET + Bytes.i32(data, at + 8);
  }

  static long epochNanos(byte[] data, int at) {
    return Integer.toUnsignedLong(Bytes.i32(data, at)) * Nanos.SECOND
        + Integer.toUnsignedLong(Bytes.i32(data, at + 4));
  }

  static long source(byte[] data, int at) {
    return Endpoint.of(Bytes.i32(data, at + IP + 12), Bytes.u16(data, at + UDP));
  }

  static long destination(byte[] data, int at) {
    return Endpoint.of(Bytes.i32(data, at + IP + 16), Bytes.u16(data, at + UDP + 2));
  }

  static boolean isRemark(byte[] data, int at) {
    return Bytes.u8(data, at + IP + 9) == PROTOCOL_UDP_LITE;
  }
}
