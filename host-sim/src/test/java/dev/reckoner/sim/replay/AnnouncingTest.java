package dev.reckoner.sim.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.box.Box;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DesignatorPdu;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.SignalPdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.replay.Showing.Sent;
import dev.reckoner.testing.State;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a replay adds to the capture: announcements, heartbeats and final reports. */
class AnnouncingTest {
  private static final long TANK = EntityKey.of(1, 1, 1, 1);
  private static final long LOOSE_RADIO = EntityKey.of(1, 5, 5, 5);
  private static final List<String> ALL_ON =
      List.of(
          "radio 1:1:1",
          "iff 1:1:1",
          "system 1 [1]",
          "system 2 [1]",
          "designator 1:1:1",
          "radio 5:5:5");

  @TempDir Path folder;

  private static byte[] comment() {
    return State.other(22, 32, "9:9:0");
  }

  private static byte[] emission(int version, int system, int beam) {
    return EmissionPdu.create(
        version, TANK, EmissionPdu.system(system, 1, 1, EmissionPdu.beam(beam, 1, 1e9f)));
  }

  /**
   * A parked tank with one of everything, and a radio with no entity, from 10 s on for a minute.
   */
  private static Scripted equipped(int version) {
    Scripted capture = new Scripted().at(0, comment());
    for (int second = 10; second <= 70; second += 5) {
      capture.at(
          second,
          State.of(1).version(version).bytes(),
          emission(version, 1, 1),
          emission(version, 2, 1),
          IffPdu.create(version, TANK, IffPdu.TRANSPONDER),
          DesignatorPdu.create(version, TANK, 0, 1688, 5));
      for (long owner : List.of(TANK, LOOSE_RADIO)) {
        capture.toPort(
            3001,
            second,
            TransmitterPdu.create(version, owner, 1, TransmitterPdu.ON, 251_000_000, 25_000));
      }
    }
    return capture;
  }

