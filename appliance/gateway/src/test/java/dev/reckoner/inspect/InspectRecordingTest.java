package dev.reckoner.inspect;

import static dev.reckoner.inspect.InspectCommandTest.inspect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.inspect.InspectCommandTest.Result;
import dev.reckoner.math.Nanos;
import dev.reckoner.recording.RecordingWriter;
import dev.reckoner.recording.WhenFull;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code inspect} on a recording of 400 s, which is large enough to have several checkpoints. */
final class InspectRecordingTest {
  private static final long START_NANOS = 1_700_000_000 * Nanos.SECOND;
  private static final long PORT = Endpoint.of(0x0A00_0001, 4000);

  @TempDir static Path folder;

  @BeforeAll
  static void record() throws IOException {
    byte[] junk = new byte[60_000];
    byte[] silent = State.of(2).marking("SILENT").bytes();
    try (RecordingWriter writer = new RecordingWriter(folder, "box", 1L << 30, WhenFull.STOP)) {
      writer.write(START_NANOS, PORT, PORT, silent, 0, silent.length);
      writer.mark(START_NANOS + Nanos.SECOND / 2, "Fox\u001b two");
      writer.lost(START_NANOS + Nanos.SECOND, 12, "the disk was too slow");
      for (int second = 1; second <= 400; second++) {
        byte[] pdu = State.of(1).stampS(second).at(second * second).speed(10).bytes();
        for (byte[] datagram : List.of(junk, junk, pdu)) {
          writer.write(
              START_NANOS + second * Nanos.SECOND, PORT, PORT, datagram, 0, datagram.length);
        }
      }
    }
  }

  @Test
  void aSummaryListsBookmarksAndGaps() throws IOException {
    assertThat(inspect(folder, "--json").json().get(0))
        .containsEntry("datagrams_not_dis", 0)
        .containsEntry("bookmarks", List.of(Map.of("time_s", 0.5, "text", "Fox\u001b two")))
        .containsEntry(
            "gaps",
            List.of(Map.of("time_s", 1.0, "datagrams_lost", 12, "why", "the disk was too slow")));
    Result text = inspect(folder);
    assertThat(text.out())
        .containsPattern("0.500 +Fox  two\n")
        .containsPattern("1.000 +12 +the disk");
    assertThat(text.err()).contains("12 datagrams were lost at 1.000 s");
  }

  @Test
  void jumpsGiveThePicturesOfAWholeReading() {
    Result jumps = inspect(folder, "--json", "--at=390.5", "--at=150.5", "--at=151", "--at=9000");
    Result whole =
        inspect(
            folder, "--json", "--at=390.5", "--at=150.5", "--at=151", "--at=9000", "--port=4000");

    assertThat(jumps.out()).hasLineCount(4).contains("152105.0").isEqualTo(whole.out());
    // Only a reading from the start passes the loss.
    assertThat(jumps.err()).isEmpty();
    assertThat(whole.err()).contains("lost");
  }

  @Test
  void aLongerTimeoutThanTheIndexAllowsForIsStillHonoured(@TempDir Path other) throws IOException {
    Path config = Files.writeString(other.resolve("box.toml"), "world.heartbeat_s = 200");

    assertThat(inspect(folder, "--at=399", "--config=" + config).out()).contains("SILENT");
  }
}
