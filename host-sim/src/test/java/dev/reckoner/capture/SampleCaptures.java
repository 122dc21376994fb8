package dev.reckoner.capture;

import static dev.reckoner.capture.Captures.*;

import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** A small capture in each format and framing, for the fuzzer to start from. */
public final class SampleCaptures {
  private SampleCaptures() {}

  public static List<byte[]> carrying(byte[] pdu) throws IOException {
    String payload = HexFormat.of().formatHex(pdu);
    byte[] udp = udp(3000, payload);
    byte[] packet = ipv4(3000, payload);
    byte[] head = Arrays.copyOf(udp, 16);
    byte[] tail = Arrays.copyOfRange(udp, 16, udp.length);
    List<byte[]> files = new ArrayList<>();
    files.add(rawPcap(packet, ipv6(17, udp)));
    files.add(rawPcap(ipv4(17, 1, 2, tail), ipv4(17, 1, 0x2000, head)));
    files.add(
        rawPcap(
            ipv6(44, join(hex("1100 0001 00000001"), head)),
            ipv6(44, join(hex("1100 0010 00000001"), tail))));
    files.add(pcap(0, join(hex("02000000"), packet)));
    files.add(
        pcap(
            1,
            join(new byte[12], hex("0800"), packet),
            join(new byte[12], hex("8100 0001 0800"), packet)));
    files.add(pcap(113, join(new byte[14], hex("0800"), packet)));
    files.add(pcap(276, join(hex("0800"), new byte[18], packet)));
    for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
      files.add(
          join(
              section(order),
              rawInterface(
                  order,
                  words(order, pair(order, 9, 1)),
                  hex("09000000"),
                  words(order, pair(order, 14, 8), 0, 0)),
              packetBlock(order, 6, 0, 1000, packet),
              block(order, 3, words(order, packet.length), packet),
              packetBlock(order, 2, 0, 2000, packet)));
    }
    files.add(gzip(files.get(0)));
    return files;
  }
}