  /** All that a box has as being on. */
  private static List<String> whatIsOn(Box box) {
    List<String> on = new ArrayList<>();
    box.world()
        .emitters()
        .table()
        .forEach(
            emitter -> {
              byte[] pdu = emitter.pdu();
              String id = EntityKey.format(emitter.owner());
              String words =
                  switch (emitter.kind()) {
                    case TRANSMITTER -> pdu[28] == 0 ? "" : "radio " + id;
                    case IFF -> (pdu[44] & 1) == 0 ? "" : "iff " + id;
                    case DESIGNATOR -> "designator " + id;
                    case EMISSION ->
                        "system "
                            + emitter.number()
                            + " "
                            + Stream.iterate(49, at -> at + 52)
                                .limit(pdu[29])
                                .map(at -> pdu[at])
                                .toList();
                  };
              on.add(words);
            });
    on.removeIf(String::isEmpty);
    return on;
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 7})
  void everythingIsAnnouncedAtOnceOnItsOwnPort(int version) {
    try (Showing showing = Showing.from(equipped(version).writeIn(folder), 31, 1).until(0.001)) {
      assertThat(whatIsOn(showing.boxAt(0.001))).containsExactlyInAnyOrderElementsOf(ALL_ON);
      assertThat(showing.byArrival().pictureAt(0.001)).containsOnlyKeys("1:1:1");
      assertThat(showing.ofType(Pdu.EMISSION)).hasSize(1);
      assertThat(showing.sent)
          .allMatch(sent -> sent.port == (sent.type() == Pdu.TRANSMITTER ? 3001 : 3000));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 7})
  void aJumpBackSwitchesOffWhatHadNotBegunAndThenDeactivatesItsEntity(int version) {
    try (Showing showing = Showing.from(equipped(version).writeIn(folder), 31, 1)) {
      showing.until(1).replay.jumpTo(Nanos.SECOND);
      showing.until(2);
      assertThat(showing.byArrival().pictureAt(1.1)).isEmpty();
      // A box drops an entity's emitters with it, so it must not see the final report here.
      Sent finalReport = showing.ofType(Pdu.ENTITY_STATE).get(1);
      assertThat(showing.sent.subList(showing.sent.indexOf(finalReport) + 1, showing.sent.size()))
          .noneMatch(sent -> EntityStatePdu.key(sent.bytes, 0) == TANK);
      showing.sent.remove(finalReport);
      assertThat(whatIsOn(showing.boxAt(1.1))).isEmpty();
    }
  }

  @Test
  void aParkedEntityIsAnnouncedTwiceInCaseOneIsLost() {
    Path capture =
        new Scripted().at(0, State.of(1).version(7).bytes()).at(100, comment()).writeIn(folder);
    try (Showing showing = Showing.from(capture, 1, 1).until(50)) {
      assertThat(showing.sent).hasSize(2).allMatch(sent -> sent.seconds() < 5);
    }
  }

  @Test
  void aJumpBackTurnsOffABeamThatCameLater() {
    Path capture = equipped(7).at(32, emission(7, 1, 2)).writeIn(folder);
    try (Showing showing = Showing.from(capture, 33, 1)) {
      showing.until(1).replay.jumpTo(21 * Nanos.SECOND);
      showing.until(2);
      assertThat(whatIsOn(showing.boxAt(0.5))).contains("system 1 [1, 2]");
      assertThat(whatIsOn(showing.boxAt(1.1))).containsExactlyInAnyOrderElementsOf(ALL_ON);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void nothingFallsSilentInAPauseOrASlowReplay(boolean paused) {
    Path capture =
        equipped(6)
            .at(30, State.other(Pdu.RECEIVER, 36, "1:1:1"), State.other(33, 136, "1:1:7"))
            .writeIn(folder);
    try (Showing showing = Showing.from(capture, 31, 0.01)) {
      showing.replay.setPaused(paused);
      showing.until(300);
      for (int type :
          List.of(
              Pdu.ENTITY_STATE,
              Pdu.EMISSION,
              Pdu.IFF,
              Pdu.DESIGNATOR,
              Pdu.TRANSMITTER,
              Pdu.RECEIVER,
              33)) {
        double lastS = 0;
        for (Sent sent : showing.ofType(type)) {
          assertThat(sent.seconds() - lastS).isLessThanOrEqualTo(type == Pdu.TRANSMITTER ? 2 : 5);
          lastS = sent.seconds();
        }
        assertThat(lastS).as("type %d", type).isGreaterThan(295);
      }
      assertThat(showing.ofType(Pdu.ENTITY_STATE))
          .allMatch(sent -> has(sent, EntityStatePdu.FROZEN) == paused);
    }
  }

  private static boolean has(Sent state, int appearanceBit) {
    return (EntityStatePdu.appearance(state.bytes, 0) & appearanceBit) != 0;
  }

  @Test
  void whatTimedOutInTheCaptureDoesNotLingerInAFastReplay() {
    try (Showing showing =
        Showing.from(equipped(6).at(200, comment()).writeIn(folder), 69, 10).until(10)) {
      assertThat(showing.byArrival().pictureAt(1.28)).hasSize(1);
      assertThat(showing.byArrival().pictureAt(1.32)).isEmpty();
      assertThat(whatIsOn(showing.boxAt(2))).isEmpty();
    }
  }

  @Test
  void aHeldEntityStaysFrozenAndAliveAndMovesOnAfterTheStart() {
    Path capture =
        new Scripted()
            .at(0, State.of(1).speed(10).bytes())
            .at(2, State.other(Pdu.STOP_FREEZE, 40, "9:9:0", "65535:65535:65535"))
            .at(600, State.other(Pdu.START_RESUME, 44, "9:9:0", "65535:65535:65535"))
            .at(610, comment())
            .writeIn(folder);
    try (Showing showing = Showing.from(capture, 400, 4).toEnd()) {
      List<Double> timesS = List.of(0.1, 49.0, 52.0);
      var pictures =
          Inspected.picturesAt(capture, timesS.stream().map(realS -> 400 + 4 * realS).toList());
      for (int i = 0; i < timesS.size(); i++) {
        assertThat(pictures.get(i).get("entities")).hasSize(1);
        showing.byArrival().assertAgrees(timesS.get(i), pictures.get(i), 0.01, 0.01);
      }
    }
  }

  @Test
  void aChangeOfSpeedReissuesOnlyWhatMoves() {
    Path capture =
        new Scripted()
            .at(
                0,
                State.of(1).bytes(),
                State.of(2).speed(10).bytes(),
                State.of(3).part(4107, 0).part(4108, 0.1).bytes())
            .at(9, comment())
            .writeIn(folder);
    try (Showing showing = Showing.from(capture, 0, 1)) {
      showing.until(2).replay.setSpeed(2);
      List<Sent> reissued = showing.until(3).sent.subList(3, showing.sent.size());
      assertThat(reissued)
          .extracting(sent -> Bytes.u16(sent.bytes, 16))
          .containsExactlyInAnyOrder(2, 3);
    }
  }

  @Test
  void tenThousandAreAnnouncedWithinASecondAndNeverInABurst() {
    Scripted capture = new Scripted().at(9, comment());
    for (int number = 1; number <= 10_000; number++) {
      capture.at(0, State.of(number).speed(100).bytes());
    }
    try (Showing showing = Showing.from(capture.writeIn(folder), 1, 4).until(1)) {
      assertThat(showing.byArrival().pictureAt(1).values())
          .hasSize(10_000)
          .allSatisfy(
              state -> assertThat(state.getEntityLocation().getY()).isCloseTo(500, within(0.01)));
      // Linux's usual buffer holds over 200 of them.
      for (int i = 200; i < showing.sent.size(); i++) {
        assertThat(showing.sent.get(i).seconds() - showing.sent.get(i - 200).seconds())
            .isGreaterThan(0.01);
      }
    }
  }

  @Test
  void anUpdateOrASignalNeverComesBeforeItsAnnouncement() {
    Scripted capture = new Scripted().at(9, comment());
    for (int number = 1; number <= 2000; number++) {
      long key = EntityKey.of(1, 1, 1, number);
      capture.at(0, State.of(number).bytes(), TransmitterPdu.create(6, key, 1, 2, 251_000_000, 0));
      capture.at(
          1.001,
          number % 2 == 0
              ? State.of(number).asUpdate()
              : SignalPdu.create(6, key, 1, 1, 8000, 4, 4));
    }
    try (Showing showing = Showing.from(capture.writeIn(folder), 1, 1).until(1)) {
      assertThat(showing.sent).hasSize(6000);
      int[] seen = new int[2001];
      for (Sent sent : showing.sent) {
        int before = seen[Bytes.u16(sent.bytes, 16)]++;
        assertThat(before)
            .isEqualTo(
                sent.type() == Pdu.ENTITY_STATE ? 0 : sent.type() == Pdu.TRANSMITTER ? 1 : 2);
      }
    }
  }

  @Test
  void anIdThatHasAnotherTypeAfterAJumpIsDeactivatedFirst() {
    Path capture =
        new Scripted()
            .at(0, State.of(1).type(1, 1).bytes())
            .at(20, State.of(1).type(1, 2).bytes())
            .at(40, comment())
            .writeIn(folder);
    try (Showing showing = Showing.from(capture, 1, 1)) {
      showing.until(1).replay.jumpTo(21 * Nanos.SECOND);
      assertThat(showing.until(2).sent)
          .extracting(sent -> has(sent, EntityStatePdu.DEACTIVATED))
          .containsExactly(false, true, false);
    }
  }

  @Test
  void aLoopDropsTheLeadInAndKeepsTheRate() {
    Path capture =
        new Scripted()
            .toPort(53, 0, new byte[9])
            .at(100, comment())
            .at(102, comment())
            .writeIn(folder);
    try (Showing showing = Showing.from(capture, 0, 1, "loop").until(9)) {
      assertThat(showing.sent).extracting(Sent::seconds).containsExactly(0.0, 2.0, 4.0, 6.0, 8.0);
    }
  }

  @Test
  void onlyOnRequestDoesTheEndOrAStopDeactivate() {
    Path capture = equipped(7).writeIn(folder);
    for (double speed : new double[] {1, 2, Double.POSITIVE_INFINITY}) {
      for (double fromS : new double[] {0, 31}) {
        assertThat(isLeftOn(Showing.from(capture, fromS, speed))).isTrue();
        assertThat(isLeftOn(Showing.from(capture, fromS, speed, "deactivate"))).isFalse();
      }
    }
    assertThat(isLeftOn(stopped(Showing.from(capture, 0, 2)))).isTrue();
    assertThat(isLeftOn(stopped(Showing.from(capture, 0, 1, "deactivate")))).isFalse();
  }

  private static Showing stopped(Showing showing) {
    showing.until(20).replay.interrupt();
    showing.replay.finish();
    return showing;
  }

  @Test
  void aSpanThatIsShorterThanItsAnnouncementStillAnnouncesAll() {
    Scripted capture = new Scripted().at(9, comment());
    for (int number = 1; number <= 1000; number++) {
      capture.at(0, State.of(number).bytes());
    }
    Span instant = new Span(Nanos.SECOND, Nanos.SECOND + Nanos.MILLISECOND);
    try (Showing showing = new Showing(capture.writeIn(folder), Showing.settings(instant, 1))) {
      assertThat(showing.toEnd().byArrival().pictureAt(1)).hasSize(1000);
    }
  }

  private static boolean isLeftOn(Showing showing) {
    try (showing) {
      List<Sent> sent = showing.toEnd().sent;
      Box box = showing.boxAt(sent.get(sent.size() - 1).seconds());
      return box.world().entities().size() > 0 || !whatIsOn(box).isEmpty();
    }
  }
}
