package dev.reckoner.capture;

import static dev.reckoner.capture.Captures.SENDER;
import static dev.reckoner.capture.Captures.hex;
import static dev.reckoner.capture.Captures.ipv4;
import static dev.reckoner.capture.Captures.ipv6;
import static dev.reckoner.capture.Captures.join;
import static dev.reckoner.capture.Captures.open;
import static dev.reckoner.capture.Captures.pcap;
import static dev.reckoner.capture.Captures.pcapRecord;
import static dev.reckoner.capture.Captures.rawPcap;
import static dev.reckoner.capture.Captures.read;
import static dev.reckoner.capture.Captures.udp;
import static dev.reckoner.capture.Captures.words;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.capture.Captures.Contents;
import dev.reckoner.capture.Captures.Datagram;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaptureProtocolsTest {
  private static final String MACS = "020000000002 020000000001";
  private static final String PDU = "0701160500000000000c0000";
  private static final String LONG = "00112233445566778899aabbccddeeff0123";
  private static final String OTHER_LONG = "f".repeat(LONG.length());

  @ParameterizedTest
  @CsvSource({
    "1," + MACS + "0800",
    "0x24000001," + MACS + "0800",
    "1," + MACS + "8100 0005 0800",
    "1," + MACS + "88a8 0005 8100 0006 0800",
    "113,0000 0001 0006 0200000000010000 0800",
    "113,0000 0001 0006 0200000000010000 8100 0005 0800",
    "276,0800 0000 00000002 0001 00 06 0200000000010000",
    "0,02000000",
    "108,00000002",
    "101,''",
    "228,''"
  })
  void readsEachLinkAndIgnoresPadding(int linkType, String header) {
    Contents contents =
        read(pcap(linkType, join(hex(header), ipv4(62_040, "abcd"), hex("0000deadbeef"))));

    assertThat(contents.datagrams()).containsExactly(new Datagram(0, SENDER, 62_040, "abcd"));
    assertThat(contents.warnings()).isEmpty();
  }

  @Test
  void readsPastIpv4OptionsAndIpv6Extensions() {
    byte[] withOptions = ipv4(17, 0, 0, join(hex("94040000"), udp(3000, "01")));
    withOptions[0] = 0x46;
    byte[] hopByHop = ipv6(0, join(hex("1100 010400000000"), udp(3000, "03")));

    assertThat(read(rawPcap(withOptions, ipv6(17, udp(3000, "02")), hopByHop)).payloads())
        .containsExactly("01", "02", "03");
  }

  @Test
  void anIcmpErrorThatQuotesUdpIsNoDatagram() {
    byte[] unreachable = ipv4(1, 0, 0, join(hex("0303000000000000"), ipv4(3000, PDU)));
    assertThat(read(rawPcap(unreachable))).isEqualTo(new Contents(List.of(), List.of()));
  }

  @Test
  void tellsDisFromOtherUdpButKeepsMalformedDis() {
    byte[] file =
        rawPcap(
            ipv4(53, "0701 0100 0001 0000 0000 0000 016100 0001 0001"),
            ipv4(123, "23" + "00".repeat(47)),
            ipv4(51_820, "04000000 11223344 0010000000000000"),
            ipv4(6993, PDU),
            ipv4(6993, "0701"),
            ipv4(3000, "07"));
    CaptureReader reader = open(file).onlyDis();

    assertThat(read(reader).payloads()).containsExactly(PDU, "0701", "07");
    assertThat(reader.otherDatagrams()).isEqualTo(3);
    assertThat(read(open(file).onlyPort(6993)).payloads()).containsExactly(PDU, "0701");
  }

  @Test
  void warnsOfWhatItCannotRead() {
    byte[] whole = ipv4(3000, LONG);
    byte[] snapped = join(rawPcap(), pcapRecord(0, whole.length, Arrays.copyOf(whole, 32)));
    assertOnlyWarning(snapped, "snap length");
    assertThat(read(open(snapped).onlyPort(3001)).warnings()).isEmpty();
    assertOnlyWarning(rawPcap(Arrays.copyOf(whole, 32)), "header is wrong");
    assertOnlyWarning(rawPcap(ipv4(17, 0, 0, hex("0fa00bb8ffff0000"))), "header is wrong");
    assertOnlyWarning(pcap(127, whole), "but 127");
    assertOnlyWarning(rawPcap(ipv4(47, 0, 0, join(hex("00000800"), whole))), "GRE");
    assertOnlyWarning(
        rawPcap(fragment(1, LONG, 0), fragment(1, LONG, 2), fragment(1, LONG, 3)), "fragments");
  }

  private static void assertOnlyWarning(byte[] file, String words) {
    Contents contents = read(file);
    assertThat(contents.datagrams()).isEmpty();
    assertThat(contents.warnings()).singleElement().asString().contains(words).endsWith(": 1");
  }

  /** One of the four fragments of a datagram with 18 bytes of payload. */
  private static byte[] fragment(int id, String payload, int index) {
    return ipv4(17, id, index | (index < 3 ? 0x2000 : 0), piece(payload, index));
  }

  private static byte[] piece(String payload, int index) {
    byte[] whole = udp(3000, payload);
    return Arrays.copyOfRange(whole, 8 * index, Math.min(8 * index + 8, whole.length));
  }

  @Test
  void joinsInterleavedFragmentsInAnyOrder() {
    List<byte[]> packets = new ArrayList<>();
    for (int index = 0; index < 4; index++) {
      packets.add(fragment(1, LONG, index));
      byte[] header = hex("1100 %04x 00000001".formatted(8 * index + (index < 3 ? 1 : 0)));
      packets.add(ipv6(44, join(header, piece(OTHER_LONG, index))));
    }
    Random random = new Random(2);
    for (int round = 0; round < 100; round++) {
      Collections.shuffle(packets, random);
      Contents contents = read(rawPcap(packets.toArray(byte[][]::new)));
      assertThat(contents.payloads()).containsExactlyInAnyOrder(LONG, OTHER_LONG);
      assertThat(contents.warnings()).isEmpty();
    }
  }

  @Test
  void fragmentsSeenTwiceAreNoLossAndDoNotTaintTheNextUseOfTheirId() {
    byte[][] packets = new byte[12][];
    Arrays.setAll(
        packets, at -> at < 8 ? fragment(1, LONG, at / 2) : fragment(1, OTHER_LONG, at - 8));
    Contents contents = read(rawPcap(packets));

    assertThat(contents.payloads()).containsExactly(LONG, OTHER_LONG);
    assertThat(contents.warnings()).isEmpty();
  }

  @Test
  void anOldFragmentDoesNotFinishANewDatagram() {
    byte[] file = rawPcap(fragment(1, OTHER_LONG, 3));
    for (int index = 0; index < 4; index++) {
      byte[] packet = fragment(1, LONG, index);
      file = join(file, pcapRecord(31, packet.length, packet));
    }
    assertThat(read(file).payloads()).containsExactly(LONG);
  }

  @Test
  void strayFragmentsPastTheCapAreCountedAndBlockNothing() {
    int strays = 3 * Reassembler.MAX_DATAGRAMS;
    byte[][] packets = new byte[strays + 4][];
    Arrays.setAll(packets, at -> fragment(Math.min(at, strays), LONG, at % 4));
    CaptureReader reader = open(rawPcap(packets));

    assertThat(read(reader).payloads()).containsExactly(LONG);
    assertThat(reader.count(Flaw.INCOMPLETE)).isEqualTo(strays);
  }
}
