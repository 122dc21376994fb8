package dev.reckoner.capture;

import static dev.reckoner.capture.Captures.gzip;
import static dev.reckoner.capture.Captures.hex;
import static dev.reckoner.capture.Captures.join;
import static dev.reckoner.capture.Captures.open;
import static dev.reckoner.capture.Captures.read;
import static dev.reckoner.capture.LogLayout.ascii;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import dev.reckoner.capture.Captures.Contents;
import dev.reckoner.capture.Captures.Datagram;
import dev.reckoner.input.BadInputException;
import dev.reckoner.testing.Needs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RecorderLogsTest {
  private static final long SECOND = 1_000_000_000;
  private static final List<byte[]> PDUS = List.of(pdu(96), pdu(97), pdu(98));

  /** A Fire PDU's header and then noise. It ends in a byte that any layout writes as one digit. */
  private static byte[] pdu(int length) {
    byte[] pdu = new byte[length];
    new Random(length).nextBytes(pdu);
    ByteBuffer.wrap(pdu).putInt(0x07010202).putShort(8, (short) length).put(length - 1, (byte) 0);
    return pdu;
  }

  private static List<String> payloads(List<byte[]> datagrams) {
    return datagrams.stream().map(HexFormat.of()::formatHex).toList();
  }

  private static String text(LogLayout layout) {
    return new String(layout.file(PDUS), StandardCharsets.ISO_8859_1);
  }

  @ParameterizedTest
  @EnumSource
  void givesEachDatagramAtItsTimeFromNoAddress(LogLayout layout) throws IOException {
    List<byte[]> datagrams = List.of(pdu(96), pdu(65_507), pdu(97), pdu(98));
    for (byte[] file : List.of(layout.file(datagrams), gzip(layout.file(datagrams)))) {
      Contents contents = read(open(file).onlyDis());
      assertThat(contents.payloads()).isEqualTo(payloads(datagrams));
      assertThat(contents.times()).containsExactly(0L, SECOND, 2 * SECOND, 3 * SECOND);
      assertThat(contents.datagrams()).extracting(Datagram::source).containsOnly(0L);
      assertThat(contents.warnings())
          .hasSize(layout == LogLayout.KDIS ? 2 : 1)
          .anyMatch(line -> line.contains("no addresses") && line.contains("UTC"));
    }
  }

  @Test
  void aLogIsOfWhicheverPortIsAskedFor() {
    assertThat(read(open(LogLayout.KDIS.file(PDUS)).onlyDis().onlyPort(6993)).datagrams())
        .extracting(Datagram::port)
        .containsExactly(6993, 6993, 6993);
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "DISCO")
  void editorsChangeNothing(LogLayout layout) {
    Stream<UnaryOperator<String>> edits =
        Stream.of(
            text -> text.replace("\n", "\r\n"),
            text -> text.replace("\n", "\r"),
            text -> text.replace("\n", " \t\n\n  "),
            text -> "\u00EF\u00BB\u00BF" + text,
            text -> text.replace(LogLayout.HEADING, ""),
            text -> text.replace(LogLayout.HEADING, "!Begin!Beginning\n") + "# the end",
            text -> text.replace("PLAINTEXT", "BINARY"),
            text -> text.replaceAll("(?m)(,0)$", "$1,,,"),
            String::stripTrailing);
    Contents plain = read(layout.file(PDUS));
    assertThat(edits.map(edit -> read(ascii(edit.apply(text(layout)))))).containsOnly(plain);
  }

  @ParameterizedTest
  @EnumSource
  void aLogThatIsCutOffGivesItsWholeRecordsAndSaysSo(LogLayout layout) {
    byte[] whole = layout.file(PDUS);
    int lastStarts = layout.file(PDUS.subList(0, 2)).length;
    String all = text(layout);
    // A cut inside a comment, or after the last byte, loses nothing of a record.
    int from = layout == LogLayout.DISLOG_COMMAS ? all.indexOf('\n', lastStarts) + 1 : lastStarts;
    int to = layout == LogLayout.DISLOG_BRACKETS ? all.lastIndexOf(']') : whole.length - 4;
    for (int length = from + 1; length <= to; length++) {
      Contents contents = read(Arrays.copyOf(whole, length));
      assertThat(contents.payloads()).as("at %d", length).isEqualTo(payloads(PDUS.subList(0, 2)));
      assertThat(contents.warnings())
          .anyMatch(line -> line.contains("cut off"))
          .noneMatch(line -> line.contains("skipped"));
    }
    Contents afterPowerCut = read(join(whole, new byte[1 << 20]));
    assertThat(afterPowerCut.payloads()).isEqualTo(payloads(PDUS));
    assertThat(afterPowerCut.warnings()).anyMatch(line -> line.contains("cut off"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "DISLOG_BRACKETS | [0,0,0,0,0,0,0,1],[7,1,256]",
        "DISLOG_BRACKETS | [0,0,0,0,0,0,0,1],[7,1,-129]",
        "DISLOG_BRACKETS | [0,0,0,0,0,0,1],[7,1,2,2]",
        "DISLOG_BRACKETS | [0,0,0,0,0,0,0,1],[7,1",
        "DISLOG_COMMAS | 0,0,0,0,0,0,0,1,7.5",
        "DISLOG_COMMAS | 0,0,0,0,0,0,0,1,7,,2",
        "DISLOG_BASE64_APART | AAAAAAAAAAA=,Bw*B",
        "DISLOG_BASE64_APART | AAAAAAAAAAA=,BwEB BwEB",
        "KDIS | 07 01 020",
        "KDIS | 1e3"
      })
  void aDamagedLineIsSkippedAndNamed(LogLayout layout, String line) {
    String start = text(layout).replace("\n", "\r\n");
    Contents contents =
        read(join(ascii(start + line + "\r\n"), layout.record(SECOND * 9, pdu(99))));
    assertThat(contents.times()).containsExactly(0L, SECOND, 2 * SECOND, 9 * SECOND);
    assertThat(contents.warnings())
        .anyMatch(text -> text.endsWith("line " + (start.lines().count() + 1) + ": 1"));
  }

  @Test
  void aLineHasALimit() {
    assertThatThrownBy(() -> read(ascii(text(LogLayout.KDIS) + "07 ".repeat(1 << 20))))
        .hasMessage("test: damaged after packet 3: line 7 is longer than the limit of 512 KiB");
  }

  @Test
  void aDiscoRecordOfNoPossibleLengthIsDamage() {
    assertThatThrownBy(() -> read(join(LogLayout.DISCO.file(PDUS), hex("0000000000000009 0003"))))
        .hasMessage("test: damaged after packet 3: a record claims 3 bytes at 9 ms");
  }

  @ParameterizedTest
  @CsvSource({
    "'124304', '45784 1 3', '0 1 3'",
    "'', '45784 1 3', '0 1 3'",
    "'235958', '86398 1 -86397 -86390', '0 1 3 10'",
    "'235958', '86398 -86397', '0 3'",
    "'000003', '3 5 6', '0 5 6'",
    "'124304', '3 5 6', '0 2 3'"
  })
  void aDislogMayStartWithTheTimeOfDay(String heading, String written, String expected) {
    byte[] file =
        ascii(
            heading.isEmpty()
                ? ""
                : "# Start, ENCODING_PLAINTEXT, [PduRecorder] 20260913_" + heading + ", DIS\n");
    for (String seconds : written.split(" ", -1)) {
      file = join(file, LogLayout.DISLOG_COMMAS.record(Long.parseLong(seconds) * SECOND, pdu(96)));
    }
    assertThat(read(file).times().stream().map(nanos -> String.valueOf(nanos / SECOND)))
        .containsExactly(expected.split(" ", -1));
  }

  @Test
  void joinedDislogsFollowOneAnother() {
    byte[] file = join(LogLayout.DISLOG_BRACKETS.file(PDUS), LogLayout.DISLOG_COMMAS.file(PDUS));
    assertThat(read(file).times())
        .containsExactly(0L, SECOND, 2 * SECOND, 2 * SECOND, 3 * SECOND, 4 * SECOND);
  }

  @Test
  void kdisStampsMayHaveADateAndAFraction() {
    String log = text(LogLayout.KDIS).replaceAll("(?m)^(\\d)$", "170000000$1.$1");
    CaptureReader reader = open(ascii(log));
    assertThat(read(reader).times()).containsExactly(0L, 1_100_000_000L, 2_200_000_000L);
    assertThat(reader.startEpochNanos()).hasValue(1_700_000_000 * SECOND);
    assertThat(reader.warnings()).singleElement().asString().doesNotContain("UTC");
  }

  private static void assertRefused(byte[] file, String name, String cause) {
    assertThatThrownBy(() -> CaptureReader.open(new ByteArrayInputStream(file), name))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(name + ": ")
        .hasMessageContaining(cause);
  }

  @Test
  void aFileWithNoTimesOrInAClosedFormatIsRefusedByName() {
    byte[] raw = join(pdu(96), pdu(97));
    assertRefused(raw, "a", "raw PDUs or a binary opendis7 log, with no times");
    assertRefused(
        join(ascii(LogLayout.HEADING), raw), "a", "binary opendis7 log, which has no times");
    assertRefused(ascii("# Start, ENCODING_XML, 20260913_124304\n\n\n"), "a", "ENCODING_XML");
    assertRefused(ascii(LogLayout.HEADING), "a", "no line near its start holds a time and a PDU");
    assertRefused(ascii(text(LogLayout.KDIS).replaceAll("(?m)^\\d$", "fire")), "a", "no times");
    assertRefused(ascii("<?xml version=\"1.0\"?>"), "a", "XML, not a pcap");
    assertRefused(ascii("[\n {\"pdu\": 1}]"), "a", "JSON, not a pcap");
    assertRefused(join(ascii("a.log"), new byte[252], ascii("ustar")), "a", "tar archive");
    assertRefused(ascii("1,2,3\n4,5,6\n"), "a", "nor a log of opendis7, KDIS or Disco");
    assertRefused(raw, "a.dislog", "binary opendis7 log, which has no times");
    assertRefused(new byte[] {1, 2, 3}, "A.LGR", "MAK Data Logger tape, whose format is closed");
    for (String encoding : List.of("UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM")) {
      assertRefused(text(LogLayout.KDIS).getBytes(Charset.forName(encoding)), "a", "as UTF-8");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "log2.log, vr-forces-engagement-v5, 2",
    "dislocator-test.session, two-entities-v6, 2",
    "GAZ69SingleBlockPlainText.dislog, vehicle-block-v7, 1"
  })
  void aRealLogGivesWhatWasMadeOfItApart(String log, String pcap, int warnings) {
    Contents read = read(CaptureReader.open(Needs.shared("captures/logs/" + log)).onlyDis());
    Contents made = read(CaptureReader.open(Needs.shared("captures/" + pcap + ".pcap")));
    assertThat(read.payloads()).isNotEmpty().isEqualTo(made.payloads());
    assertThat(read.times())
        .zipSatisfy(made.times(), (a, b) -> assertThat(a).isBetween(b - 1000, b + 1000));
    // KDIS has whole seconds, and the real Disco session stops inside a record.
    assertThat(read.warnings()).hasSize(warnings);
  }

  @ParameterizedTest
  @CsvSource({"Entity90DegreesTurnBase64.dislog", "PduListenerSaverLog.dislog"})
  void aRealDislogGivesADatagramForEachLine(String log) throws IOException {
    Path file = Needs.shared("captures/logs/" + log);
    Contents read = read(CaptureReader.open(file).onlyDis());
    assertThat(read.payloads())
        .hasSameSizeAs(Files.readAllLines(file).stream().filter(l -> !l.startsWith("#")).toList())
        .allMatch(payload -> payload.startsWith("07"));
    assertThat(read.warnings()).hasSize(1);
  }
}
