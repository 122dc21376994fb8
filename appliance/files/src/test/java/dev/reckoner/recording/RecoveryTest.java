package dev.reckoner.recording;

import static dev.reckoner.recording.Folders.EPOCH_NANOS;
import static dev.reckoner.recording.Folders.RECORD_BYTES;
import static dev.reckoner.recording.Folders.files;
import static dev.reckoner.recording.Folders.numbers;
import static dev.reckoner.recording.Folders.range;
import static dev.reckoner.recording.Folders.record;
import static dev.reckoner.recording.Folders.warnings;
import static dev.reckoner.recording.Folders.write;
import static dev.reckoner.recording.Folders.writer;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Recordings that were cut short, damaged, or made by a clock that stepped. */
class RecoveryTest {
  private static final String LOSS = "12 datagrams were lost at 1.000 s: the disk was too slow";

  @TempDir Path folder;

  private Path last(String suffix) throws IOException {
    List<Path> files = files(folder, suffix);
    return files.get(files.size() - 1);
  }

  private static void resize(Path file, int moreBytes) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(bytes, bytes.length + moreBytes));
  }

  @ParameterizedTest
  @ValueSource(strings = {"torn", "torn header", "zeros", "stale", "no index", "half an index"})
  void allThatWasSavedIsReadAndANewWriterCarriesOn(String harm) throws IOException {
    record(folder, 0, 2000);
    Path segment = last(".pcap");
    long soundBytes = Files.size(segment);
    int saved = harm.startsWith("torn") ? 1999 : 2000;
    switch (harm) {
      case "torn" -> resize(segment, -1);
      case "torn header" -> resize(segment, 20 - RECORD_BYTES);
      case "zeros" -> resize(segment, 70_000);
      case "stale" ->
          Files.write(
              segment,
              Files.readAllBytes(files(folder, ".pcap").get(0)),
              StandardOpenOption.APPEND);
      case "no index" -> Files.delete(last(".index"));
      default -> resize(last(".index"), -30);
    }

    try (CaptureReader reader = CaptureReader.open(folder)) {
      assertThat(reader.durationNanos()).hasValue((saved - 1) * Nanos.MILLISECOND);
      assertThat(numbers(reader)).isEqualTo(range(0, saved));
      assertThat(reader.warnings().toString().contains("cut off"))
          .isEqualTo(!harm.endsWith("index"));
    }

    record(folder, saved, 2100);
    assertThat(numbers(folder)).isEqualTo(range(0, 2100));
    assertThat(segment).hasSize(soundBytes - (2000L - saved) * RECORD_BYTES);
    assertThat(warnings(folder)).hasSize(3).anyMatch(line -> line.endsWith("started again"));
  }

  @Test
  void aFolderCanBeReadWhileItIsWrittenAndItsOldestGoes() throws IOException {
    try (RecordingWriter writer = writer(folder)) {
      write(writer, 0, 2000);
      writer.mark(Folders.nanos(2000), "now");
      writer.sync();
      assertThat(numbers(folder)).isEqualTo(range(0, 2000));

      write(writer, 2000, 9000);
      try (CaptureReader reader = CaptureReader.open(folder)) {
        assertThat(reader.bookmarks()).containsExactly(new Bookmark(2 * Nanos.SECOND, "now"));
        write(writer, 9000, 13_000);
        assertThat(numbers(reader)).isSorted().contains(8999).doesNotContain(1000);
        assertThat(reader.warnings()).anyMatch(line -> line.endsWith("before it could be read"));
      }
    }
  }

  @Test
  void damageCostsOnlyTheRecordsThatItHits() throws IOException {
    record(folder, 0, 2000);
    Path first = files(folder, ".pcap").get(0);
    byte[] bytes = Files.readAllBytes(first);
    int at = bytes.length - 100 * RECORD_BYTES;
    Arrays.fill(bytes, at, at + 5 * RECORD_BYTES, (byte) 0);
    // One bit of a time, which would otherwise put all that follows 34 years on.
    bytes[at + 50 * RECORD_BYTES] ^= (byte) 0x80;
    Files.write(first, bytes);

    assertThat(numbers(folder)).hasSize(1994).isSorted().endsWith(1999);
    assertThat(warnings(folder))
        .containsExactly(first.getFileName() + " is damaged; 1212 bytes were passed over", LOSS);
  }

  @Test
  void aMissingOrRuinedSegmentIsToldOf() throws IOException {
    record(folder, 0, 2000);
    Path ruined = Files.write(files(folder, ".pcap").get(2), new byte[4096]);

    assertThat(numbers(folder)).startsWith(0).endsWith(1999).doesNotContain(1500);
    assertThat(warnings(folder))
        .hasSize(3)
        .anyMatch(line -> line.startsWith(ruined.getFileName() + " cannot be read"))
        .anyMatch(line -> line.startsWith("a segment is missing before 1."));
  }

  @Test
  void aWriterWhoseSegmentIsDeletedSaysSoAndCountsOnlyWhatItSaved() throws IOException {
    try (RecordingWriter writer = writer(folder)) {
      write(writer, 0, 10);
      writer.sync();
      write(writer, 10, 20);
      Files.delete(last(".pcap"));

      assertThatThrownBy(writer::sync).hasMessageContaining("deleted");
      assertThatThrownBy(() -> write(writer, 20, 21)).isInstanceOf(IOException.class);
      assertThat(writer.datagramsSaved()).isEqualTo(10);
    }
    assertThat(files(folder, ".pcap")).isEmpty();
  }

  @Test
  void indexesAreRebuiltUnaskedEvenIfTheyCannotBeSaved() throws IOException {
    record(folder, 0, 2000);
    List<Path> indexes = files(folder, ".index");
    for (Path index : indexes) {
      Files.delete(index);
    }
    // Root may write to a read-only folder, but nobody may replace a folder with a file.
    Files.createDirectory(indexes.get(1));

    Recording recording = requireNonNull(Recording.open(folder, Folders.PLAN));
    try (CaptureReader reader =
        CaptureReader.open(recording.streamFrom(Nanos.ofSeconds(1.2)), "")) {
      assertThat(numbers(reader)).hasSizeLessThan(900).containsAll(range(1200, 2000));
    }
    assertThat(recording.bookmarks()).containsExactly(new Bookmark(Nanos.SECOND, "Fox two"));
    assertThat(files(folder, ".index")).isEqualTo(indexes);
  }

  @Test
  void aBookmarkThatOvertakesDatagramsIsNoStepOfTheClock() throws IOException {
    try (RecordingWriter writer = writer(folder)) {
      write(writer, 0, 10);
      writer.mark(Folders.nanos(500), "early");
      write(writer, 10, 1001);
    }

    try (CaptureReader reader = CaptureReader.open(folder)) {
      assertThat(reader.durationNanos()).hasValue(Nanos.SECOND);
    }
    assertThat(warnings(folder)).isEmpty();
  }

  @Test
  void timeNeverGoesBackAndIsTrueAgainOnceTheClockIs() throws IOException {
    long second = Nanos.SECOND;
    try (RecordingWriter writer = writer(folder)) {
      write(writer, 0, EPOCH_NANOS);
      write(writer, 1, EPOCH_NANOS + second);
      write(writer, 2, EPOCH_NANOS + second - Nanos.MILLISECOND);
      writer.lost(EPOCH_NANOS - 500 * second, 1, "long ago");
      write(writer, 3, EPOCH_NANOS + 2 * second);
    }
    try (RecordingWriter rebooted = writer(folder)) {
      write(rebooted, 4, 30 * second);
      write(rebooted, 5, 35 * second);
      rebooted.mark(36 * second, "in 1970");
      write(rebooted, 6, EPOCH_NANOS + 100 * second);
    }

    List<Long> timesS = new ArrayList<>();
    try (CaptureReader reader = CaptureReader.open(folder)) {
      while (reader.next()) {
        timesS.add(reader.timeNanos() / second);
      }
      assertThat(reader.bookmarks()).containsExactly(new Bookmark(8 * second, "in 1970"));
      assertThat(reader.warnings())
          .filteredOn(line -> line.contains("clock went back"))
          .singleElement()
          .asString()
          .endsWith("from 2.000 s the clock times are ahead of it by 1799999972.000 s");
    }
    assertThat(timesS).containsExactly(0L, 1L, 1L, 2L, 2L, 7L, 100L);
    assertThat(files(folder, ".pcap"))
        .map(file -> file.getFileName().toString())
        .containsExactly(
            "reckoner-00000001-20270115T080000Z.pcap", "reckoner-00000002-20270115T080002Z.pcap");
  }
}
