package dev.reckoner.capture;

import dev.reckoner.dis.Endpoint;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Builds captures byte by byte, independently of the code under test, and reads them back. */
final class Captures {
  static final long SENDER = Endpoint.of(0x0A000001, 4000);
  static final long EPOCH_SECONDS = 1_700_000_000;

  record Datagram(long timeNanos, long source, int port, String payload) {}

  record Contents(List<Datagram> datagrams, List<String> warnings) {
    List<String> payloads() {
      return datagrams.stream().map(Datagram::payload).toList();
    }

    List<Long> times() {
      return datagrams.stream().map(Datagram::timeNanos).toList();
    }
  }

  private Captures() {}

  static CaptureReader open(byte[] file) {
    return CaptureReader.open(new ByteArrayInputStream(file), "test");
  }

  static Contents read(byte[] file) {
    return read(open(file));
  }

  static Contents read(CaptureReader reader) {
    try (reader) {
      List<Datagram> datagrams = new ArrayList<>();
      while (reader.next()) {
        String payload =
            HexFormat.of()
                .formatHex(reader.data(), reader.offset(), reader.offset() + reader.length());
        datagrams.add(
            new Datagram(reader.timeNanos(), reader.source(), reader.destinationPort(), payload));
      }
      return new Contents(datagrams, reader.warnings());
    }
  }

  static byte[] hex(String text) {
    return HexFormat.of().parseHex(text.replace(" ", ""));
  }

  static byte[] join(byte[]... parts) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }

  static byte[] gzip(byte[] plain) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (GZIPOutputStream zip = new GZIPOutputStream(out)) {
      zip.write(plain);
    }
    return out.toByteArray();
  }

  static byte[] udp(int port, String payload) {
    // The checksum is wrong, as on a sender's own capture, but varies with the payload as it
    // should.
    return hex(
        "0fa0 %04x %04x %04x".formatted(port, 8 + hex(payload).length, payload.hashCode() & 0xFFFF)
            + payload);
  }

  static byte[] ipv4(int protocol, int id, int place, byte[] body) {
    String header = "4500 %04x %04x %04x 40%02x 0000 0a000001 0a000002";
    return join(hex(header.formatted(20 + body.length, id, place, protocol)), body);
  }

  static byte[] ipv4(int port, String payload) {
    return ipv4(17, 0, 0x4000, udp(port, payload));
  }

  static byte[] ipv6(int next, byte[] body) {
    return join(hex("60000000 %04x %02x40".formatted(body.length, next)), new byte[32], body);
  }

  static byte[] words(ByteOrder order, long... values) {
    ByteBuffer out = ByteBuffer.allocate(4 * values.length).order(order);
    Arrays.stream(values).forEach(value -> out.putInt((int) value));
    return out.array();
  }

  /** Two 16-bit fields, as the 32-bit word that holds them in that order. */
  static long pair(ByteOrder order, long first, long second) {
    return order == ByteOrder.BIG_ENDIAN ? first << 16 | second : second << 16 | first;
  }

  static byte[] pcapRecord(long seconds, int originalBytes, byte[] packet) {
    return join(
        words(ByteOrder.LITTLE_ENDIAN, EPOCH_SECONDS + seconds, 0, packet.length, originalBytes),
        packet);
  }

  /** A little-endian microsecond pcap with all its packets at one time. */
  static byte[] pcap(int linkType, byte[]... packets) {
    return join(
        words(ByteOrder.LITTLE_ENDIAN, 0xA1B2C3D4L, 0x40002, 0, 0, 65_535, linkType),
        join(
            Arrays.stream(packets)
                .map(packet -> pcapRecord(0, packet.length, packet))
                .toArray(byte[][]::new)));
  }

  static byte[] rawPcap(byte[]... packets) {
    return pcap(101, packets);
  }

  static byte[] block(ByteOrder order, int type, byte[]... parts) {
    byte[] body = join(parts);
    int padded = (body.length + 3) & -4;
    return join(
        words(order, type, padded + 12), Arrays.copyOf(body, padded), words(order, padded + 12));
  }

  static byte[] section(ByteOrder order) {
    return block(order, 0x0A0D0D0A, words(order, 0x1A2B3C4D, pair(order, 1, 0), -1, -1));
  }

  static byte[] rawInterface(ByteOrder order, byte[]... options) {
    return block(order, 1, words(order, pair(order, 101, 0), 0), join(options));
  }

  static byte[] packetBlock(ByteOrder order, int type, long from, long ticks, byte[] packet) {
    return block(
        order, type, words(order, from, ticks >>> 32, ticks, packet.length, packet.length), packet);
  }
}
