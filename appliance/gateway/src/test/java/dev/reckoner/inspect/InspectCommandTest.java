package dev.reckoner.inspect;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.reckoner.capture.PcapWriter;
import dev.reckoner.cli.Program;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Marking;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.Needs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class InspectCommandTest {
  private static final long START_NANOS = 1_700_000_000 * Nanos.SECOND;
  private static final double X = 6_378_137;

  @TempDir Path folder;

  private static final class Packet {
    final double timeS;
    final int port;
    final byte[] payload;

    Packet(double timeS, int port, byte[] payload) {
      this.timeS = timeS;
      this.port = port;
      this.payload = payload;
    }
  }

  record Result(int exit, String out, String err) {
    List<Map<String, Object>> json() throws IOException {
      assertThat(exit).as(err).isZero();
      List<Map<String, Object>> objects = new ArrayList<>();
      for (String line : out.lines().toList()) {
        objects.add(JSON.std.mapFrom(line));
      }
      return objects;
    }
  }

  static Result inspect(Path capture, String... options) {
    PrintStream realOut = System.out;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    StringWriter err = new StringWriter();
    System.setOut(new PrintStream(out, true, StandardCharsets.UTF_8));
    try {
      int exit =
          Program.commandLine(new Reckoner())
              .setErr(new PrintWriter(err, true))
              .execute(
                  Stream.concat(Stream.of("inspect", capture.toString()), Stream.of(options))
                      .toArray(String[]::new));
      return new Result(exit, out.toString(StandardCharsets.UTF_8), err.toString());
    } finally {
      System.setOut(realOut);
    }
  }

  /** An entity on the equator that goes east at 10 m/s from {@code y}. */
  private static Packet state(double timeS, int number, double y) {
    byte[] pdu = EntityStatePdu.create(6, EntityKey.of(1, 1, number, number), 0);
    Kinematics motion = new Kinematics();
    motion.algorithm = 2;
    motion.x = X;
    motion.y = y;
    motion.vy = 10;
    EntityStatePdu.write(pdu, 0, motion);
    Marking.put(pdu, EntityStatePdu.MARKING, "CAR\u001b" + number);
    Pdu.putTimestamp(pdu, 0, Timestamp.of(Nanos.ofSeconds(timeS), false));
    return new Packet(timeS, 3000, pdu);
  }

  private Path capture(List<Packet> packets) throws IOException {
    Path file = folder.resolve("test.pcap");
    try (PcapWriter writer = new PcapWriter(Files.newOutputStream(file))) {
      for (Packet packet : packets) {
        writer.write(
            START_NANOS + Nanos.ofSeconds(packet.timeS),
            Endpoint.of(0x0A000001, 4000),
            Endpoint.of(0x0A0000FF, packet.port),
            packet.payload,
            0,
            packet.payload.length);
      }
    }
    return file;
  }

  private static List<Object> column(Map<String, Object> object, String list, String key) {
    return ((List<?>) requireNonNull(object.get(list)))
        .stream().<Object>map(row -> requireNonNull(((Map<?, ?>) row).get(key))).toList();
  }

  /** A stamp has units of 1.7 µs, which moves an entity by micrometres. */
  private static List<List<Double>> positionsToTheMillimetre(Map<String, Object> picture) {
    return column(picture, "entities", "position").stream()
        .map(
            position ->
                ((List<?>) position)
                    .stream().map(axis -> Math.rint(1000 * (Double) axis) / 1000).toList())
        .toList();
  }

  @Test
  void picturesComeInTheOrderGivenAndHoldThePacketsOfTheirOwnInstant() throws IOException {
    Path file = capture(List.of(state(0, 1, 0), state(2.5, 1, 100), state(2.5, 2, 7)));
    List<Map<String, Object>> pictures =
        inspect(file, "--json", "--at=2.5", "--at=0", "--at=2.25", "--at=2.5").json();
    assertThat(pictures)
        .extracting(picture -> picture.get("time"))
        .containsExactly(2.5, 0.0, 2.25, 2.5);
    assertThat(positionsToTheMillimetre(pictures.get(0)))
        .containsExactly(List.of(X, 100.0, 0.0), List.of(X, 7.0, 0.0));
    assertThat(positionsToTheMillimetre(pictures.get(1))).containsExactly(List.of(X, 0.0, 0.0));
    assertThat(positionsToTheMillimetre(pictures.get(2))).containsExactly(List.of(X, 22.5, 0.0));
    assertThat(pictures.get(3)).isEqualTo(pictures.get(0));
  }

  @Test
  void entitiesTimeOutAfterTheLastPacketAndAcrossYearsOfSilence() throws IOException {
    Path file = capture(List.of(state(0, 1, 0), state(1e8, 2, 0)));
    assertThat(
            inspect(file, "--json", "--at=11.999", "--at=12.001", "--at=100000011", "--at=1e9")
                .json())
        .extracting(picture -> column(picture, "entities", "id"))
        .containsExactly(List.of("1:1:1"), List.of(), List.of("1:2:2"), List.of());
  }

  @Test
  void moreEventsThanAHostMayQueueDoNotStopThePicture() throws IOException {
    byte[] fire = new byte[8192];
    Pdu.putHeader(fire, 0, 6, 1, Pdu.FIRE, 2, fire.length);
    List<Packet> packets =
        new ArrayList<>(
            Collections.nCopies(
                2 * FrameFeed.MAX_BACKLOG_BYTES / fire.length, new Packet(0.5, 3000, fire)));
    packets.add(0, state(0, 1, 0));
    assertThat(
            column(
                inspect(capture(packets), "--json", "--at=0", "--at=1").json().get(1),
                "entities",
                "position"))
        .containsExactly(List.of(X, 10.0, 0.0));
  }

  @Test
  void theConfigurationSetsTheRulesAndThePortPicksTheTraffic() throws IOException {
    Path file = capture(List.of(state(0, 1, 0), new Packet(0, 3001, state(0, 2, 0).payload)));
    Path config = Files.writeString(folder.resolve("box.toml"), "world.heartbeat_s = 10");
    assertThat(
            column(
                inspect(file, "--json", "--at=23", "--port=3001", "--config=" + config)
                    .json()
                    .get(0),
                "entities",
                "id"))
        .containsExactly("1:2:2");
  }

  @Test
  void theSummaryPutsFirstASenderWhoseFaultsAreLongPast() throws IOException {
    List<Packet> packets =
        new ArrayList<>(
            List.of(
                state(0, 2, 0),
                new Packet(0, 3000, Arrays.copyOf(state(0, 2, 0).payload, 100)),
                new Packet(0, 123, new byte[48])));
    IntStream.range(0, 600).forEach(second -> packets.add(state(second, 1, 10.0 * second)));
    Map<String, Object> summary = inspect(capture(packets), "--json").json().get(0);
    assertThat(summary)
        .containsAllEntriesOf(
            Map.of(
                "pdus_received",
                602,
                "pdus_malformed",
                1,
                "entities",
                1,
                "entities_seen",
                2,
                "datagrams_not_dis",
                1,
                "kernel_drops",
                0,
                "duration_s",
                599.0,
                "pdus_by_type",
                Map.of("1", 601)));
    assertThat(column(summary, "scorecard", "id")).containsExactly("1:2", "1:1");
    assertThat(column(summary, "scorecard", "malformed")).containsExactly(1, 0);
    assertThat(column(summary, "entity_list", "fate")).containsExactly("live", "timed_out");
  }

  @Test
  void textForPeopleIsGeodeticAndKeepsMarkingsInert() throws IOException {
    Path file = capture(List.of(state(0, 1, 0)));
    assertThat(inspect(file, "--at=10").out)
        .startsWith("At 10.0 s: 1 entity\n")
        .containsPattern("CAR\\\\x1b1 .* 0.000000 +0.000898 +0.0 +10.0");
    assertThat(inspect(file).out)
        .containsPattern("1 +Entity State +1\n")
        .contains("CAR\\x1b1")
        .doesNotContain("\u001b");
  }

  @Test
  void aCutFileIsReadUpToThereWithAWarning() throws IOException {
    Path file = capture(List.of(state(0, 1, 0), state(1, 2, 0)));
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 9));
    Result result = inspect(file, "--json", "--at=2");
    assertThat(column(result.json().get(0), "entities", "id")).containsExactly("1:1:1");
    assertThat(result.err).hasLineCount(1).contains("warning", "cut off after packet 1");
  }

  @Test
  void aCaptureWithoutDisSaysSo() throws IOException {
    Result result = inspect(capture(List.of(new Packet(0, 123, new byte[48]))), "--json");
    assertThat(result.json().get(0)).containsEntry("pdus_received", 0);
    assertThat(result.err).contains("no DIS in its 1 packets");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--at=-1",
        "--at=NaN",
        "--at=1e10",
        "--at=1,5",
        "--port=0",
        "--config=absent.toml"
      })
  void aBadOptionGetsOneLine(String option) throws IOException {
    Result result = inspect(capture(List.of(state(0, 1, 0))), option);
    assertThat(result.exit).isNotZero();
    assertThat(result.out).isEmpty();
    assertThat(result.err).hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource({
    "1, Entity State",
    "23, Electromagnetic Emission",
    "41, Environmental Process",
    "54, Stop/Freeze-R",
    "67, Entity State Update",
    "72, Attribute",
    "73, (not in the standard)"
  })
  void typesHaveTheirNames(int type, String name) {
    assertThat(PduNames.of(type)).isEqualTo(name);
  }

  @ParameterizedTest
  @CsvSource({
    "vr-forces-engagement-v5, 62, 462, 22",
    "two-entities-v6, 603, 1232, 2",
    "vehicle-circle-v7, 216, 162, 1",
    "vehicle-block-v7, 82, 191, 1"
  })
  void recordingsGiveTheirKnownCounts(String name, double durationS, int states, int entities)
      throws IOException {
    Result result = inspect(Needs.shared("captures/" + name + ".pcap"), "--json");
    Map<String, Object> summary = result.json().get(0);
    assertThat(result.err).isEmpty();
    assertThat(summary).containsEntry("entities_seen", entities).containsEntry("pdus_malformed", 0);
    assertThat(summary.get("duration_s"))
        .asInstanceOf(InstanceOfAssertFactories.DOUBLE)
        .isCloseTo(durationS, within(1.0));
    assertThat(summary.get("pdus_by_type"))
        .asInstanceOf(InstanceOfAssertFactories.MAP)
        .containsEntry("1", states);
  }

  @Test
  void theEngagementHasItsShotsAndDeactivations() throws IOException {
    Map<String, Object> summary =
        inspect(Needs.shared("captures/vr-forces-engagement-v5.pcap"), "--json").json().get(0);
    assertThat(summary)
        .containsEntry("pdus_received", 759)
        .containsEntry("entities_deactivated", 13);
    assertThat(summary.get("pdus_by_type"))
        .asInstanceOf(InstanceOfAssertFactories.MAP)
        .containsEntry("2", 15)
        .containsEntry("3", 13);
  }
}
