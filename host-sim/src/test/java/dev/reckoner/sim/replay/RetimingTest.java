package dev.reckoner.sim.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.SignalPdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.sim.replay.Showing.Sent;
import dev.reckoner.testing.State;
import edu.nps.moves.dis.AggregateStatePdu;
import edu.nps.moves.dis.CollisionElasticPdu;
import edu.nps.moves.dis.CollisionPdu;
import edu.nps.moves.dis.DesignatorPdu;
import edu.nps.moves.dis.DetonationPdu;
import edu.nps.moves.dis.EntityStateUpdatePdu;
import edu.nps.moves.dis.FirePdu;
import edu.nps.moves.dis.Vector3Float;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a replay does to the rates and times in the recorded PDUs. */
class RetimingTest {
  @TempDir Path folder;

  private List<Sent> played(Scripted capture, double speed, String... flags) {
    try (Showing showing = Showing.from(capture.writeIn(folder), 0, speed, flags)) {
      return showing.toEnd().sent;
    }
  }

  private byte[] playedAlone(byte[] datagram, double speed) {
    return played(new Scripted().at(0, datagram), speed).get(0).bytes;
  }

  private static byte[] unstamped(byte[] pdu) {
    return State.numbered(pdu.clone(), 0);
  }

  /** Open-DIS says where the vector lies, by writing the PDU with it as recorded and as scaled. */
  private <T extends edu.nps.moves.dis.Pdu> void assertScales(
      Supplier<T> blank, Function<T, Vector3Float> vector, float factor) {
    Function<Float, byte[]> written =
        size -> {
          T pdu = blank.get();
          vector.apply(pdu).setX(size);
          vector.apply(pdu).setY(-2 * size);
          vector.apply(pdu).setZ(3 * size);
          return pdu.marshal();
        };
    assertThat(unstamped(playedAlone(written.apply(1f), 4)))
        .isEqualTo(unstamped(written.apply(factor)));
  }

  @Test
  void everyPduWithARateHasItScaledAndNothingElse() {
    assertScales(FirePdu::new, FirePdu::getVelocity, 4);
    assertScales(DetonationPdu::new, DetonationPdu::getVelocity, 4);
    assertScales(CollisionPdu::new, CollisionPdu::getVelocity, 4);
    assertScales(CollisionElasticPdu::new, CollisionElasticPdu::getContactVelocity, 4);
    assertScales(DesignatorPdu::new, DesignatorPdu::getEntityLinearAcceleration, 16);
    assertScales(AggregateStatePdu::new, AggregateStatePdu::getVelocity, 4);
    assertScales(EntityStateUpdatePdu::new, EntityStateUpdatePdu::getEntityLinearVelocity, 4);
  }

  @Test
  void ratesOfPartsAreScaledInEveryPduOfABundle() {
    State slow = State.of(1).version(7).speed(3).part(4107, 0.3).part(4108, 0.125);
    State fast = State.of(1).version(7).speed(12).part(4107, 0.3).part(4108, 0.5);
    byte[] sent = playedAlone(State.join(slow.bytes(), slow.asUpdate()), 4);
    int first = slow.bytes().length;
    assertThat(unstamped(Arrays.copyOf(sent, first))).isEqualTo(fast.bytes());
    assertThat(unstamped(Arrays.copyOfRange(sent, first, sent.length))).isEqualTo(fast.asUpdate());
  }

