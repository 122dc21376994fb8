package dev.reckoner.recording;

import static dev.reckoner.recording.Folders.MEGABYTE;
import static dev.reckoner.recording.Folders.bytesIn;
import static dev.reckoner.recording.Folders.files;
import static dev.reckoner.recording.Folders.numbers;
import static dev.reckoner.recording.Folders.range;
import static dev.reckoner.recording.Folders.write;
import static dev.reckoner.recording.Folders.writer;
import static dev.reckoner.recording.WhenFull.DELETE_OLDEST;
import static dev.reckoner.recording.WhenFull.STOP;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.dis.Pdu;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cap on space, and whose files may go. */
class SpaceTest {
  @TempDir Path folder;
  @TempDir Path elsewhere;

  @Test
  void theOldestGoesAndTheCapIsNeverPassed() throws IOException {
    for (int run = 0; run < 2; run++) {
      try (RecordingWriter writer = writer(folder, "box", MEGABYTE, DELETE_OLDEST)) {
        for (int from = run * 8000; from < (run + 1) * 8000; from += 200) {
          write(writer, from, from + 200);
          writer.sync();
          assertThat(bytesIn(folder)).isEqualTo(writer.usedBytes()).isLessThanOrEqualTo(MEGABYTE);
        }
      }
    }

    List<Integer> kept = numbers(folder);
    assertThat(kept).isEqualTo(range(kept.get(0), 16_000));
    assertThat(bytesIn(folder)).isGreaterThan(MEGABYTE * 3 / 4);
    assertThat(files(folder, ".index")).hasSameSizeAs(files(folder, ".pcap"));
  }

  @Test
  void theLongestDatagramsAndRemarksStayWithinTheLeastCap() throws IOException {
    byte[] longest = new byte[Pdu.MAX_DATAGRAM_BYTES];
    long cap = RecordingWriter.MIN_CAP_BYTES;
    try (RecordingWriter writer = writer(folder, "𝄞".repeat(5000), cap, DELETE_OLDEST)) {
      for (int i = 0; i < 200; i++) {
        writer.write(Folders.nanos(i), 1, 2, longest, 0, i % 9 == 0 ? longest.length : 0);
        writer.mark(Folders.nanos(i), "𝄞".repeat(5000));
        writer.sync();
        assertThat(bytesIn(folder)).isLessThanOrEqualTo(cap);
      }
    }

    assertThat(Folders.warnings(folder)).isEmpty();
  }

  @Test
  void aRecordingThatShouldStopKeepsItsStartAndSaysWhyItEnds() throws IOException {
    int saved;
    try (RecordingWriter writer = writer(folder, "box", MEGABYTE, STOP)) {
      assertThatThrownBy(() -> write(writer, 0, 8000)).isInstanceOf(RecordingFullException.class);
      saved = (int) writer.datagramsSaved();
    }

    assertThat(numbers(folder)).isEqualTo(range(0, saved));
    assertThat(bytesIn(folder)).isBetween(MEGABYTE * 7 / 8, MEGABYTE);
    assertThat(Folders.warnings(folder)).singleElement().asString().endsWith("reached its cap");
    assertThatThrownBy(() -> writer(folder, "box", MEGABYTE, STOP))
        .isInstanceOf(RecordingFullException.class);

    for (Path segment : files(folder, ".pcap").subList(0, 2)) {
      Files.delete(segment);
    }
    Folders.record(folder, 9000, 9010);
    assertThat(numbers(folder)).endsWith(9009);
  }

  @Test
  void aFullDiskTakesTheOldestButNeverTheNewestAndOnlyIfAllowed() throws IOException {
    Folders.record(folder, 0, 3000);
    List<Path> before = files(folder, ".pcap");

    assertThat(onAFullDisk(STOP).relieveDisk(MEGABYTE)).isFalse();
    assertThat(files(folder, ".pcap")).isEqualTo(before);

    assertThat(onAFullDisk(DELETE_OLDEST).reserve()).isEqualTo(Allowance.MIN_SEGMENT_BYTES);
    assertThat(files(folder, ".pcap")).isEqualTo(before.subList(2, before.size()));

    assertThat(onAFullDisk(DELETE_OLDEST).relieveDisk(MEGABYTE)).isTrue();
    assertThat(files(folder, ".pcap")).containsExactly(before.get(before.size() - 1));
  }

  private Allowance onAFullDisk(WhenFull choice) throws IOException {
    Allowance allowance = new Allowance(100 * MEGABYTE, choice, () -> 0);
    Segment.allIn(folder, file -> {}).forEach(allowance::add);
    return allowance;
  }

  @Test
  void nothingThatTheBoxDidNotWriteIsTouched() throws IOException {
    try (RecordingWriter other = writer(folder, "another box", MEGABYTE, DELETE_OLDEST)) {
      write(other, 0, 1000);
    }
    Folders.record(elsewhere, 1000, 3000);
    List<Path> ours = files(elsewhere, ".pcap");
    // A link to this box's segment, a copy under another name, and the next two names.
    Files.createSymbolicLink(folder.resolve(ours.get(2).getFileName()), ours.get(2));
    Files.copy(ours.get(0), folder.resolve("reckoner-00000000-20270115T080001Z.pcap"));
    Files.writeString(folder.resolve("reckoner-00000004-20270115T080005Z.pcap"), "mine");
    Path target = Files.writeString(elsewhere.resolve("notes"), "mine too");
    Files.createSymbolicLink(folder.resolve("reckoner-00000005-20270115T080005Z.index"), target);
    List<Path> foreign = files(folder, "");
    List<String> contents = contents(foreign);

    try (RecordingWriter writer = writer(folder, "box", MEGABYTE / 4, DELETE_OLDEST)) {
      write(writer, 5000, 10_000);
    }

    assertThat(contents(foreign)).isEqualTo(contents);
    assertThat(numbers(folder)).startsWith(0).endsWith(9999).doesNotContain(5000);
  }

  private static List<String> contents(List<Path> files) throws IOException {
    List<String> contents = new ArrayList<>();
    for (Path file : files) {
      contents.add(Files.readString(file, ISO_8859_1));
    }
    return contents;
  }

  @Test
  void aFileThatTakesASegmentsPlaceWhileTheBoxRunsStays() throws IOException {
    try (RecordingWriter writer = writer(folder, "box", MEGABYTE / 2, DELETE_OLDEST)) {
      write(writer, 0, 1000);
      Path segment = Files.writeString(files(folder, ".pcap").get(0), "edited");
      Path index = Files.writeString(files(folder, ".index").get(0), "edited");
      write(writer, 1000, 8000);

      assertThat(contents(List.of(segment, index))).containsExactly("edited", "edited");
    }
  }

  @Test
  void aSecondWriterIsRefusedUntilTheFirstHasGone() throws IOException {
    try (RecordingWriter first = writer(folder)) {
      write(first, 0, 10);
      assertThatThrownBy(() -> writer(folder)).hasMessageContaining("being recorded into");
      write(first, 10, 20);
    }
    Folders.record(folder, 20, 30);

    assertThat(numbers(folder)).isEqualTo(range(0, 30));
  }
}
