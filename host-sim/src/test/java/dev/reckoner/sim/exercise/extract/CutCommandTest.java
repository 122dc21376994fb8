package dev.reckoner.sim.exercise.extract;

import static dev.reckoner.sim.exercise.extract.Skirmish.JET;
import static dev.reckoner.sim.exercise.extract.Skirmish.START_NANOS;
import static dev.reckoner.sim.exercise.extract.Skirmish.TANK;
import static dev.reckoner.sim.exercise.extract.Skirmish.TRUCK;
import static dev.reckoner.sim.exercise.extract.Skirmish.shot;
import static dev.reckoner.sim.exercise.extract.Skirmish.state;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reckoner.capture.CaptureReader;
import dev.reckoner.cli.Program;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.faults.Wire;
import dev.reckoner.sim.report.Console;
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
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CutCommandTest {
  @TempDir Path folder;

  private record Packet(long epochNanos, long source, long destination, String hex) {
    int type() {
      return Integer.parseInt(hex.substring(4, 6), 16);
    }

    long key() {
      return EntityStatePdu.key(HexFormat.of().parseHex(hex), 0);
    }

    double seconds() {
      return Nanos.toSeconds(epochNanos - START_NANOS);
    }
  }

  private static List<Packet> packets(Path file) {
    List<Packet> packets = new ArrayList<>();
    try (CaptureReader in = CaptureReader.open(file)) {
      while (in.next()) {
        packets.add(
            new Packet(
                in.startEpochNanos().orElseThrow() + in.timeNanos(),
                in.source(),
                in.destination(),
                HexFormat.of().formatHex(in.data(), in.offset(), in.offset() + in.length())));
      }
    }
    return packets;
  }

  private Path cut(String options, Path capture) {
    Path out = folder.resolve("cut.pcap");
    Console run = Console.run("cut " + options + " --out", out, capture);
    assertThat(run.exit()).as(run.err()).isZero();
    return out;
  }

  private static Map<String, JsonNode> picture(Path capture, double atS) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    PrintStream usual = System.out;
    System.setOut(new PrintStream(out, true, StandardCharsets.UTF_8));
    try {
      Program.commandLine(new Reckoner())
          .setErr(new PrintWriter(new StringWriter()))
          .execute("inspect", "--json", "--at=" + atS, capture.toString());
    } finally {
      System.setOut(usual);
    }
    Map<String, JsonNode> positions = new TreeMap<>();
    for (JsonNode entity : new ObjectMapper().readTree(out.toByteArray()).get("entities")) {
      positions.put(entity.get("id").asText(), entity.get("position"));
    }
    return positions;
  }

  private static void assertSamePictures(Path whole, Path cut, double fromS, double... laterS)
      throws IOException {
    for (double seconds : laterS) {
      Map<String, JsonNode> expected = picture(whole, fromS + seconds);
      Map<String, JsonNode> actual = picture(cut, seconds);
      assertThat(actual.keySet()).as("at %s s", seconds).isNotEmpty().isEqualTo(expected.keySet());
      expected.forEach(
          (id, position) -> {
            for (int axis = 0; axis < 3; axis++) {
              assertThat(actual.get(id).get(axis).asDouble())
                  .as("%s at %s s", id, seconds)
                  .isCloseTo(position.get(axis).asDouble(), within(0.01));
            }
          });
    }
  }

  private static byte[] radio(long key) {
    return TransmitterPdu.create(7, key, 1, 1, 251_000_000, 25_000);
  }

  @Test
  void aSpanStartsWithAllThatIsLiveAndThenHasTheCapturesOwnPackets() throws IOException {
    Path whole =
        new Skirmish()
            .flies(JET, "VIPER1", 0, 60)
            .flies(TRUCK, "GONE", 0, 5)
            .at(1, state(TANK, "PARKED", 0, 0))
            .at(31, radio(JET))
            .write(folder);
    Path cut = cut("--from 32 --until 50", whole);

    assertSamePictures(whole, cut, 32, 0, 2, 17);
    List<Packet> packets = packets(cut);
    assertThat(packets.subList(0, 3))
        .allMatch(packet -> packet.seconds() == 32)
        .allMatch(packet -> packet.source == Skirmish.source(packet.key()))
        .allMatch(packet -> packet.destination == Skirmish.destination(packet.key()))
        .extracting(Packet::type)
        .containsExactlyInAnyOrder(Pdu.ENTITY_STATE, Pdu.ENTITY_STATE, Pdu.TRANSMITTER);
    assertThat(packets.subList(3, packets.size()))
        .hasSize(4)
        .isEqualTo(
            packets(whole).stream().filter(p -> p.seconds() > 32 && p.seconds() <= 50).toList());
  }

  @Test
  void anEntityThatWasStoppedBeforeTheSpanStaysUntilItIsStarted() throws IOException {
    Path whole =
        new Skirmish()
            .flies(JET, "VIPER1", 0, 5)
            .at(7, Wire.other(Pdu.STOP_FREEZE, TANK, JET, 0))
            .at(81, Wire.other(Pdu.START_RESUME, TANK, JET, 0))
            .write(folder);
    assertSamePictures(whole, cut("--from 30", whole), 30, 0, 25, 50.5, 52, 58);
  }

  @Test
  void anEntityComesWithItsRadiosAndShotsAndNothingElse() throws IOException {
    byte[] pair = Wire.coupled(state(JET, "VIPER1", 6, 100), 1);
    Path whole =
        new Skirmish()
            .at(0, radio(JET))
            .at(1, shot(WarfarePdu.FIRE, JET, TANK))
            .at(2, state(JET, "VIPER1", 2, 100))
            .at(3, shot(WarfarePdu.DETONATION, TANK, JET))
            .at(4, shot(WarfarePdu.FIRE, TANK, TRUCK))
            .at(5, radio(TANK))
            .at(6, Wire.join(state(TANK, "T72", 6, 5), pair, state(TRUCK, "VIPER", 6, 5)))
            .write(folder);

    List<Packet> packets = packets(cut("--entity vip*1", whole));
    assertThat(packets).hasSize(5).startsWith(packets(whole).subList(0, 4).toArray(Packet[]::new));
    assertThat(packets.get(4).hex).isEqualTo(HexFormat.of().formatHex(pair));
  }

  @Test
  void aRecordingIsCutByClockTimeAndMarking() throws IOException {
    Path recording =
        new Skirmish().flies(JET, "VIPER1", 0, 900).flies(TANK, "T72", 0, 900).record(folder);
    assertThat(packets(cut("--from 22:23:22Z --until 610 --entity t72", recording)))
        .allMatch(packet -> packet.key() == TANK)
        .extracting(Packet::seconds)
        .containsExactly(602.0, 605.0, 610.0);
  }

  @Test
  void aCutOfARealLogShowsWhatTheLogShows() throws IOException {
    Path log = Needs.shared("captures/logs/log2.log");
    assertSamePictures(log, cut("--from 27.5", log), 27.5, 0, 1, 10, 30);
  }

  @Test
  void aRefusalLeavesEveryFileAsItWas() throws IOException {
    Path whole = new Skirmish().flies(JET, "VIPER1", 0, 60).write(folder);
    byte[] bytes = Files.readAllBytes(whole);
    Path out = folder.resolve("cut.pcap");
    assertThat(Console.run("cut --out", whole, whole).refusal()).contains("already exists");
    assertThat(Console.run("cut --entity viper1 --entity hawk --out", out, whole).refusal())
        .contains("--entity hawk: no ID or marking matches");
    assertThat(Console.run("cut --entity 1:2:99999 --out", out, whole).refusal())
        .contains("--entity 1:2:99999");
    assertThat(Console.run("cut --from 61 --out", out, whole).refusal()).contains("--from 61");
    assertThat(whole).hasBinaryContent(bytes);

    Arrays.fill(bytes, bytes.length / 2, bytes.length, (byte) 0x7F);
    Files.write(whole, bytes);
    assertThat(Console.run("cut --out", out, whole).err()).contains("damaged");
    assertThat(folder.toFile().list()).containsExactly("skirmish.pcap");
  }
}
