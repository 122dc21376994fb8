package dev.reckoner.sim.check.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.sim.report.Console;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class GigabitTableTest {
  private static final double PAYLOAD_BYTES_PER_SECOND = 1e9 / 8 * 1448 / 1538;
  private static final Percentage ROUGHLY = Percentage.withPercentage(10);
  private static final Path GUIDE = Needs.ROOT.resolve("hardware/README.md");

  @ParameterizedTest
  @CsvSource({"The default mix, ''", "All fighters, --mix=fighter"})
  void theHardwareGuideFollowsTheCompactEncoder(String traffic, String option, @TempDir Path folder)
      throws IOException {
    Path capture = folder.resolve("traffic.pcap");
    Console.run(
            ("traffic " + option).strip() + " --entities 1000 --seconds 30 --json --out", capture)
        .json();
    List<JsonNode> hosts = Console.run("compare --json", capture).jsonLines();
    String row =
        Files.readAllLines(GUIDE).stream()
            .filter(line -> line.startsWith("| " + traffic))
            .findAny()
            .orElseThrow();
    double[] stated =
        Stream.of(row.replace(",", "").split("\\|", -1))
            .skip(2)
            .limit(3)
            .mapToDouble(Double::parseDouble)
            .toArray();
    assertThat(hosts.get(0).get("cable_packets_per_second").asDouble())
        .isCloseTo(stated[0], ROUGHLY);
    assertThat(hosts.get(1).get("cable_packets_per_second").asDouble())
        .isCloseTo(stated[1], ROUGHLY);
    assertThat(hosts.get(1).get("kilobytes_per_second").asDouble()).isCloseTo(stated[2], ROUGHLY);
  }

  @ParameterizedTest
  @ValueSource(ints = {30, 60, 120})
  void theHardwareGuideFollowsTheSizeOfWholePoses(int rateHz) {
    double room = PAYLOAD_BYTES_PER_SECOND / rateHz - FrameFormat.HEADER_BYTES;
    assertThat(GUIDE)
        .content(StandardCharsets.UTF_8)
        .contains(
            String.format(
                Locale.ROOT,
                "| %d | %,d | %,d |",
                rateHz,
                (int) (room / FrameFormat.POSE_BYTES) / 100 * 100,
                (int) (room / (FrameFormat.POSE_BYTES + FrameFormat.PART_BYTES)) / 100 * 100));
  }
}
