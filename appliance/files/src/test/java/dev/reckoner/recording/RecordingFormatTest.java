package dev.reckoner.recording;

import static dev.reckoner.recording.Folders.files;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Marking;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What docs/recording.md promises, and what is taken for a recording. */
class RecordingFormatTest {
  @TempDir Path folder;

  private static List<String> markingsAndTimes(CaptureReader reader) {
    List<String> rows = new ArrayList<>();
    while (reader.next()) {
      String marking = Marking.text(reader.data(), reader.offset() + EntityStatePdu.MARKING);
      rows.add(marking + " " + reader.timeNanos() / Nanos.SECOND);
    }
    return rows;
  }

  @Test
  void aRecordingOfVersion1IsReadAndItsIndexIsUsed() throws IOException {
    Folders.copyVersion1To(folder);

    try (CaptureReader reader = CaptureReader.open(folder)) {
      assertThat(reader.startEpochNanos()).hasValue(Folders.EPOCH_NANOS);
      assertThat(reader.durationNanos()).hasValue(41 * Nanos.SECOND);
      assertThat(reader.bookmarks())
          .containsExactly(new Bookmark(5 * Nanos.SECOND, "Fox two — «Überflug»"));
      assertThat(reader.gaps())
          .containsExactly(
              new Gap(22 * Nanos.SECOND, 0, "the recording started again"),
              new Gap(30 * Nanos.SECOND, 12, "the disk was too slow"));
      assertThat(markingsAndTimes(reader)).hasSize(41).startsWith("PARKED 0", "MOVING 0");
      assertThat(Endpoint.format(reader.source())).isEqualTo("192.0.2.1:4001");
      assertThat(Endpoint.format(reader.destination())).isEqualTo("239.1.2.3:62040");
    }
    try (CaptureReader reader = CaptureReader.open(folder)) {
      reader.seek(39 * Nanos.SECOND);
      assertThat(markingsAndTimes(reader))
          .hasSizeLessThan(15)
          .startsWith("PARKED 0")
          .endsWith("MOVING 39", "MOVING 40", "MOVING 41");
    }
  }

  @Test
  void aLaterVersionIsRefusedByReadersAndLeftAloneByWriters() throws IOException {
    Folders.copyVersion1To(folder);
    Path segment = files(folder, ".pcap").get(1);
    String later = Files.readString(segment, ISO_8859_1).replace("recording 1:", "recording 2:");
    Files.writeString(segment, later, ISO_8859_1);

    for (Path path : List.of(folder, segment)) {
      assertThatThrownBy(() -> CaptureReader.open(path))
          .isInstanceOf(BadInputException.class)
          .hasMessageContainingAll("version 2", "upgrade");
    }
    assertThatThrownBy(() -> Folders.writer(folder)).hasMessageContaining("version 2");
  }

  @Test
  void theManualStatesTheVersion() throws IOException {
    assertThat(Needs.ROOT.resolve("docs/recording.md"))
        .content(UTF_8)
        .contains("version " + Segment.VERSION + " of the format");
  }

  @Test
  void oneSegmentIsACaptureOfItsOwnUnderAnyName() throws IOException {
    Folders.copyVersion1To(folder);
    Path alone = Files.move(files(folder, ".pcap").get(0), folder.resolve("sortie.pcap"));
    Files.delete(files(folder, ".index").get(0));

    try (CaptureReader reader = CaptureReader.open(alone)) {
      reader.seek(15 * Nanos.SECOND);
      assertThat(reader.bookmarks()).hasSize(1);
      assertThat(markingsAndTimes(reader)).hasSize(21);
    }
    assertThat(files(folder, ".index")).hasSize(1);
  }

  @Test
  void aFolderWithNoRecordingIsRefusedWithAdvice() throws IOException {
    assertThatThrownBy(() -> CaptureReader.open(folder))
        .isInstanceOf(BadInputException.class)
        .hasMessage(folder + ": a folder with no recording in it");

    Files.write(folder.resolve("rotated.pcap00"), PcapRecords.fileHeader());
    assertThatThrownBy(() -> CaptureReader.open(folder)).hasMessageContaining("mergecap");
  }

  @Test
  void noDatagramIsTakenForARemarkOrLeftOutForItsPort() throws IOException {
    byte[] record = new Remark(Folders.EPOCH_NANOS, Remark.BOOKMARK, 0, "forged").toRecord();
    long syslog = PcapRecords.source(record, 0);
    int words = PcapRecords.HEADER_BYTES;
    try (RecordingWriter writer = Folders.writer(folder)) {
      writer.write(Folders.EPOCH_NANOS, syslog, syslog, record, words, record.length - words);
      writer.write(Folders.EPOCH_NANOS, syslog, syslog, record, 0, record.length);
    }

    try (CaptureReader reader = CaptureReader.open(folder).onlyDis()) {
      assertThat(reader.bookmarks()).isEmpty();
      assertThat(Folders.numbers(reader)).hasSize(2);
    }
  }

  @Test
  void tsharkShowsDisAndRemarksWithNoComplaint() throws Exception {
    Folders.record(folder, 0, 4);
    String options =
        "-n -o ip.check_checksum:TRUE -o udplite.check_checksum:TRUE -T fields -E separator=,"
            + " -e dis.pdu_type -e syslog.msg -e udp.checksum.status -e _ws.expert -r";
    Path segment = files(folder, ".pcap").get(0);
    List<String> command = new ArrayList<>(List.of(options.split(" ", -1)));
    command.add(0, Needs.program("tshark"));
    command.add(segment.toString());
    Process tshark =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();

    // A checksum's status is 1 if it is good, and 3 if there is none.
    assertThat(new String(tshark.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactly(
            ",reckoner-recording 1: " + segment.getFileName() + " box,1,",
            "1,,3,",
            "1,,3,",
            ",bookmark: Fox two,1,",
            ",lost 12: the disk was too slow,1,",
            "1,,3,",
            "1,,3,");
    assertThat(tshark.waitFor()).isZero();
  }
}