  @Test
  void partsThatAreDoublesStaySoEvenWhereAValueCouldBeEither() {
    Function<Double, byte[]> turning =
        rate -> {
          byte[] record = new byte[VariableRecord.BYTES];
          Bytes.putI32(record, 4, 4108);
          Bytes.putF64(record, 8, rate);
          return State.of(1).record(record).bytes();
        };
    List<Sent> sent = played(new Scripted().at(0, turning.apply(0.7)).at(1, turning.apply(0.5)), 4);
    assertThat(Bytes.f64(sent.get(0).bytes, 152)).isCloseTo(2.8, within(1e-6));
    assertThat(Bytes.f64(sent.get(1).bytes, 152)).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1000, 1e6, 1e300, 1e-300})
  void aBoxTakesTheStatesAtAnySpeed(double speed) {
    State jet = State.of(1).algorithm(4).speed(300).vector(EntityStatePdu.ACCELERATION, 0, 50, 0);
    Path capture = new Scripted().at(0, jet.bytes()).at(5, jet.bytes()).writeIn(folder);
    try (Showing showing = Showing.from(capture, 0, speed).until(1)) {
      var counters = showing.boxAt(1).counters();
      assertThat(counters.get(CoreFigure.PDUS_MALFORMED)).isZero();
      assertThat(counters.get(CoreFigure.ENTITIES_CREATED)).isEqualTo(1);
    }
  }

  @Test
  void whatWasMalformedGoesOutAsItWas() {
    byte[] notFinite = State.of(1).speed(Double.NaN).stampS(5).bytes();
    byte[] cutShort = Arrays.copyOf(State.of(2).speed(3).bytes(), 100);
    assertThat(played(new Scripted().at(0, notFinite, cutShort, new byte[0]), 4))
        .extracting(sent -> sent.bytes)
        .containsExactly(notFinite, cutShort, new byte[0]);
  }

  /** A jet at 300 m/s whose clock is 1000 s off, behind a network with up to 40 ms of jitter. */
  private static Scripted jitteryJet(boolean absolute) {
    Random random = new Random(1);
    Scripted capture = new Scripted();
    for (int i = 0; i < 200; i++) {
      double sentS = i * 0.5;
      int stamp = Timestamp.of(Nanos.ofSeconds(1000 + sentS), absolute);
      capture.at(
          sentS + random.nextDouble() * 0.04,
          State.of(1).at(300 * sentS).speed(300).stamp(stamp).bytes());
    }
    return capture;
  }

  @ParameterizedTest
  @CsvSource({"4,true", "4,false", "0.5,true", "0.25,false", "0.02,true"})
  void theRecordedJitterStaysOutAndStampsKeepTheirKind(double speed, boolean absolute) {
    Path capture = jitteryJet(absolute).writeIn(folder);
    try (Showing raw = Showing.from(capture, 20, 1, "raw").toEnd();
        Showing showing = Showing.from(capture, 20, speed).toEnd()) {
      assertThat(meanJumpM(showing)).isLessThan(meanJumpM(raw) / 3);
      List<Double> timesS = IntStream.range(0, 50).mapToObj(i -> 20.25 + i * 1.37).toList();
      List<JsonNode> pictures = Inspected.picturesAt(capture, timesS);
      for (OpenDisReceiver receiver : List.of(showing.byArrival(), showing.byStamps())) {
        for (int i = 0; i < timesS.size(); i++) {
          receiver.assertAgrees((timesS.get(i) - 20) / speed, pictures.get(i), 0.01, 0.01);
        }
      }
      assertThat(showing.sent)
          .allMatch(sent -> Timestamp.isAbsolute(Pdu.timestamp(sent.bytes, 0)) == absolute)
          .allMatch(sent -> Math.abs(sent.stampedS() - sent.seconds()) < 1e-5);
      assertThat(showing.boxAt(80 / speed).scorecard(1).get(0)).containsEntry("clock_faults", 0L);
    }
  }

  private static double meanJumpM(Showing showing) {
    return showing.byArrival().jumps().stream()
        .mapToDouble(jump -> jump[0])
        .average()
        .orElseThrow();
  }

  @Test
  void aStateThatCameOutOfOrderDoesNotMoveItsEntityBack() {
    Scripted capture = new Scripted();
    for (int tenth : new int[] {0, 1, 3, 2, 4}) {
      capture.at(
          tenth == 2 ? 0.31 : tenth * 0.1,
          State.of(1).at(tenth).speed(10).stampS(50 + tenth * 0.1).bytes());
    }
    assertThat(played(capture, 2))
        .extracting(sent -> Math.round(Bytes.f64(sent.bytes, 56)))
        .containsExactly(0L, 1L, 3L, 4L);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 77})
  void aStuckClockGivesWayToTheTimeOfSending(double stampS) {
    Scripted capture = new Scripted();
    for (int i = 0; i < 50; i++) {
      capture.at(i * 0.1, State.of(1).stampS(stampS).bytes());
    }
    assertThat(played(capture, 2))
        .allMatch(sent -> Math.abs(sent.stampedS() - sent.seconds()) < 1e-5);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, Double.POSITIVE_INFINITY})
  void aPlainReplayIsTheCaptureAndNothingElse(double speed) {
    byte[] first = State.of(1).speed(5).stampS(900).bytes();
    byte[] second = State.of(2).stampS(930).bytes();
    List<Sent> sent =
        played(new Scripted().toPort(53, 0, new byte[9]).at(7, first).at(37, second), speed);
    assertThat(sent).extracting(each -> each.bytes).containsExactly(first, second);
    assertThat(sent)
        .extracting(each -> each.nanos)
        .containsExactly(0L, Nanos.ofSeconds(30 / speed));
  }

  @Test
  void aSendersClockRunsOnWhenAPlainReplayIsPaused() {
    Path capture =
        new Scripted()
            .at(0, State.of(1).stampS(900).bytes())
            .at(5, State.of(1).stampS(905).bytes())
            .writeIn(folder);
    try (Showing showing = Showing.from(capture, 0, 1)) {
      showing.until(2).replay.setPaused(true);
      showing.until(12).replay.setPaused(false);
      assertThat(showing.toEnd().sent)
          .hasSizeGreaterThan(4)
          .allSatisfy(
              sent ->
                  assertThat(
                          OpenDisReceiver.secondsBetweenStamps(
                              showing.sent.get(0).bytes, sent.bytes))
                      .isCloseTo(sent.seconds(), within(1e-4)));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStopThatWasEightSecondsAheadIsTwoAheadAtFourTimes(boolean absolute) {
    byte[] stop =
        State.numbered(
            State.other(Pdu.STOP_FREEZE, 40, "9:9:0", "65535:65535:65535"),
            Timestamp.of(0, absolute));
    Bytes.putI32(stop, 24, (int) (Scripted.START_NANOS / Timestamp.HOUR_NANOS));
    Bytes.putI32(stop, 28, Timestamp.of(8 * Nanos.SECOND, true));
    byte[] sent = playedAlone(stop, 4);
    assertThat(Bytes.i32(sent, 24)).isEqualTo(499_999);
    assertThat(Bytes.i32(sent, 28)).isEqualTo(Timestamp.of(3599 * Nanos.SECOND, true));
  }

  @Test
  void damagedPdusNeverStopAReplayNorChangeTheirLength() {
    long key = 0x1_0001_0001_0001L;
    List<byte[]> sound =
        List.of(
            State.of(1).algorithm(8).speed(9).part(4107, 1).part(4108, 1).bytes(),
            State.of(1).part(4108, 1).asUpdate(),
            EmissionPdu.create(7, key, EmissionPdu.system(1, 1, 1, EmissionPdu.beam(1, 1, 1, key))),
            State.other(Pdu.STOP_FREEZE, 40, "1:1:1", "1:1:1"),
            State.other(Pdu.TRANSMITTER, 200, "1:1:1"));
    Random random = new Random(7);
    Scripted capture = new Scripted();
    List<Integer> lengths = new ArrayList<>();
    for (int i = 0; i < 30_000; i++) {
      byte[] pdu = sound.get(random.nextInt(sound.size())).clone();
      pdu[2] = random.nextBoolean() ? pdu[2] : (byte) random.nextInt(75);
      pdu[random.nextInt(pdu.length)] = (byte) random.nextInt();
      if (random.nextInt(3) == 0) {
        pdu = Arrays.copyOf(pdu, 12 + random.nextInt(pdu.length));
        Pdu.putLength(pdu, 0, random.nextBoolean() ? pdu.length : 0);
      }
      capture.at(i * 0.001, State.numbered(pdu, 0));
      lengths.add(pdu.length);
    }
    try (Showing showing = Showing.from(capture.writeIn(folder), 0, 0.5)) {
      showing.until(20).replay.setPaused(true);
      showing.until(22).replay.jumpTo(0);
      showing.until(24).replay.setPaused(false);
      assertThat(showing.toEnd().sent)
          .extracting(sent -> sent.bytes.length)
          .containsSubsequence(lengths);
    }
  }

  @Test
  void muteCutsVoiceOutOfBundlesAtOtherSpeedsOnly() {
    byte[] voice = SignalPdu.create(7, 0x1_0001_0001_0001L, 1, SignalPdu.MU_LAW, 8000, 4, 4);
    byte[] link = SignalPdu.create(7, 0x1_0001_0001_0001L, 2, SignalPdu.RAW_BINARY, 0, 0, 8);
    Scripted capture = new Scripted().at(0, voice).at(1, State.join(voice, new byte[4], link));
    assertThat(played(capture, 2, "mute"))
        .extracting(sent -> unstamped(sent.bytes))
        .containsExactly(link);
    assertThat(played(capture, 1, "mute")).hasSize(2);
    assertThat(played(capture, 2)).hasSize(2);
  }
}
