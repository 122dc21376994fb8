package dev.reckoner.sim.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.sim.report.Console;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrafficCommandTest {
  @TempDir Path folder;

  @Test
  void sendsTheStreamToTheAddressNamed() throws IOException {
    try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      socket.setSoTimeout(5000);
      Console sent =
          Console.run(
              "traffic --entities 20 --seconds 0.5 --json --to 127.0.0.1:" + socket.getLocalPort());
      Traffic expected = new Traffic(TrafficSettings.of(20, 1, 0.5));
      DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
      int count = 0;
      for (; expected.next(); count++) {
        socket.receive(packet);
        assertThat(Arrays.copyOf(packet.getData(), packet.getLength())).isEqualTo(expected.data());
      }
      assertThat(sent.json().get("pdus").asInt()).isEqualTo(count).isPositive();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 6, 7})
  void tsharkDecodesEveryPduWithoutComplaint(int version) throws Exception {
    String tshark = Needs.program("tshark");
    Path capture = folder.resolve("traffic.pcap");
    int pdus =
        Console.run("traffic --entities 40 --json --dis-version " + version + " --out", capture)
            .json()
            .get("pdus")
            .asInt();
    Process process =
        new ProcessBuilder(
                tshark,
                "-n",
                "-r",
                capture.toString(),
                "-Tfields",
                "-edis.pdu_type",
                "-edis.vp.artic_param_type",
                "-e_ws.expert",
                "-e_ws.malformed",
                "-edata")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    List<String> lines = process.inputReader().lines().map(String::strip).toList();
    assertThat(process.waitFor()).isZero();
    assertThat(lines).hasSize(pdus);
    assertThat(new HashSet<>(lines)).containsExactlyInAnyOrder("1", "1\t4107,4108,4429", "2", "3");
  }

  @Test
  void hasNoDefaultDestinationAndOverwritesNothing() throws IOException {
    assertThat(Console.run("traffic").refusal()).contains("--to HOST:PORT or --out FILE");
    Path kept = Files.writeString(folder.resolve("kept.pcap"), "a recording");
    assertThat(Console.run("traffic --out", kept).refusal()).contains("already exists");
    assertThat(kept).hasContent("a recording");
  }

  @ParameterizedTest
  @CsvSource({
    "--entities 250001, from 1 to 250000",
    "--seconds NaN, number of seconds",
    "--threshold -1, position threshold",
    "--heartbeat 0, heartbeat",
    "--mix tank=many, expected a number",
    "--latitude 90, latitude"
  })
  void refusesABadSettingBeforeWriting(String option, String cause) {
    Path capture = folder.resolve("new.pcap");
    assertThat(Console.run("traffic " + option + " --out", capture).refusal()).contains(cause);
    assertThat(capture).doesNotExist();
  }
}
