package dev.reckoner.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.capture.PcapWriter;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Made-up captures of what real senders do, through {@code reckoner inspect}. Aircraft fly at 300
 * m/s.
 */
final class AwkwardSendersTest {
  private static final double START_X = -2_707_000;

  @TempDir Path folder;

  private static Path capture(String name) {
    return Needs.ROOT.resolve("appliance/gateway/src/test/resources/cases/" + name + ".pcap");
  }

  private static Map<String, Object> summary(Path capture) throws IOException {
    return InspectCommandTest.inspect(capture, "--json").json().get(0);
  }

  /** The entities at each of the times. */
  private static List<List<Map<String, Object>>> entities(String name, double... timesS)
      throws IOException {
    String[] options =
        Stream.concat(Stream.of("--json"), Arrays.stream(timesS).mapToObj(timeS -> "--at=" + timeS))
            .toArray(String[]::new);
    return InspectCommandTest.inspect(capture(name), options).json().stream()
        .map(picture -> rows(picture, "entities"))
        .toList();
  }

  @SuppressWarnings("unchecked")
  private static List<Map<String, Object>> rows(Map<String, Object> object, String key) {
    return (List<Map<String, Object>>) object.get(key);
  }

  private static double x(Map<String, Object> entity) {
    return ((Number) ((List<?>) entity.get("position")).get(0)).doubleValue();
  }

  @Test
  void anEndedExerciseLeavesNoGhosts() throws IOException {
    var pictures = entities("stop-for-termination", 21.9, 22.1);
    assertThat(pictures.get(0)).hasSize(5).allMatch(entity -> entity.get("held").equals(false));
    assertThat(pictures.get(1)).isEmpty();
  }

  @Test
  void anEntityThatReportsThroughAPauseOutlastsTheLongestHold() throws IOException {
    assertThat(entities("reports-through-a-pause", 3600, 3602, 3915, 3917))
        .extracting(List::size)
        .containsExactly(1, 1, 1, 0);
  }

  @ParameterizedTest
  @CsvSource({"two-clocks-one-sender, 60", "small-clock-step, 120"})
  void aClockThatIsOutByLessThanTheToleranceMisplacesNothing(String name, int untilS)
      throws IOException {
    double[] timesS =
        IntStream.range(1, 2 * untilS).mapToDouble(half -> half / 2.0 + 0.01).toArray();
    var pictures = entities(name, timesS);
    for (int i = 0; i < timesS.length; i++) {
      assertThat(pictures.get(i)).isNotEmpty();
      for (Map<String, Object> entity : pictures.get(i)) {
        assertThat(x(entity))
            .as("at %s s", timesS[i])
            .isCloseTo(START_X + 300 * timesS[i], within(0.1));
      }
    }
  }

  @Test
  void aSenderWithTwoClocksIsFlagged() throws IOException {
    assertThat(rows(summary(capture("two-clocks-one-sender")), "scorecard").get(0))
        .containsEntry("clock", "unusable");
  }

  @ParameterizedTest
  @ValueSource(ints = {3000, 62_040})
  void pdusWithLengthZeroAreTakenOnAnyPort(int port) throws IOException {
    Path moved = folder.resolve("moved.pcap");
    try (CaptureReader in = CaptureReader.open(capture("length-zero"));
        PcapWriter out = new PcapWriter(Files.newOutputStream(moved))) {
      while (in.next()) {
        out.write(
            in.timeNanos(), in.source(), Endpoint.of(1, port), in.data(), in.offset(), in.length());
      }
    }
    Map<String, Object> summary = summary(moved);
    assertThat(summary)
        .containsAllEntriesOf(
            Map.of(
                "pdus_malformed", 0, "pdus_zero_length", 6, "pdus_passed", 4, "pdus_applied", 2));
    assertThat(rows(summary, "scorecard"))
        .allMatch(sender -> sender.get("quirks").equals("length 0"));
    assertThat(InspectCommandTest.inspect(moved).out())
        .contains("Put right for sender 1:1: length 0");
  }

  @Test
  void partsWrittenAsDoublesHaveTheirTrueValues() throws IOException {
    Map<String, Object> turret =
        rows(entities("parts-as-doubles", 2).get(0).get(0), "parts").get(0);
    assertThat(((Number) turret.get("value")).doubleValue()).isCloseTo(0.9, within(1e-6));
    assertThat(rows(summary(capture("parts-as-doubles")), "scorecard").get(0))
        .containsEntry("quirks", "parts as doubles");
  }

  @Test
  void aDetonationOfVersionOneIsPassedOn() throws IOException {
    assertThat(summary(capture("detonation-version-1")))
        .containsAllEntriesOf(
            Map.of("pdus_malformed", 0, "pdus_passed", 1, "pdus_early_version", 1));
  }
}
