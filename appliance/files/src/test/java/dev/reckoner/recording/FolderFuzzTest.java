package dev.reckoner.recording;

import static dev.reckoner.recording.Folders.files;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.LongArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damages a small recording in seeded ways. {@code -Drounds=20000} searches for longer. */
class FolderFuzzTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 150);
  private static final long JUMP_NANOS = 35 * Nanos.SECOND;

  @TempDir Path folder;

  private interface Round {
    void run(SplittableRandom random) throws IOException;
  }

  private void fuzz(Round round) throws IOException {
    for (int seed = 0; seed < ROUNDS; seed++) {
      for (Path file : files(folder, "")) {
        Files.delete(file);
      }
      Folders.copyVersion1To(folder);
      try {
        round.run(new SplittableRandom(seed));
      } catch (RuntimeException | AssertionError e) {
        throw new AssertionError("seed " + seed, e);
      }
    }
  }

  private void damage(String suffix, SplittableRandom random) throws IOException {
    Path file = files(folder, suffix).get(random.nextInt(2));
    byte[] bytes = Files.readAllBytes(file);
    for (int left = random.nextInt(1, 12); left > 0 && bytes.length > 0; left--) {
      int at = random.nextInt(bytes.length);
      int length = random.nextInt(Math.min(300, bytes.length - at) + 1);
      switch (random.nextInt(8)) {
        case 0 -> bytes = Arrays.copyOf(bytes, random.nextInt(2 * bytes.length));
        case 1 -> Arrays.fill(bytes, at, at + length, (byte) -random.nextInt(2));
        case 2 ->
            System.arraycopy(bytes, at, bytes, random.nextInt(bytes.length - length + 1), length);
        default -> bytes[at] ^= (byte) (1 << random.nextInt(8));
      }
    }
    Files.write(file, bytes);
  }

  /** The times of the datagrams that a jump gives. */
  private List<Long> jump() {
    List<Long> times = new ArrayList<>();
    try (CaptureReader reader = CaptureReader.open(folder)) {
      reader.seek(JUMP_NANOS);
      while (reader.next()) {
        times.add(reader.timeNanos());
      }
      assertThat(reader.durationNanos().orElseThrow()).isNotNegative();
      assertThat(reader.bookmarks()).allMatch(mark -> mark.timeNanos() >= 0);
    }
    return times;
  }

  private void assertAWriterCarriesOn() throws IOException {
    Folders.record(folder, 100_000, 100_002);
    assertThat(Folders.numbers(folder)).endsWith(100_000, 100_001);
  }

  @Test
  void aDamagedIndexLosesNothing() throws IOException {
    fuzz(
        random -> {
          damage(".index", random);

          assertThat(jump()).startsWith(0L).filteredOn(nanos -> nanos >= JUMP_NANOS).hasSize(7);
          try (CaptureReader reader = CaptureReader.open(folder)) {
            assertThat(reader.bookmarks()).hasSize(1);
            assertThat(reader.gaps()).hasSize(2);
          }
        });
  }

  @Test
  void aDamagedSegmentIsReadAsFarAsItCanBe() throws IOException {
    fuzz(
        random -> {
          damage(".pcap", random);
          if (random.nextBoolean()) {
            Files.delete(files(folder, ".index").get(random.nextInt(2)));
          }

          try {
            jump();
          } catch (BadInputException e) {
            assertThat(e).hasMessageContaining("upgrade");
            return;
          }
          assertAWriterCarriesOn();
        });
  }

  @Test
  void anIndexOfNonsenseWithTrueChecksumsHarmsNoSegment() throws IOException {
    fuzz(
        random -> {
          Segment segment = Segment.allIn(folder, file -> {}).get(1);
          ByteArrayOutputStream index = new ByteArrayOutputStream();
          index.writeBytes(IndexFile.header(segment));
          for (IndexFile.Entry entry : new IndexFile(segment, null).entries) {
            IntArrayList remarks = new IntArrayList();
            LongArrayList places = new LongArrayList();
            for (int left = random.nextInt(40); left > 0; left--) {
              remarks.addInt(any(random, 24));
              long near = Places.of(random.nextInt(4), random.nextInt(5000));
              places.addLong(random.nextBoolean() ? random.nextLong() : near + any(random, 0));
            }
            ByteBuffer bytes = ByteBuffer.allocate(1024);
            long nanos = random.nextInt(4) == 0 ? random.nextLong() : entry.epochNanos();
            IndexFile.putEntry(bytes, any(random, entry.recordOffset()), nanos, remarks, places);
            index.write(bytes.array(), 0, bytes.position());
          }
          Files.write(segment.indexFile(), index.toByteArray());

          jump();
          assertAWriterCarriesOn();
          assertThat(Folders.numbers(folder)).hasSize(43);
        });
  }

  private static int any(SplittableRandom random, int usual) {
    return switch (random.nextInt(6)) {
      case 0 -> random.nextInt();
      case 1 -> random.nextInt(-2, 5000);
      default -> usual;
    };
  }
}
