package dev.reckoner.translate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.capture.PcapWriter;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Wireshark reads real traffic before and after the box has translated it. */
class TsharkTest {
  @TempDir Path folder;

  private static List<byte[]> traffic() throws IOException {
    List<byte[]> datagrams = new ArrayList<>();
    for (String name : List.of("vr-forces-engagement-v5", "two-entities-v6", "vehicle-block-v7")) {
      try (CaptureReader capture = CaptureReader.open(Needs.shared("captures/" + name + ".pcap"))) {
        while (capture.next()) {
          int at = capture.offset();
          // Wireshark shows only the first PDU of a bundle.
          datagrams.add(
              Arrays.copyOfRange(capture.data(), at, at + Pdu.length(capture.data(), at)));
        }
      }
    }
    try (Stream<Path> samples = Files.list(Needs.shared("captures/pdus"))) {
      for (Path sample : samples.sorted().toList()) {
        datagrams.add(Files.readAllBytes(sample));
      }
    }
    return datagrams;
  }

  private List<String> fields(List<byte[]> datagrams, String fields) throws Exception {
    Path file = Files.createTempFile(folder, "dis", ".pcap");
    try (PcapWriter pcap = new PcapWriter(Files.newOutputStream(file))) {
      long port = Endpoint.of(0x7F00_0001, 3000);
      for (byte[] datagram : datagrams) {
        pcap.write(0, port, port, datagram, 0, datagram.length);
      }
    }
    List<String> command =
        new ArrayList<>(List.of(Needs.program("tshark"), "-r", file.toString(), "-T", "fields"));
    Stream.of(fields.split(" ")).forEach(field -> command.addAll(List.of("-e", field)));
    Process tshark = new ProcessBuilder(command).redirectError(Redirect.DISCARD).start();
    List<String> rows = tshark.inputReader(StandardCharsets.UTF_8).lines().toList();
    assertThat(tshark.waitFor()).isZero();
    assertThat(rows).hasSameSizeAs(datagrams);
    return rows;
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 6, 7})
  void onlyWhatShouldChangeDoes(int version) throws Exception {
    Translated host =
        new Translated(
            "dis_version = " + version + "\nid_map = [{ host = '77:88', lan = '1:3001' }]");
    List<byte[]> before = new ArrayList<>();
    List<byte[]> after = new ArrayList<>();
    for (byte[] datagram : traffic()) {
      byte[] got = host.of(datagram);
      if (got.length > 0) {
        before.add(datagram);
        after.add(got);
      } else {
        assertThat(Pdu.type(datagram, 0)).isBetween(version == 5 ? 28 : 68, 72);
      }
    }
    String fields =
        "dis.proto_ver dis.entity_id_site dis.entity_id_application dis.pdu_type dis.timestamp"
            + " dis.entity_location.x dis.entity_marking dis.radio.frequency _ws.malformed";
    List<String> said = fields(before, fields);
    List<String> heard = fields(after, fields);

    assertThat(heard).hasSizeGreaterThan(2000).anyMatch(row -> row.contains("\t77\t88\t"));
    for (int i = 0; i < said.size(); i++) {
      String[] was = said.get(i).split("\t", 4);
      String[] is = heard.get(i).split("\t", 4);
      assertThat(is[0]).isEqualTo(String.valueOf(version));
      assertThat(is[3]).isEqualTo(was[3]);
      assertThat(senders(is))
          .isSubsetOf(senders(was).stream().map(id -> id.equals("1:3001") ? "77:88" : id).toList());
    }
  }

  private static List<String> senders(String[] row) {
    String[] sites = row[1].split(",", -1);
    String[] applications = row[2].split(",", -1);
    return IntStream.range(0, sites.length)
        .mapToObj(i -> sites[i] + ":" + applications[i])
        .toList();
  }
}
