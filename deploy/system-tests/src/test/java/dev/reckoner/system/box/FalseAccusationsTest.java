package dev.reckoner.system.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.sim.traffic.Traffic;
import dev.reckoner.sim.traffic.TrafficSettings;
import dev.reckoner.testing.Needs;
import dev.reckoner.world.WorldSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scorecard finds no mistake in what real simulators and the generator send. */
class FalseAccusationsTest {
  private final Box box = new Box(new BoxSettings(WorldSettings.DEFAULT, 60, 0));

  private void receive(DatagramStream datagrams) {
    while (datagrams.next()) {
      box.receiveFromLan(
          datagrams.data(),
          datagrams.offset(),
          datagrams.length(),
          datagrams.source(),
          datagrams.timeNanos());
    }
  }

  private List<Object> mistakes() {
    return box.world().senders().worst(Integer.MAX_VALUE).stream()
        .map(sender -> sender.figuresOfWholeRun(0).get("mistakes"))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "vr-forces-engagement-v5.pcap",
        "two-entities-v6.pcap",
        "vehicle-circle-v7.pcap",
        "vehicle-block-v7.pcap",
        "logs/Entity90DegreesTurnBase64.dislog"
      })
  void inARecording(String name) {
    try (CaptureReader capture = CaptureReader.open(Needs.shared("captures/" + name))) {
      receive(capture);
    }
    assertThat(mistakes()).containsOnly("");
  }

  @Test
  void inSinglePdus() throws IOException {
    try (Stream<Path> files = Files.list(Needs.shared("captures/pdus"))) {
      for (Path file : files.sorted().toList()) {
        byte[] pdu = Files.readAllBytes(file);
        box.receiveFromLan(pdu, 0, pdu.length, Endpoint.UNKNOWN, 0);
        assertThat(mistakes()).as("after %s", file.getFileName()).containsOnly("");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 7})
  void inGeneratedTraffic(int version) {
    receive(new Traffic(TrafficSettings.of(200, version, 120).withIdentity(1, version, 1)));
    assertThat(mistakes()).containsOnly("");
  }
}
