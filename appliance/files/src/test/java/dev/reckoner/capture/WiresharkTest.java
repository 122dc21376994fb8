package dev.reckoner.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.capture.Captures.Contents;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the reader and writer against Wireshark's tools and real recordings. */
class WiresharkTest {
  private static final int DATAGRAMS = 1000;
  private static final long STEP_NANOS = 1_234_000;

  @TempDir Path folder;

  private Path written() throws IOException {
    Path file = folder.resolve("written.pcap");
    byte[] pdu = new byte[144];
    try (PcapWriter writer = new PcapWriter(Files.newOutputStream(file))) {
      for (int index = 0; index < DATAGRAMS; index++) {
        Pdu.putHeader(pdu, 0, 7, 1, Pdu.ENTITY_STATE, 1, pdu.length);
        Pdu.putTimestamp(pdu, 0, index);
        long epochNanos = Captures.EPOCH_SECONDS * Nanos.SECOND + index * STEP_NANOS;
        writer.write(
            epochNanos, Captures.SENDER, Endpoint.of(0xEF010203, 3000), pdu, 0, pdu.length);
      }
    }
    return file;
  }

  private List<String> run(String program, String arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(arguments.split(" ", -1)));
    command.add(0, Needs.program(program));
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).isZero();
    return output.lines().toList();
  }

  private Contents read(String name) {
    return Captures.read(CaptureReader.open(folder.resolve(name)));
  }

  @Test
  void tsharkDecodesWhatIsWrittenAsDis() throws Exception {
    written();
    List<String> rows =
        run(
            "tshark",
            "-n -r written.pcap -o ip.check_checksum:TRUE -T fields -E separator=,"
                + " -e frame.time_epoch -e ip.src -e ip.checksum.status -e dis.pdu_type -e _ws.malformed");

    assertThat(rows).hasSize(DATAGRAMS).allMatch(row -> row.endsWith(",10.0.0.1,1,1,"));
    assertThat(rows.get(1)).startsWith("1700000000.001234000,");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-F pcap",
        "-F nsecpcap",
        "-F modpcap",
        "-F pcapng -a 2:note",
        "-L -C 14 -T rawip"
      })
  void readsWhatEditcapSaves(String options) throws Exception {
    Contents original = Captures.read(CaptureReader.open(written()));
    run("editcap", options + " written.pcap saved");

    assertThat(original.datagrams()).hasSize(DATAGRAMS);
    assertThat(read("saved")).isEqualTo(original);
  }

  @Test
  void readsAMergeOfDifferentLinks() throws Exception {
    written();
    run("editcap", "-F pcap -L -C 14 -T rawip -t 0.0005 written.pcap raw");
    run("mergecap", "-w merged written.pcap raw");
    Contents merged = read("merged");

    assertThat(merged.times()).hasSize(2 * DATAGRAMS).startsWith(0L, 500_000L, STEP_NANOS);
    assertThat(merged.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "vr-forces-engagement-v5,462,62",
    "two-entities-v6,1232,603",
    "vehicle-circle-v7,162,216",
    "vehicle-block-v7,191,82"
  })
  void readsRealRecordings(String name, int entityStates, double seconds) {
    try (CaptureReader reader =
        CaptureReader.open(Needs.shared("captures/" + name + ".pcap")).onlyDis()) {
      int found = 0;
      while (reader.next()) {
        int at = reader.offset();
        int end = at + reader.length();
        for (;
            at + Pdu.HEADER_BYTES <= end;
            at += Math.max(Pdu.HEADER_BYTES, Pdu.length(reader.data(), at))) {
          found += Pdu.type(reader.data(), at) == Pdu.ENTITY_STATE ? 1 : 0;
        }
      }
      assertThat(found).isEqualTo(entityStates);
      assertThat(Nanos.toSeconds(reader.timeNanos())).isCloseTo(seconds, within(1.0));
      assertThat(reader.warnings()).isEmpty();
      assertThat(reader.otherDatagrams()).isZero();
    }
  }
}
