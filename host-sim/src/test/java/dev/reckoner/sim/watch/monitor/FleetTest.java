package dev.reckoner.sim.watch.monitor;

import static dev.reckoner.sim.watch.monitor.FedFleet.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.math.Nanos;
import dev.reckoner.sim.report.Json;
import dev.reckoner.telemetry.Topic;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FleetTest {
  private final FedFleet fed = new FedFleet(HistoryStore.inMemory(), 0);
  private final Fleet fleet = fed.fleet;

  @AfterEach
  void close() {
    fleet.close();
  }

  private List<String> health(double timeS) {
    return fleet.views(at(timeS)).stream()
        .map(view -> view.name() + " " + view.health().key())
        .toList();
  }

  @Test
  void healthFollowsStatusTelemetryAndSilence() {
    fed.publish(Topic.STATUS, "a", "online", 0);
    assertThat(health(1)).containsExactly("a waiting");
    fed.telemetry("a", "'alarms':''", 1);
    assertThat(health(6)).containsExactly("a ok");
    assertThat(health(6.1)).containsExactly("a stale");
    fed.telemetry("a", "'alarms':'silent_lan'", 7);
    assertThat(health(7)).containsExactly("a warning");
    fed.telemetry("a", "'alarms':'silent_lan,from_a_later_version'", 8);
    assertThat(health(8)).containsExactly("a fault");
    fed.publish(Topic.STATUS, "a", "offline", 8);
    assertThat(health(60)).containsExactly("a offline");
    fed.publish(Topic.STATUS, "a", "", 61);
    assertThat(health(61)).isEmpty();
  }

  @Test
  void theMostUrgentLiveBoxIsShownUnlessAnotherIsWanted() {
    fed.telemetry("a", "'alarms':''", 0);
    fed.telemetry("b", "'alarms':'lost_host'", 0);
    fed.publish(Topic.STATUS, "c", "offline", 0);
    assertThat(health(0)).containsExactly("c offline", "b warning", "a ok");
    assertThat(Overview.of(fleet, "", null, false, "", at(0)).shown().name()).isEqualTo("b");
    assertThat(Overview.of(fleet, "", null, false, "c", at(0)).shown().name()).isEqualTo("c");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "null", "[1]", "{", "{}", "{\"schema\":2}", "\u0000"})
  void aMessageThatIsNotABoxsIsCountedAndChangesNothing(String payload) {
    fed.publish(Topic.TELEMETRY, "a", payload, 0);
    fed.publish(Topic.EVENTS, "a", payload, 0);
    assertThat(fleet.tally()).isEqualTo(new Fleet.Tally(0, 2, 0));
    assertThat(health(0)).isEmpty();
  }

  @Test
  void keepsOnlyKnownFiguresOfTheRightKind() {
    fed.telemetry(
        "a",
        "'entities':'many','frames':-1,'senders':1e999,'name':{},'new':1,'host.':1,'host.entities':1,"
            + "'host.a.b.packets':3,'sender.10.id':'1:10','sender.2.id':'1:2'",
        0);
    assertThat(fleet.views(at(0)).get(0).reading())
        .isEqualTo(
            new Reading(
                Map.of("schema", 1),
                Map.of("a.b", Map.of("packets", 3)),
                List.of(Map.of("id", "1:2"), Map.of("id", "1:10"))));
  }

  @Test
  void totalsAreChartedAsRatesAcrossGapsAndRestarts() {
    fed.telemetry("a", "'uptime_s':100,'kernel_drops':500", 0);
    fed.telemetry("a", "'uptime_s':101,'kernel_drops':507", 1);
    fed.telemetry("a", "'uptime_s':111,'kernel_drops':537", 11);
    fed.telemetry("a", "'uptime_s':1,'kernel_drops':0", 20);
    assertThat(fleet.charts("a", 600, at(20)).columns().get("kernel_drops"))
        .containsExactly(0.0, 7.0, 3.0, 0.0);
  }

  @Test
  void everyTableKeepsToItsCap() {
    for (int i = 0; i <= Fleet.MAX_BOXES; i++) {
      fed.publish(Topic.STATUS, "box" + i, "online", 0);
      fed.telemetry("box0", "'uptime_s':" + i, i);
      String event = "{\"schema\":1,\"alarm\":\"heat\",\"state\":\"cleared\",\"time\":" + i + "}";
      fed.publish(Topic.EVENTS, "box0", event, i);
      fed.publish(Topic.EVENTS, "box0", event, i);
    }
    assertThat(health(0)).hasSize(Fleet.MAX_BOXES);
    assertThat(fleet.tally().overLimit()).isOne();
    assertThat(fleet.charts("box0", 600, at(Fleet.MAX_BOXES)).columns().get("seconds"))
        .hasSize(600);
    assertThat(fleet.rows("", 0).rows()).hasSize(HistoryStore.PAGE_ROWS);
    assertThat(fed.rows("")).hasSize(Fleet.MAX_BOXES + 1);
  }

  @Test
  void prometheusGetsEveryNumberOfALiveBoxAndNoneOfAStaleOne() throws IOException {
    double nowS = Nanos.toSeconds(System.nanoTime());
    Map<String, Object> figures = SimulatedBox.telemetry("a", 2);
    figures.put("alarms", "heat");
    fed.publish(Topic.TELEMETRY, "a\"}", Json.line(figures), nowS + 3600);
    fed.publish(Topic.TELEMETRY, "old", Json.line(figures), nowS - 6);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(out, new FleetMetrics(fleet, () -> true).collect());
    List<String> lines = out.toString(StandardCharsets.UTF_8).lines().toList();

    assertThat(lines)
        .contains(
            "reckoner_up{box=\"a\\\"}\"} 1.0",
            "reckoner_alarm{alarm=\"heat\",box=\"a\\\"}\"} 1.0",
            "reckoner_pdus_received_total{box=\"a\\\"}\"} 2000.0",
            "reckoner_host_entities{box=\"a\\\"}\",host=\"cockpit\"} 12.0",
            "reckoner_sender_malformed_total{box=\"a\\\"}\",exercise=\"12\",sender=\"1:3\"} 2000.0");
    assertThat(lines)
        .filteredOn(line -> line.contains("\"old\""))
        .containsExactly("reckoner_up{box=\"old\"} 0.0");
    assertThat(lines)
        .filteredOn(
            line ->
                line.contains("box=\"a") && !line.matches("reckoner_(up|alarm|shared_name)\\{.*"))
        .hasSize((int) figures.values().stream().filter(Number.class::isInstance).count());
  }
}
