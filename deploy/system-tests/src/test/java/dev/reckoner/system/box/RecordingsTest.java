package dev.reckoner.system.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.box.VirtualRun;
import dev.reckoner.capture.CaptureReader;
import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.input.Addresses;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.reckoning.Poses;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.report.Console;
import dev.reckoner.testing.Needs;
import dev.reckoner.world.Entity;
import edu.nps.moves.disutil.PduFactory;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Traffic recorded from real simulators. */
@Timeout(120)
class RecordingsTest {
  private static CaptureReader open(String name) {
    return CaptureReader.open(Needs.shared("captures/" + name + ".pcap"));
  }

  private static boolean isEvent(byte[] pdu) {
    return PduClass.isEvent(Pdu.type(pdu, 0));
  }

  @ParameterizedTest
  @CsvSource({
    "vr-forces-engagement-v5, 759, 462, 15, 13",
    "two-entities-v6, 1232, 1232, 0, 0",
    "vehicle-circle-v7, 598, 162, 0, 0",
    "vehicle-block-v7, 531, 191, 0, 0"
  })
  void replaysThroughTheLiveBoxToBothKindsOfHost(
      String name, int pdus, int states, int fires, int detonations) throws IOException {
    Path capture = Needs.shared("captures/" + name + ".pcap");
    List<byte[]> events = new ArrayList<>();
    try (CaptureReader recorded = open(name)) {
      while (recorded.next()) {
        events.add(recorded.copy());
      }
      events.removeIf(pdu -> !isEvent(pdu));
    }
    try (DatagramSocket host = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        BoxProcess box =
            BoxProcess.start(
                BoxProcess.LOOPBACK
                    + "dis_host = [{ name = 'old', listen = '127.0.0.1:0', send_to = '127.0.0.1:"
                    + host.getLocalPort()
                    + "', max_packets_per_second = 1000 }]");
        FrameClient client = FrameClient.connect(box.address("frames"))) {
      client.next();
      CompletableFuture<Console> replay =
          CompletableFuture.supplyAsync(
              () ->
                  Console.run(
                      "replay --raw --speed 300 --to",
                      Addresses.format(box.address("lan")),
                      capture),
              task -> new Thread(task).start());
      host.setSoTimeout(30_000);
      for (byte[] event : events) {
        assertThat(nextEvent(host)).isEqualTo(event);
      }
      List<Integer> types = new ArrayList<>();
      while (types.size() < pdus - states) {
        client.next().pdus().forEach(pdu -> types.add(Pdu.type(pdu, 0)));
      }
      assertThat(replay.join().exit()).isZero();
      await().until(() -> box.figure("pdus_received") == pdus);
      assertThat(box.status())
          .containsAllEntriesOf(
              Map.of("pdus_malformed", 0, "kernel_drops", 0, "pdus_passed", pdus - states));
      assertThat(Collections.frequency(types, Pdu.FIRE)).isEqualTo(fires);
      assertThat(Collections.frequency(types, Pdu.DETONATION)).isEqualTo(detonations);
    }
  }

