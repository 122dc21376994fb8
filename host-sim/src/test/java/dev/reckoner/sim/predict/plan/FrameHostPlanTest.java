package dev.reckoner.sim.predict.plan;

import static dev.reckoner.sim.predict.plan.Plans.figure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.sim.report.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One plan with a host of each kind, held to {@code compare} on the plan's own capture. */
final class FrameHostPlanTest {
  private static final String SCENARIO =
      """
      seconds = 20
      warm_up_s = 0
      site = [{network = "switch"}]
      entities = [{count = 600, platform = "fighter"}]
      host = [
        {name = "bare", max_packets_per_second = 1000000},
        {name = "quick", max_packets_per_second = 1000000, reckoner = true, feed = "frames"},
        {name = "slow", max_packets_per_second = 50, reckoner = true, feed = "frames"},
      ]
      """;

  private static Path capture;
  private static JsonNode bare;
  private static JsonNode quick;
  private static JsonNode slow;

  @BeforeAll
  static void plan(@TempDir Path folder) throws IOException {
    capture = folder.resolve("plan.pcap");
    Path scenario = Files.writeString(folder.resolve("plan.toml"), SCENARIO);
    JsonNode hosts =
        Console.run("plan --json --no-progress --capture", capture, scenario).json().get("hosts");
    bare = hosts.get(0);
    quick = hosts.get(1);
    slow = hosts.get(2);
  }

  @Test
  void packetsAndWakeUpsAreThoseThatCompareFinds() {
    List<JsonNode> compared = Console.run("compare --json", capture).jsonLines();
    assertThat(figure(bare, "wakeups_per_second"))
        .isLessThan(figure(bare, "packets_per_second"))
        .isCloseTo(figure(compared.get(0), "wakeups_per_second"), withinPercentage(2));
    assertThat(figure(quick, "wakeups_per_second")).isCloseTo(60, within(0.1));
    assertThat(figure(quick, "packets_per_second"))
        .isStrictlyBetween(2 * 60.0, figure(bare, "packets_per_second") / 2)
        .isCloseTo(figure(compared.get(1), "cable_packets_per_second"), withinPercentage(2));
  }

  @Test
  void aQuickFrameHostIsAsAccurateAsOneOnTheLan() {
    assertThat(figure(quick, "mean_error_m"))
        .isCloseTo(figure(bare, "mean_error_m"), withinPercentage(15));
    assertThat(figure(quick, "unseen_percent")).isLessThan(0.5);
  }

  @Test
  void aSlowFrameHostSkipsFramesAndDropsNothing() {
    assertThat(figure(slow, "packets_per_second")).isBetween(45.0, 56.0);
    assertThat(figure(slow, "wakeups_per_second")).isLessThan(10);
    assertThat(figure(slow, "dropped_percent")).isZero();
    assertThat(figure(slow, "mean_error_m")).isGreaterThan(5 * figure(quick, "mean_error_m"));
  }
}
