package dev.reckoner.sim.check.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.report.Console;
import dev.reckoner.telemetry.Mosquitto;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scenarios in real time, against a box in its own process. */
final class RealBoxTest {
  private static final String BOX =
      """
      name = 'under-test'
      lan.listen = '127.0.0.1:%d'
      frames.listen = '127.0.0.1:%d'
      mqtt.broker = '%s'
      world.heartbeat_s = 1
      dis_host = [{name = 'cockpit', listen = '127.0.0.1:0', send_to = '127.0.0.1:%d', max_packets_per_second = 400, heartbeat_s = 1}]
      """;

  // The bounds on time are wide, so that a busy machine passes; the last three cannot be met.
  private static final String SCENARIO =
      """
      config = 'box.toml'
      settle_s = 5
      traffic = {entities = 200, seconds = 3, heartbeat_s = 0.2}
      fault = [{kind = 'truncation', percent = 1}, {kind = 'host_stall', from_s = 1, until_s = 2}]
      expect_telemetry = [{max_gap_s = 6}, {key = 'pdus_malformed', min = 1, max = 99}, {key = 'cpu_percent', min = 0}, {key = 'entities', max = 100}]
      expect = [
        {max_packets_per_second = 400, min_events_percent = 100, min_entities_percent = 20, timeout_s = 2.4, stationary_timeout_s = 144, timeout_tolerance_s = 2},
        {max_packets_per_second = 50, max_late_frames_percent = 5}]
      """;

  @TempDir Path folder;

  @Test
  void measuresBothFeedsAndTelemetryAndCountsFromTheStartOfTheRun() throws Exception {
    int hostPort;
    try (DatagramSocket free = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      hostPort = free.getLocalPort();
    }
    Path scenario = Files.writeString(folder.resolve("live.toml"), SCENARIO);
    try (Mosquitto broker = new Mosquitto(folder).start(Mosquitto.OPEN);
        BoxProcess box = BoxProcess.start(BOX.formatted(0, 0, broker.url(), hostPort))) {
      Files.writeString(
          folder.resolve("box.toml"),
          BOX.formatted(
              box.address("lan").getPort(),
              box.address("frames").getPort(),
              broker.url(),
              hostPort));
      try (DatagramSocket earlier = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
        for (int i = 0; i < 100; i++) {
          earlier.send(new DatagramPacket(new byte[1], 1, box.address("lan")));
        }
      }
      await()
          .until(
              () ->
                  box.figure("pdus_malformed") == 100
                      && "connected".equals(box.status().get("mqtt")));

      Console run = Console.run("verify --json --box 127.0.0.1", scenario);
      assertThat(run.exit()).isEqualTo(1);
      List<JsonNode> outcomes = new Console(0, run.out(), run.err()).jsonLines();
      assertThat(outcomes).hasSize(13);
      assertThat(
              outcomes.stream()
                  .filter(outcome -> !outcome.get("result").asText().equals("PASS"))
                  .map(outcome -> outcome.get("expected").asText()))
          .as(run.out())
          .containsExactly(
              "max_packets_per_second = 50", "max_late_frames_percent = 5", "entities <= 100");
    }
  }

  @Test
  void aBoxThatIsNotThereFailsInTheReportsToo() throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path scenario =
        Files.writeString(
            folder.resolve("live.toml"),
            "box.frames.listen = '127.0.0.1:" + port + "'\nexpect = [{timeout_s = 12}]");
    Path xml = folder.resolve("junit.xml");
    Console run =
        Console.run(
            "verify --box 127.0.0.1",
            scenario,
            "--junit",
            xml,
            "--html",
            folder.resolve("report.html"));
    assertThat(run.exit()).isEqualTo(1);
    assertThat(Files.readString(xml))
        .contains(
            "<failure message=\"no frame port for frames at 127.0.0.1:"
                + port
                + ": connection refused\"");
  }
}
