package dev.reckoner.sim.exercise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.sim.report.Console;
import dev.reckoner.sim.traffic.Traffic;
import dev.reckoner.sim.traffic.TrafficSettings;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
    "--radio-nets 101, radio nets",
    "--talk-percent 0, talk",
    "--entities 5 --radars 6, radars",
    "--transponders 1 --dis-version 5, no IFF PDU",
    "--salvo-every 1, between salvos",
    "--ownship 1:2, site:application:entity",
    "--latitude 90, latitude"
  })
  void refusesABadSettingBeforeWriting(String option, String cause) {
    Path capture = folder.resolve("new.pcap");
    assertThat(Console.run("traffic " + option + " --out", capture).refusal()).contains(cause);
    assertThat(capture).doesNotExist();
  }
}
