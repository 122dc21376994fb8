package dev.reckoner.panel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SavedRecordingsTest {
  private static final Instant NOON = Instant.parse("2026-05-04T12:00:00Z");

  @TempDir Path folder;

  @Test
  void keepsTheNewestEvenIfTheClockRunsBackwards() throws IOException {
    Path own = Files.createFile(folder.resolve("recorder-of-the-crash.pcap"));
    List<Path> saved = new ArrayList<>();
    for (int i = 0; i < SavedRecordings.KEPT + 2; i++) {
      saved.add(SavedRecordings.save(folder, NOON.minusSeconds(i), out -> out.write(1)));
    }
    assertThat(saved.get(0)).hasFileName("recorder-000001-20260504T120000Z.pcap");
    assertThat(saved.subList(0, 2)).noneMatch(Files::exists);
    assertThat(saved.subList(2, saved.size())).allMatch(Files::exists);
    assertThat(own).exists();
  }

  @Test
  void clearsAwayWhatAPowerCutLeft() throws IOException {
    List<Path> duringSave = new ArrayList<>();
    Path first =
        SavedRecordings.save(
            folder,
            NOON,
            out -> {
              try (Stream<Path> files = Files.list(folder)) {
                files.forEach(duringSave::add);
              }
            });
    Files.move(first, duringSave.get(0));

    Path second = SavedRecordings.save(folder, NOON, out -> out.write(1));

    assertThat(folder.toFile().listFiles()).containsExactly(second.toFile());
  }

  @Test
  void aFailedSaveLeavesNothing() {
    assertThatThrownBy(
            () ->
                SavedRecordings.save(
                    folder,
                    NOON,
                    out -> {
                      out.write(1);
                      throw new IOException("No space left on device");
                    }))
        .hasMessageContaining("No space");
    assertThat(folder).isEmptyDirectory();
  }
}