  private static byte[] nextEvent(DatagramSocket host) throws IOException {
    DatagramPacket packet = new DatagramPacket(new byte[1 << 14], 1 << 14);
    do {
      packet.setLength(1 << 14);
      host.receive(packet);
    } while (!isEvent(packet.getData()));
    return Arrays.copyOf(packet.getData(), packet.getLength());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "vr-forces-engagement-v5",
        "two-entities-v6",
        "vehicle-circle-v7",
        "vehicle-block-v7"
      })
  void predictsTheNextPositionNoWorseThanArrivalTimeDoes(String name) {
    Box box = new Box(BoxSettings.DEFAULT);
    Map<Long, Motion> byArrival = new HashMap<>();
    Motion before = new Motion();
    Kinematics report = new Kinematics();
    Poses pose = new Poses();
    double oursM = 0;
    double plainM = 0;
    int predictions = 0;
    try (CaptureReader recorded = open(name)) {
      while (recorded.next()) {
        byte[] pdu = recorded.copy();
        long key = EntityStatePdu.key(pdu, 0);
        Entity known =
            Pdu.type(pdu, 0) == Pdu.ENTITY_STATE ? box.world().entities().find(key) : null;
        if (known != null) {
          known.prepare(before);
        }
        box.receiveFromLan(pdu, 0, pdu.length, recorded.source(), recorded.timeNanos());
        Entity after = box.world().entities().find(key);
        if (Pdu.type(pdu, 0) != Pdu.ENTITY_STATE || after == null) {
          continue;
        }
        EntityStatePdu.read(pdu, 0, report);
        Motion plain = byArrival.computeIfAbsent(key, unused -> new Motion());
        if (known != null) {
          predictions++;
          before.position(after.motion().validAtNanos(), pose, 0);
          oursM += Math.sqrt(pose.distanceSquared(0, report.x, report.y, report.z));
          plain.position(recorded.timeNanos(), pose, 0);
          plainM += Math.sqrt(pose.distanceSquared(0, report.x, report.y, report.z));
        }
        if ((EntityStatePdu.appearance(pdu, 0) & EntityStatePdu.FROZEN) != 0) {
          report.stop();
        }
        plain.set(report, recorded.timeNanos());
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%s: mean miss %.4f m, and by arrival time %.4f m%n",
        name,
        oursM / predictions,
        plainM / predictions);
    assertThat(predictions).isGreaterThan(100);
    assertThat(oursM).isLessThanOrEqualTo(plainM);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "vr-forces-engagement-v5",
        "two-entities-v6",
        "vehicle-circle-v7",
        "vehicle-block-v7"
      })
  void anOpenDisHostUnderATightCapLosesNoEventAndTimesNothingOut(String name) {
    PduFactory factory = new PduFactory();
    Map<Long, Long> heardAtNanos = new HashMap<>();
    List<byte[]> events = new ArrayList<>();
    List<byte[]> delivered = new ArrayList<>();
    Box box = new Box(BoxSettings.DEFAULT);
    box.addDisHost(
        "host",
        DisHostSettings.cappedAt(20),
        (data, at, length, nowNanos) -> {
          byte[] pdu = Arrays.copyOfRange(data, at, at + length);
          assertThat(heardAtNanos.values()).allMatch(nanos -> nowNanos - nanos <= 5 * Nanos.SECOND);
          if (isEvent(pdu)) {
            delivered.add(pdu);
          } else if (Pdu.type(pdu, 0) == Pdu.ENTITY_STATE) {
            var state = (edu.nps.moves.dis.EntityStatePdu) factory.createPdu(pdu);
            long key =
                EntityKey.of(
                    state.getExerciseID(),
                    state.getEntityID().getSite(),
                    state.getEntityID().getApplication(),
                    state.getEntityID().getEntity());
            heardAtNanos.compute(
                key,
                (unused, before) ->
                    (state.getEntityAppearance() & EntityStatePdu.DEACTIVATED) == 0
                        ? nowNanos
                        : null);
          }
          return true;
        },
        0);
    VirtualRun run = new VirtualRun(box);
    try (CaptureReader recorded = open(name)) {
      while (recorded.next()) {
        events.add(recorded.copy());
        run.receiveFromLan(recorded);
      }
    }
    run.runUntil(run.nowNanos() + 2 * Nanos.SECOND);
    assertThat(heardAtNanos)
        .hasSize(box.world().entities().size())
        .allSatisfy((key, nanos) -> assertThat(box.world().entities().find(key)).isNotNull());
    run.runUntil(run.nowNanos() + 150 * Nanos.SECOND);
    assertThat(heardAtNanos).isEmpty();
    assertThat(delivered)
        .containsExactlyElementsOf(events.stream().filter(RecordingsTest::isEvent).toList());
    assertThat(box.counters().get(CoreFigure.ENTITIES_CREATED)).isPositive();
  }

  @Test
  void everySampleOfEveryTypeIsTakenWhole() throws IOException {
    Box box = new Box(BoxSettings.DEFAULT);
    try (Stream<Path> files = Files.list(Needs.shared("captures/pdus"))) {
      for (Path file : files.toList()) {
        byte[] datagram = Files.readAllBytes(file);
        box.receiveFromLan(datagram, 0, datagram.length, Endpoint.UNKNOWN, 0);
        assertThat(box.counters().get(CoreFigure.PDUS_MALFORMED)).as(file.toString()).isZero();
      }
    }
    assertThat(box.counters().get(CoreFigure.PDUS_RECEIVED)).isGreaterThan(30);
  }
}
