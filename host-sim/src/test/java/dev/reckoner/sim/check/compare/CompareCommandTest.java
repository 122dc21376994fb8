package dev.reckoner.sim.check.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.capture.LogLayout;
import dev.reckoner.capture.PcapWriter;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.report.Console;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class CompareCommandTest {
  private static final String COCKPIT =
      "[[dis_host]]\nname = 'cockpit'\nlisten = '127.0.0.1:0'\nsend_to = '127.0.0.1:3002'\n";

  @TempDir Path folder;

  private Console compare(Path capture, String config, Object... more) throws IOException {
    Path file = Files.writeString(folder.resolve("box.toml"), config);
    return Console.run(
        "compare --config", Stream.concat(Stream.of(file, capture), Stream.of(more)).toArray());
  }

  private Path generated() {
    Path file = folder.resolve("<b>traffic.pcap");
    Console.run("traffic --entities 400 --seconds 30 --threshold 0.3 --json --out", file).json();
    return file;
  }

  /** A car that claims 10 m/s and makes 12, reported each second from each of the given times. */
  private Path drive(long... startsS) throws IOException {
    Path file = folder.resolve("drive.pcap");
    try (PcapWriter writer = new PcapWriter(Files.newOutputStream(file))) {
      for (long startS : startsS) {
        for (int second = 0; second <= 10; second++) {
          byte[] pdu = EntityStatePdu.create(6, EntityKey.of(1, 1, 1, 1), 0);
          pdu[EntityStatePdu.ALGORITHM] = 2;
          EntityStatePdu.putLocation(pdu, EntityStatePdu.LOCATION, 4e6, 3e6 + 12 * second, 4e6);
          EntityStatePdu.putVector(pdu, EntityStatePdu.VELOCITY, 0, 10, 0);
          Pdu.putTimestamp(pdu, 0, Timestamp.of(second * Nanos.SECOND, false));
          writer.write(
              (startS + second) * Nanos.SECOND,
              Endpoint.of(1, 3000),
              Endpoint.of(2, 3000),
              pdu,
              0,
              pdu.length);
        }
      }
    }
    return file;
  }

  @Test
  void aKnownErrorIsFoundOnEveryFeedAndInEveryAxes() throws IOException {
    List<JsonNode> hosts =
        compare(
                drive(0),
                COCKPIT
                    + """
        [[frame_host]]
        name = 'geodetic'
        listen = '127.0.0.1:0'
        coordinates = 'geodetic'
        rate_hz = 1.3
        [[frame_host]]
        name = 'local'
        listen = '127.0.0.1:0'
        coordinates = 'local'
        origin = [10, 20, 30]
        rate_hz = 7.7
        """,
                "--json")
            .jsonLines();
    assertThat(hosts)
        .extracting(host -> host.get("host").asText())
        .containsExactly("(no box)", "cockpit", "frames", "geodetic", "local");
    assertThat(hosts)
        .allSatisfy(
            host -> {
              assertThat(host.get("error_mean_m").asDouble()).isCloseTo(2, within(0.001));
              assertThat(host.get("error_max_m").asDouble()).isCloseTo(2, within(0.001));
              assertThat(host.get("entities_percent").asDouble()).isEqualTo(100);
            });
    assertThat(hosts.get(0).get("packets").asInt()).isEqualTo(11);
    assertThat(hosts.get(2).get("wakeups_per_second").asDouble()).isCloseTo(60, within(0.2));
  }

  @Test
  void aCapTradesErrorForPacketsAndLosesNoEvent() throws IOException {
    List<JsonNode> hosts =
        compare(generated(), COCKPIT + "max_packets_per_second = 200", "--json").jsonLines();
    JsonNode without = hosts.get(0);
    JsonNode with = hosts.get(1);
    assertThat(without.get("packets_per_second").asDouble()).isGreaterThan(2 * 200);
    assertThat(with.get("most_packets_in_one_second").asInt()).isBetween(180, 200);
    assertThat(with.get("max_packets_per_second").asInt()).isEqualTo(200);
    assertThat(with.get("cap_held").asBoolean()).isTrue();
    assertThat(without.get("cap_held").isNull()).isTrue();
    assertThat(with.get("wakeups_per_second").asDouble())
        .isLessThan(with.get("packets_per_second").asDouble());
    assertThat(with.get("events_delivered").asInt())
        .isPositive()
        .isEqualTo(without.get("events_offered").asInt());
    assertThat(with.get("error_mean_m").asDouble())
        .isGreaterThan(2 * without.get("error_mean_m").asDouble());
  }

  @Test
  void showsEachClassesDelayAndWhatACapDoesToVoice() throws IOException {
    Path battle = folder.resolve("battle.pcap");
    Console.run(
            "traffic --seconds 20 --radio-nets 6 --talk-percent 100 --radars 9 --data-per-second 9 --json --out",
            battle)
        .json();
    String config = "frames.rate_hz = 10\n" + COCKPIT + "max_packets_per_second = 150";
    List<JsonNode> hosts = compare(battle, config, "--json").jsonLines();
    JsonNode capped = hosts.get(1);
    JsonNode frames = hosts.get(2);
    for (String name : List.of("event", "voice", "state", "emission", "data")) {
      assertThat(hosts.get(0).get(name + "_delay_max_ms").asDouble(-1)).isZero();
      assertThat(frames.get(name + "_delay_median_ms").asDouble()).as(name).isBetween(25.0, 75.0);
      assertThat(frames.get(name + "_delay_max_ms").asDouble()).as(name).isBetween(80.0, 100.0);
    }
    int offered = capped.get("voice_packets_offered").asInt();
    assertThat(frames.get("voice_packets_delivered").asInt())
        .isEqualTo(offered)
        .isCloseTo(6 * 50 * 19, within(200));
    assertThat(capped.get("voice_packets_delivered").asInt()).isBetween(1, 150 * 25);
    assertThat(
            Stream.of("calls_whole", "calls_cut", "calls_missed")
                .mapToInt(key -> capped.get(key).asInt())
                .sum())
        .isEqualTo(frames.get("calls_whole").asInt())
        .isGreaterThan(capped.get("calls_whole").asInt());
    JsonNode twoNets =
        compare(battle, config + "\ninterest.radio_bands_mhz = [[251, 252]]", "--json")
            .jsonLines()
            .get(1);
    assertThat(twoNets.get("voice_packets_offered").asInt()).isCloseTo(offered / 3, within(50));
    assertThat(compare(battle, config).out()).contains("Voice ms", "Voice packets");
  }

  @Test
  void aFrameHostsCableCarriesMorePacketsThanFramesAndFewerThanTheLan() throws IOException {
    List<JsonNode> hosts = compare(generated(), "frames.rate_hz = 10", "--json").jsonLines();
    JsonNode lan = hosts.get(0);
    JsonNode host = hosts.get(1);
    double frames = host.get("packets_per_second").asDouble();
    double fullPackets = 1000 * host.get("kilobytes_per_second").asDouble() / 1448;
    assertThat(lan.get("cable_packets")).isEqualTo(lan.get("packets"));
    assertThat(frames).isCloseTo(10, within(0.1));
    assertThat(host.get("wakeups_per_second").asDouble()).isEqualTo(frames);
    assertThat(host.get("cable_packets_per_second").asDouble())
        .as("full packets, and a part of one more in each frame")
        .isBetween(fullPackets, fullPackets + frames)
        .isStrictlyBetween(2 * frames, lan.get("cable_packets_per_second").asDouble() / 5);
  }

  @Test
  void filtersShowInTheEntitiesAndEventsThatAHostIsOwed() throws IOException {
    Console run =
        compare(
            generated(),
            COCKPIT + "interest = {applications = [1], pdu_types = [1, 3], range_m = 5}",
            "--json");
    List<JsonNode> hosts = run.jsonLines();
    assertThat(hosts.get(1).get("entities_percent").asDouble()).isBetween(10.0, 40.0);
    assertThat(hosts.get(1).get("events_offered").asInt())
        .isEqualTo(hosts.get(1).get("events_delivered").asInt())
        .isBetween(1, hosts.get(0).get("events_offered").asInt() / 2);
    assertThat(run.err()).contains("cockpit", "interest.ownship");
  }

  @Test
  void yearsOfSilenceAreLeftOut() throws IOException {
    Console run = compare(drive(0, 1_000_000_000), "", "--json");
    assertThat(run.jsonLines().get(0).get("duration_s").asDouble()).isEqualTo(80);
    assertThat(run.err()).contains("999999930 s with no DIS");
  }

  @Test
  void aPcapOfWholeSecondsIsWarnedOfButOneReportASecondIsNot() throws IOException {
    assertThat(compare(drive(0), "").err()).isEmpty();
    assertThat(compare(generated(), "").err()).isEmpty();
    assertThat(compare(drive(0, 10), "").err()).contains("datagrams have the same time");
  }

  @Test
  void theReportHoldsItsPlotsAndKeepsNamesAsText() throws IOException {
    Path report = folder.resolve("report.html");
    assertThat(compare(generated(), COCKPIT, "--html", report).out())
        .containsPattern("\\(no box\\) +DIS")
        .containsPattern("frames +frames +[\\d.]+ +[\\d.]+ +60[ .]");
    assertThat(Files.readString(report))
        .contains("Position error by percentile", "\\u003cb>traffic.pcap")
        .doesNotContain("<b>traffic");
  }

  @Test
  void aCaptureWithNoDisIsRefused() throws IOException {
    assertThat(compare(drive(0), "", "--port=9").refusal())
        .contains("no DIS to port 9 in its 11 packets");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "vr-forces-engagement-v5",
        "two-entities-v6",
        "vehicle-circle-v7",
        "vehicle-block-v7"
      })
  void recordingsReachEveryHostWhole(String name) throws IOException {
    assertThat(
            compare(
                    Needs.shared("captures/" + name + ".pcap"),
                    COCKPIT + "max_packets_per_second = 1000",
                    "--json")
                .jsonLines())
        .hasSize(3)
        .allSatisfy(
            host -> {
              assertThat(host.get("events_delivered")).isEqualTo(host.get("events_offered"));
              assertThat(host.get("entities_percent").asDouble()).isEqualTo(100);
            });
  }

  @Test
  void anEventWhoseLengthTheBoxFillsInCountsAsDelivered() throws IOException {
    byte[] fire = WarfarePdu.FIRE.create(7, EntityKey.of(1, 1, 1, 1), 1);
    Pdu.putLength(fire, 0, 0);
    byte[] state = EntityStatePdu.create(7, EntityKey.of(1, 1, 1, 1), 0);
    Path log =
        Files.write(folder.resolve("log"), LogLayout.DISLOG_COMMAS.file(List.of(fire, state)));
    assertThat(compare(log, COCKPIT, "--json").jsonLines())
        .hasSize(3)
        .allMatch(host -> host.get("events_delivered").asInt() == 1);
  }
}
