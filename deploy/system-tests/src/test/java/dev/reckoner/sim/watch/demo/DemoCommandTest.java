package dev.reckoner.sim.watch.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.sim.ReckonerSim;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.sim.report.Console;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DemoCommandTest {
  @Test
  void goesThroughItsPhasesAndStopsByItself() {
    Console demo = Console.run("demo --seconds 6 --entities 100 --json");
    List<JsonNode> seconds = demo.jsonLines();

    assertThat(seconds)
        .extracting(second -> second.get("phase").asText())
        .containsExactly("calm", "calm", "storm", "storm", "faulty", "faulty");
    assertThat(seconds.get(1).get("entities").asInt()).isBetween(50, 120);
    assertThat(seconds.get(2).get("entities").asInt()).isGreaterThan(120);
    assertThat(total(seconds, "cable_packets_per_second"))
        .as("some of the storm's frames take several packets")
        .isGreaterThan(total(seconds, "wakeups_per_second"));
    assertThat(total(seconds, "dis_wakeups_per_second"))
        .isBetween(1L, total(seconds, "dis_cable_packets_per_second") + 1);
    assertThat(total(seconds, "dis_voice_packets_per_second"))
        .as("one net of the four")
        .isBetween(1L, 6 * 50L);
    assertThat(seconds).anyMatch(second -> second.get("dis_voice_delay_max_ms").asDouble() > 0);
    // Against the wrong truth it would be kilometres, and against none it would be 0.
    assertThat(seconds.get(5).get("mean_error_m").asDouble()).isStrictlyBetween(0.0, 100.0);
    assertThat(demo.err())
        .contains("Fleet page: http://127.0.0.1:", "Worst sender: 3:", "voice packets on 251 MHz");
  }

  private static long total(List<JsonNode> seconds, String key) {
    return seconds.stream().mapToLong(second -> second.get(key).asLong()).sum();
  }

  @Test
  void servesItsPageAndLeavesNothingBehindWhenStopped(@TempDir Path folder) throws Exception {
    Path temporary = Files.createDirectory(folder.resolve("temporary"));
    Path output = folder.resolve("output");
    Process demo =
        Jvm.command(
                List.of("-Djava.io.tmpdir=" + temporary),
                ReckonerSim.class,
                "demo",
                "--entities",
                "50")
            .directory(temporary.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    List<ProcessHandle> children;
    try {
      await()
          .atMost(Duration.ofSeconds(60))
          .until(() -> Files.readString(output).contains("  1 s "));
      children = demo.children().toList();
      String page =
          Pattern.compile("http://\\S+")
              .matcher(Files.readString(output))
              .results()
              .findFirst()
              .orElseThrow()
              .group();
      await()
          .atMost(Duration.ofSeconds(30))
          .until(
              () ->
                  IOUtils.toString(URI.create(page + "metrics"), StandardCharsets.UTF_8)
                      .contains("reckoner_up{box=\"demo\"} 1"));
    } finally {
      demo.destroy();
      demo.waitFor();
    }
    assertThat(children).hasSize(1).noneMatch(ProcessHandle::isAlive);
    assertThat(temporary).isEmptyDirectory();
    assertThat(Files.readString(output))
        .contains("PDUs arrived")
        .doesNotContain("Exception", "\u001b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--seconds 0", "--entities 0", "--entities 20001"})
  void refusesWhatIsOutOfRange(String option) {
    assertThat(Console.run("demo " + option).refusal()).contains("must be from 1 to");
  }
}
