package dev.reckoner.sim.predict.plan;

import static dev.reckoner.sim.predict.plan.Plans.figure;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.report.Console;
import dev.reckoner.sim.report.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanCommandTest {
  private static final String SMALL =
      "seconds = 10\n[[site]]\nname = 'lab'\n[[entities]]\nname = 'jets'\ncount = 20\n";

  @TempDir Path folder;

  private Path save(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private Path recordedCircle() throws IOException {
    StringBuilder track = new StringBuilder("time,east,north,up\n");
    for (int i = 0; i <= 6000; i++) {
      track.append(
          i / 10.0 + "," + 1000 * Math.cos(i / 50.0) + "," + 1000 * Math.sin(i / 50.0) + ",0\n");
    }
    save("circle.csv", track.toString());
    return save(
        "plan.toml", SMALL + "model = 'recorded'\ntrack = 'circle.csv'\nalgorithm = 'FPW'\n");
  }

  @Test
  void aRecordedEntitySendsWhatTheStudyOfItsPathPredicts() throws IOException {
    JsonNode result = Console.run("plan --json --per-entity", recordedCircle()).json();
    // The study of this circle gives a PDU every fifth frame, and the error grows as 20 t².
    assertThat(figure(result, "send_per_second")).isCloseTo(4, withinPercentage(2));
    assertThat(figure(result, "saved_percent")).isCloseTo(80, within(0.5));
    assertThat(figure(result, "mean_error_m")).isCloseTo(1.25 / 3, withinPercentage(5));
    assertThat(figure(result, "max_error_m")).isCloseTo(1.25, withinPercentage(5));
    assertThat(figure(result, "max_x_error_m")).isZero();
    assertThat(figure(result, "max_error_deg")).isCloseTo(2.865, withinPercentage(3));
    assertThat(result.get("per_entity")).hasSize(20);
    assertThat(
            result.get("per_entity").findValues("pdus_sent").stream()
                .mapToInt(JsonNode::asInt)
                .sum())
        .isEqualTo(result.get("pdus_sent").asInt());
    assertThat(result.get("interim").findValuesAsText("seconds"))
        .containsExactly("2.0", "4.0", "6.0", "8.0", "10.0");
  }

  @Test
  void theOutputRunsAgainFromAnywhereWithTheSameResults() throws IOException {
    Path scenario = recordedCircle();
    String options = "plan --sweep site.lab.network=ethernet,switch,fddi";
    String first = Console.run(options, scenario).out();
    assertThat(first).contains("# RESULTS");
    assertThat(Console.run("plan", save("elsewhere/again.toml", first)).out()).isEqualTo(first);
    List<JsonNode> json = Console.run(options + " --json", scenario).jsonLines();
    assertThat(Plans.run(save("elsewhere/json.toml", json.get(0).get("scenario").asText())))
        .isEqualTo(json);
  }

  @Test
  void anotherSeedGivesAnotherRun() throws IOException {
    assertThat(Plans.figures(Plans.run(save("plan.toml", SMALL), "seed=1,2"), "mean_error_m"))
        .doesNotHaveDuplicates();
  }

  @Test
  void pdusCrossAChainOfSitesOnceEachAndLossesCountForEverySiteBeyond() throws IOException {
    Path scenario =
        save(
            "plan.toml",
            """
            site = [{name = "a"}, {name = "b"}, {name = "c"}]
            link = [{from = "a", to = "b", delay_ms = 20, loss_percent = 30}, {from = "c", to = "b", distance_km = 4000}]
            entities = [{site = "a", count = 50}]
            host = [{site = "c", max_packets_per_second = 10000}]
            """);
    JsonNode result = Plans.run(scenario).get(0);
    assertThat(figure(result, "max_network_delay_ms")).isCloseTo(40, within(0.1));
    assertThat(figure(result, "lost_percent")).isCloseTo(2 * 30 / 3.0, within(1.5));
    assertThat(figure(result, "late_percent")).isCloseTo((30 + 100) / 3.0, within(1.5));
    assertThat(figure(result, "host_packets_per_second"))
        .isCloseTo(0.7 * figure(result, "pdus_per_second"), withinPercentage(3));
  }

  @Test
  void aSimulatorDoesNotReceiveItsOwnEntities() throws IOException {
    JsonNode result = Plans.run(save("plan.toml", SMALL + "per_simulator = 10\n")).get(0);
    assertThat(figure(result, "receive_per_second"))
        .isCloseTo(figure(result, "pdus_per_second") / 2, within(0.2));
  }

  @Test
  void aSearchSaysWhenNoValueOrEveryValueMeetsTheLimit() throws IOException {
    String search = SMALL + "[search]\nfrom = 4\nto = 12\nlimits.mean_error_m = ";
    assertThat(Console.run("plan", save("none.toml", search + "0")).out())
        .contains("The number of jets cannot be even 4 with the mean error at most 0 m.");
    assertThat(Console.run("plan", save("all.toml", search + "9")).out())
        .contains("The number of jets can be 12, the end of the search");
  }

  @Test
  void givesCsvAndAReport() throws IOException {
    Path page = folder.resolve("plan.html");
    Console run =
        Console.run(
            "plan --csv --sweep entities.jets.count=5,10 --html", page, save("plan.toml", SMALL));
    assertThat(run.out().lines().map(line -> line.replaceFirst("^([^,]*,[^,]*).*", "$1")))
        .containsExactly("entities.jets.count,entities", "5,5", "10,10");
    assertThat(Files.readString(page))
        .contains("Use of the busiest network", "Position error", "[[sweep]]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "colour = 1 | plan.toml:7: entities.colour: unknown key",
        "frame_rate_hz = 0 | plan.toml:7: entities.frame_rate_hz: must be from",
        "site = 'shed' | plan.toml:7: entities.site: \"shed\": no such site",
        "model = 'two_state' | plan.toml:4: entities.low_rate_hz: missing",
        "model = 'recorded'/track = 'gone.csv' | gone.csv: no such file",
        "[[entities]]/name = 'jets'/count = 1 | plan.toml:8: entities.name: another",
        "[[entities]]/count = 100000 | between 1 and 100000",
        "[[site]]/name = 'shed' | no [[link]] leads from lab to shed",
        "[[sweep]]/key = 'entities.jet.count'/values = [1] | plan.toml:8: sweep.key: cannot vary entities.jet.count",
        "[[sweep]]/key = 'seconds'/values = [1, -1] | plan.toml:9: sweep.values: seconds: must be from 0.1",
        "[[host]]/max_packets_per_second = 9/feed = 'frames' | plan.toml:9: host.feed: frames come from a box",
        "[search.limits]/errror_m = 1 | plan.toml:8: search.limits.errror_m: unknown key",
        "[search.limits]/host_mean_error_m = 1 | not measured in this scenario"
      })
  void aBadScenarioGetsItsFileLineAndCause(String lines, String message) throws IOException {
    assertThat(Console.run("plan", save("plan.toml", SMALL + lines.replace('/', '\n'))).refusal())
        .contains(message);
  }

  @Test
  void theProgressBarAppearsOnlyOnALongRun() {
    StringWriter terminal = new StringWriter();
    AtomicLong clock = new AtomicLong();
    try (Progress progress = new Progress("plan", new PrintWriter(terminal), clock::get)) {
      progress.update(0.1);
      assertThat(terminal.toString()).isEmpty();
      clock.set(3 * Nanos.SECOND);
      progress.update(0.5);
    }
    assertThat(terminal.toString()).contains("50%", "/ 0:00:03");
  }
}
