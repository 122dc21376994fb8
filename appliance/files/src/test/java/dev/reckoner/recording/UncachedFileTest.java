package dev.reckoner.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class UncachedFileTest {
  @TempDir Path folder;

  @Test
  void theFileEndsWhereAnAppendDid() throws IOException {
    Path path = folder.resolve("file");
    try (UncachedFile file = new UncachedFile(path, UncachedFile.newStage())) {
      for (int i = 0; i < 30; i++) {
        file.append(ByteBuffer.allocate(70_001));
        assertThat(Files.size(path) % 70_001).isZero();
      }
    }
    assertThat(path).isNotEmptyFile();
  }

  @Test
  void afterEachFlushTheFileHoldsExactlyWhatWasAppended() throws IOException {
    Random random = new Random(15);
    ByteBuffer stage = UncachedFile.newStage();
    for (int round = 0; round < 3; round++) {
      Path path = folder.resolve("file" + round);
      ByteArrayOutputStream expected = new ByteArrayOutputStream();
      try (UncachedFile file = new UncachedFile(path, stage)) {
        for (int step = 0; step < 60; step++) {
          byte[] bytes =
              new byte
                  [random.nextBoolean()
                      ? random.nextInt(1 << random.nextInt(21))
                      : 4096 * random.nextInt(20)];
          random.nextBytes(bytes);
          expected.write(bytes);
          file.append(ByteBuffer.wrap(bytes));
          assertThat(file.length()).isEqualTo(expected.size());
          if (random.nextInt(3) == 0) {
            file.flush();
            assertThat(Arrays.mismatch(Files.readAllBytes(path), expected.toByteArray()))
                .isEqualTo(-1);
          }
        }
      }
    }
  }
}
