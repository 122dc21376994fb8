package dev.reckoner.capture;

import static dev.reckoner.capture.Captures.join;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes logs as each version of the other recorders does, apart from the code that reads them. */
public enum LogLayout {
  DISLOG_BRACKETS,
  DISLOG_COMMAS,
  DISLOG_BASE64_APART,
  DISLOG_BASE64_NO_COMMA,
  DISLOG_BASE64_JOINED,
  KDIS,
  DISCO;

  static final String HEADING =
      "# Start, ENCODING_PLAINTEXT, 20200602_144836, DIS capture file, Pdusave.dislog\n";

  /** A log of these datagrams, one a second. */
  public byte[] file(List<byte[]> datagrams) {
    return join(
        ascii(name().startsWith("DISLOG") ? HEADING : ""),
        join(
            IntStream.range(0, datagrams.size())
                .mapToObj(i -> record(i * 1_000_000_000L, datagrams.get(i)))
                .toArray(byte[][]::new)));
  }

  byte[] record(long nanos, byte[] datagram) {
    byte[] time = ByteBuffer.allocate(8).putLong(nanos).array();
    return switch (this) {
      case DISLOG_BRACKETS ->
          ascii("[" + decimal(time) + "],[" + decimal(datagram) + "] # DisPduType 02 FIRE\n");
      case DISLOG_COMMAS ->
          ascii("# DisPduType 02 FIRE, Session time\n" + decimal(join(time, datagram)) + "\n");
      case DISLOG_BASE64_APART -> ascii(base64(time) + "," + base64(datagram) + "\n");
      case DISLOG_BASE64_NO_COMMA -> ascii(base64(time) + base64(datagram) + "\n");
      case DISLOG_BASE64_JOINED -> ascii(base64(join(time, datagram)) + "\n");
      case KDIS -> ascii(nanos / 1_000_000_000 + "\n" + kdisHex(datagram) + "\n");
      case DISCO ->
          ByteBuffer.allocate(10 + datagram.length)
              .putLong(nanos / 1_000_000)
              .putShort((short) datagram.length)
              .put(datagram)
              .array();
    };
  }

  static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.ISO_8859_1);
  }

  private static String decimal(byte[] bytes) {
    return Arrays.toString(bytes).replaceAll("[\\[\\] ]", "");
  }

  private static String base64(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  private static String kdisHex(byte[] bytes) {
    return IntStream.range(0, bytes.length)
        .map(i -> bytes[i] & 0xFF)
        .mapToObj(value -> (value < 10 ? "0" : "") + Integer.toHexString(value) + " ")
        .collect(Collectors.joining());
  }
}
