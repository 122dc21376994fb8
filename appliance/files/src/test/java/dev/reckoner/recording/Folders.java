package dev.reckoner.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.Needs;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes and reads recordings of numbered states, one each millisecond, 202 bytes on the disk. */
final class Folders {
  static final long EPOCH_NANOS = 1_800_000_000 * Nanos.SECOND;
  static final long SENDER = Endpoint.of(0x0A00_0007, 4001);
  static final long GROUP = Endpoint.of(0xEF01_0203, 3000);
  static final int RECORD_BYTES = 202;
  static final long MEGABYTE = 1 << 20;

  static final IndexPlan PLAN = new IndexPlan(1 << 14, 0, 0);

  private Folders() {}

  /** Its segments take 128 KiB, and its index has an entry for each 16 KiB. */
  static RecordingWriter writer(Path folder, String box, long maxBytes, WhenFull whenFull)
      throws IOException {
    return new RecordingWriter(
        folder, box, new Allowance(maxBytes, whenFull, () -> 2 * MEGABYTE), PLAN);
  }

  static RecordingWriter writer(Path folder) throws IOException {
    return writer(folder, "box", 2 * MEGABYTE, WhenFull.DELETE_OLDEST);
  }

  static void write(RecordingWriter writer, int from, int until) throws IOException {
    for (int number = from; number < until; number++) {
      write(writer, number, nanos(number));
    }
  }

  static void write(RecordingWriter writer, int number, long epochNanos) throws IOException {
    byte[] pdu = State.numbered(State.of(1 + number % 10).bytes(), number);
    writer.write(epochNanos, SENDER, GROUP, pdu, 0, pdu.length);
  }

  static long nanos(int number) {
    return EPOCH_NANOS + number * Nanos.MILLISECOND;
  }

  /** Records these states, with a bookmark and a loss halfway. */
  static void record(Path folder, int from, int until) throws IOException {
    try (RecordingWriter writer = writer(folder)) {
      int half = (from + until) / 2;
      write(writer, from, half);
      writer.mark(nanos(half), "Fox two");
      writer.lost(nanos(half), 12, "the disk was too slow");
      write(writer, half, until);
    }
  }

  /** Two segments that version 1 wrote, of a parked entity and one that reports each second. */
  static void copyVersion1To(Path folder) throws IOException {
    for (Path file :
        files(Needs.ROOT.resolve("appliance/files/src/test/resources/recording-v1"), "")) {
      Files.copy(file, folder.resolve(file.getFileName()));
    }
  }

  static List<Integer> numbers(CaptureReader reader) {
    List<Integer> numbers = new ArrayList<>();
    while (reader.next()) {
      numbers.add(Pdu.timestamp(reader.data(), reader.offset()));
    }
    return numbers;
  }

  static List<Integer> numbers(Path path) {
    try (CaptureReader reader = CaptureReader.open(path)) {
      return numbers(reader);
    }
  }

  static List<String> warnings(Path path) {
    try (CaptureReader reader = CaptureReader.open(path)) {
      assertThat(numbers(reader)).isNotEmpty();
      return reader.warnings().stream().map(line -> line.replace(path + ": ", "")).toList();
    }
  }

  static List<Integer> range(int from, int until) {
    return IntStream.range(from, until).boxed().toList();
  }

  static List<Path> files(Path folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
    }
  }

  static long bytesIn(Path folder) throws IOException {
    return files(folder, "").stream().mapToLong(file -> file.toFile().length()).sum();
  }
}
