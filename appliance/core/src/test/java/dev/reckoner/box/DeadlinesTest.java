package dev.reckoner.box;

import static dev.reckoner.box.Script.delaysS;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.box.Rig.Sent;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.IffPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.SignalPdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.testing.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The promises that a capped DIS host has for events, voice, heartbeats and data. */
@ExtendWith(Rig.Audit.class)
class DeadlinesTest {
  private static final byte[] DATA = State.other(Script.DATA, 40, "2:2:0", "65535:65535:65535");

  private static Rig capped(int cap, String ownship) {
    return Rig.withDisHost(
        set -> {
          set.maxPacketsPerSecond = cap;
          set.disHost.ownship = ownship;
        });
  }

  private static double percentile99(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() * 99 / 100);
  }

  /** The longest that any entity went unsent between two of its states after that time. */
  private static double longestGapS(Rig rig, double fromS) {
    Map<Integer, Double> lastS = new HashMap<>();
    double longest = 0;
    for (Sent sent : rig.sent(Sent::isState)) {
      Double before = lastS.put(sent.number(), sent.atS);
      longest = before == null || sent.atS < fromS ? longest : Math.max(longest, sent.atS - before);
    }
    return longest;
  }

  @ParameterizedTest
  @CsvSource({"500, 266, 0.0033", "500, 266, 0", "1000, 3000, 0.0033", "1000, 3000, 0"})
  void sixRadiosAreOnTimeAndNoStateIsSentTwice(int cap, int entities, double apartS) {
    Script script = new Script().aircraft(entities, 60);
    IntStream.rangeClosed(1, 6).forEach(i -> script.stream(i * apartS, 59, 50, Script.voice(i)));
    Rig rig = script.play(cap);

    assertThat(delaysS(rig, Pdu.SIGNAL)).hasSize(6 * 59 * 50);
    assertThat(percentile99(delaysS(rig, Pdu.SIGNAL))).isLessThan(0.02);
    assertThat(rig.count(HostFigure.DELAY_VOICE_MAX_MS)).isLessThan(20);
    assertThat(rig.sent(sent -> sent.isState() && sent.atS > 10).size() / 50.0)
        .isLessThan(1.04 * entities / 5);
    assertThat(rig.sent(Sent::isRemoval)).isEmpty();
    assertThat(longestGapS(rig, 0)).isLessThanOrEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({"500, 0, 0", "1000, 1000, 0", "200, 0, 1400"})
  void voiceAndLoneEventsAreOnTimeBesideAFloodOfCorrections(int cap, int burst, int bundleBytes) {
    Script script = new Script().corrections(700, 20).stream(0.5, 18, 3.1, Script.detonation());
    IntStream.rangeClosed(1, 3).forEach(i -> script.stream(i / 1e3, 19, 50, Script.voice(i)));
    Rig rig =
        Rig.withDisHost(
            set -> {
              set.maxPacketsPerSecond = cap;
              set.burst = burst;
              set.bundleBytes = bundleBytes;
            });
    script.play(rig, 18);

    assertThat(rig.count(HostFigure.CAP_USED_PERCENT)).isGreaterThanOrEqualTo(95);
    assertThat(rig.count(HostFigure.VOICE_DROPPED)).isZero();
    assertThat(rig.count(HostFigure.DELAY_EVENTS_MAX_MS)).isLessThanOrEqualTo(2);
    assertThat(rig.count(HostFigure.DELAY_VOICE_MAX_MS)).isLessThanOrEqualTo(20);
  }

  @Test
  void aLoneEventMakesNoHoleInACallThatFillsASmallCap() {
    for (int step = 0; step < 50; step++) {
      // The salvo leaves a pause that comes round again each second.
      Script script = new Script().stream(2, 0.003, 1000, Script.detonation());
      script.stream(0, 7, 20, Script.voice(1)).stream(0, 7, 30, DATA);
      script.once(5 + step / 50.0, Script.detonation());
      Rig rig =
          Rig.withDisHost(
              set -> {
                set.maxPacketsPerSecond = 20;
                set.bundleBytes = 1400;
              });
      long droppedBySalvo = script.play(rig, 4).count(HostFigure.VOICE_DROPPED);
      script.play(rig, 8).at(8);

      assertThat(rig.count(HostFigure.VOICE_DROPPED)).as("step %d", step).isEqualTo(droppedBySalvo);
    }
  }

  @Test
  void anEventDoesNotTakeAlongTheBacklogOfANewEntity() {
    Script script = new Script().stream(0, 4, 50, Script.voice(2));
    // The data spends the burst, so that the new entity is still waiting when it fires.
    script.stream(2, 0.001, 20_000, DATA).once(2.001, State.of(1).bytes());
    for (int i = 0; i < 300; i++) {
      script.once(2.001, emission(1, 1, (float) (9e9 + i * 1e6)));
    }
    script.once(2.001, State.other(Pdu.FIRE, 96, "1:1:1"));
    Rig rig = script.play(200);
    rig.at(6);

    assertThat(delaysS(rig, Pdu.FIRE)).singleElement().matches(delayS -> delayS < 0.06);
    assertThat(rig.count(HostFigure.VOICE_DROPPED)).isZero();
    assertThat(delaysS(rig, Pdu.EMISSION).size()).isGreaterThanOrEqualTo(300);
  }

  @Test
  void aCallAfterALongSilenceIsNotCutByABurstOfData() {
    Script script = new Script().stream(69.9, 0.05, 10_000, DATA);
    script.stream(0, 1, 50, Script.voice(1)).stream(70, 2, 50, Script.voice(1));
    Rig rig =
        Rig.withDisHost(
            set -> {
              set.maxPacketsPerSecond = 500;
              set.burst = 500;
            });
    script.play(rig, 73).at(73);

    assertThat(rig.sent(sent -> sent.type() == Pdu.SIGNAL && sent.atS >= 70)).hasSize(100);
  }

  @ParameterizedTest
  @CsvSource({"3000, 500", "4000, 500", "4000, 1000000"})
  void aSalvoGoesAsFastAsTheCapAllowsAndShedsNothing(int entities, double perSecond) {
    Rig rig =
        new Script()
            .aircraft(entities, 40).stream(20, 500 / perSecond, perSecond, Script.detonation())
                .play(1000);

    assertThat(rig.sent(Sent::isRemoval)).isEmpty();
    assertThat(delaysS(rig, Pdu.DETONATION))
        .hasSize(500)
        .allMatch(delayS -> delayS < (perSecond < 1000 ? 0.025 : 0.51));
    assertThat(longestGapS(rig, 0)).isBetween(5.0, 6.0);
    assertThat(rig.count(HostFigure.HEARTBEATS_LATE)).isPositive();
    assertThat(longestGapS(rig, 30)).isLessThanOrEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({"10, 1, 0", "10, 1, 1", "10, 1, 10", "10, 5, 0", "15, 2, 15", "25, 1, 0", "40, 1, 1"})
  void heartbeatsNeverTakeTheWholeOfASmallCap(int cap, int heartbeatS, int burst) {
    for (int entities = 1; entities <= cap * heartbeatS; entities++) {
      Rig rig =
          Rig.withDisHost(
              set -> {
                set.maxPacketsPerSecond = cap;
                set.heartbeatNanos = heartbeatS * Nanos.SECOND;
                set.burst = burst;
              });
      IntStream.range(0, entities).forEach(i -> rig.lan(0, State.of(i).version(7)));
      rig.lan(20, DATA);
      rig.at(20 + 2 * heartbeatS);

      assertThat(delaysS(rig, Script.DATA)).as("beside %d entities", entities).hasSize(1);
    }
  }

  @Test
  void munitionsThatBrieflyOverfillTheCapShedNothing() {
    Script script = new Script().aircraft(4500, 30);
    for (int i = 10_000; i < 10_300; i++) {
      script.once(20, State.of(i).bytes()).once(22, State.of(i).deactivated().bytes());
    }
    assertThat(script.play(1000).sent(Sent::isRemoval))
        .isNotEmpty()
        .allMatch(sent -> sent.number() >= 10_000);
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 600})
  void anOverloadThatLastsShedsAndTheEntitiesReturnWithinAHeartbeat(int eventsPerSecond) {
    Script script =
        new Script().aircraft(4000, 60).stream(10, 30, eventsPerSecond, Script.detonation());
    Rig rig = script.play(capped(1000, "1:1:1"), 12);
    assertThat(rig.count(HostFigure.ENTITIES_SHED)).isZero();
    assertThat(script.play(rig, 40).count(HostFigure.ENTITIES_SHED)).isGreaterThan(1000);
    assertThat(rig.count(HostFigure.DELAY_EVENTS_MEDIAN_MS)).isLessThanOrEqualTo(2);

    Map<Integer, Boolean> removed = new HashMap<>();
    script
        .play(rig, 45)
        .sent(Sent::isState)
        .forEach(sent -> removed.put(sent.number(), sent.isRemoval() || sent.atS < 39));
    assertThat(removed.values().stream().filter(gone -> gone).count()).isZero();
  }

  @Test
  void aDetonationDoesNotWaitBehindAFloodOfDataWhichIsSeenToBeLate() {
    Rig rig =
        new Script()
            .aircraft(500, 60).stream(0, 60, 1000, DATA).once(60, Script.detonation()).play(1000);

    assertThat(delaysS(rig, Pdu.DETONATION)).singleElement().matches(delayS -> delayS < 0.002);
    assertThat(rig.sent(sent -> sent.type() == Script.DATA).stream().map(Script::writtenAtS))
        .isSorted();
    assertThat(rig.count(HostFigure.LONGEST_WAIT_MS)).isGreaterThan(2000);
    assertThat(rig.count(HostFigure.PDUS_OVERDUE)).isPositive();
    assertThat(longestGapS(rig, 0)).isLessThanOrEqualTo(5);
  }

  @Test
  void dataForSomebodyElseWaitsBehindEverythingThatIsForThisHost() {
    Script script =
        new Script()
            .corrections(200, 20).stream(
                0, 20, 400, State.other(Script.DATA, 40, "2:2:0", "7:7:0"));
    Rig rig = script.play(capped(500, "1:1:1"), 20);

    assertThat(rig.sent(sent -> sent.atS > 1)).hasSizeGreaterThan(9000).allMatch(Sent::isState);
    assertThat(rig.count(HostFigure.LONGEST_WAIT_MS)).isGreaterThan(2000);
    rig.at(60);
    assertThat(delaysS(rig, Script.DATA)).hasSize(8000);
  }

  @Test
  void dataForThisHostGoesBeforeOtherData() {
    Script script =
        new Script()
            .stream(0, 10, 1000, State.other(200, 40)).stream(
                1, 5, 10, State.other(Script.DATA, 40, "2:2:0", "1:1:0"));
    assertThat(delaysS(script.play(capped(500, "1:1:1"), 10), Script.DATA))
        .hasSize(50)
        .allMatch(delayS -> delayS < 0.037);
  }

  @ParameterizedTest
  @CsvSource({"100, 0.04", "400, 1.1"})
  void dataThatFitsBesideTheHeartbeatsIsNotHeldUpByCorrections(int perSecond, double longestS) {
    Rig rig = new Script().corrections(200, 30).stream(2, 25, perSecond, DATA).play(500);
    assertThat(delaysS(rig, Script.DATA))
        .hasSize(25 * perSecond)
        .allMatch(delayS -> delayS < longestS);
  }

  @Test
  void entitiesThatAppearedTogetherDoNotKeepDataWaitingAtEachHeartbeat() {
    Script script = new Script().stream(15, 20, 150, DATA);
    IntStream.range(0, 3000).forEach(i -> script.once(0, State.of(i).version(7).bytes()));
    assertThat(delaysS(script.play(1000), Script.DATA))
        .hasSize(3000)
        .allMatch(delayS -> delayS < 0.037);
  }

  @Test
  void underOverloadWholeTransmissionsGoTheFarthestFirst() {
    Script script = new Script().aircraft(266, 30);
    for (int radio = 1; radio <= 16; radio++) {
      for (int spurt = 0; spurt < 4; spurt++) {
        script.stream(6 + 5 * spurt + 0.101 * radio, 3, 50, Script.voice(10 * radio));
      }
    }
    Rig rig = script.play(capped(500, "1:1:1"), 30);

    Map<Integer, Long> heard =
        rig.sent(sent -> sent.type() == Pdu.SIGNAL).stream()
            .collect(groupingBy(Sent::number, counting()));
    assertThat(heard)
        .containsOnlyKeys(10, 20, 30, 40, 50, 60, 70, 80)
        .allSatisfy((radio, signals) -> assertThat(signals).isEqualTo(4 * 150));
    assertThat(percentile99(delaysS(rig, Pdu.SIGNAL))).isLessThan(0.02);
    assertThat(rig.count(HostFigure.TRANSMISSIONS_MUTED)).isEqualTo(8 * 4);
    assertThat(rig.count(HostFigure.VOICE_DROPPED)).isEqualTo(8 * 4 * 150);
    assertThat(rig.sent(Sent::isRemoval)).isEmpty();
  }

  @Test
  void aNearerRadioCutsAFarOneShortWhichIsHeardAgainIfItGoesOnAndOn() {
    Rig rig =
        new Script()
            .aircraft(20, 20).stream(6, 12, 50, Script.voice(20)).stream(8, 2, 50, Script.voice(2))
                .play(capped(80, "1:1:1"), 20);

    assertThat(rig.sent(sent -> sent.type() == Pdu.SIGNAL && sent.number() == 2)).hasSize(100);
    assertThat(
            rig.sent(sent -> sent.type() == Pdu.SIGNAL && sent.number() == 20).stream()
                .map(sent -> (int) (sent.atS - 0.001))
                .distinct())
        .containsSubsequence(6, 7, 13, 14, 15, 16, 17)
        .doesNotContain(8, 9, 10, 11, 12);
  }

  @Test
  void voiceThatASalvoHoldsUpIsDroppedAndCounted() {
    Rig rig =
        new Script()
            .stream(0, 3, 50, Script.voice(1)).stream(1, 0.0005, 1e6, Script.detonation())
                .play(1000);
    rig.at(4);

    assertThat(delaysS(rig, Pdu.SIGNAL))
        .allMatch(delayS -> delayS <= 0.15)
        .hasSize(150 - (int) rig.count(HostFigure.VOICE_DROPPED));
    assertThat(rig.count(HostFigure.VOICE_DROPPED))
        .isBetween(15L, 20L)
        .isEqualTo(rig.count(HostFigure.DROPPED_RADIO));
  }

  @Test
  void aSignalTakesItsTransmitterPastABacklog() {
    Script script = new Script();
    IntStream.range(100, 400)
        .forEach(i -> script.once(1, Script.transmitter(i, TransmitterPdu.ON)));
    Rig rig =
        script
            .once(1.1, Script.transmitter(1, TransmitterPdu.TRANSMITTING))
            .once(1.1, Script.voice(1))
            .play(100);
    rig.at(1.15);

    assertThat(rig.sent(sent -> sent.number() == 1))
        .extracting(Sent::type)
        .containsExactly(Pdu.TRANSMITTER, Pdu.SIGNAL);
  }

  @Test
  void aDataLinkAndItsTransmitterKeepTheirOrderBehindOtherData() {
    byte[] link = SignalPdu.create(7, Script.key(1), 1, SignalPdu.RAW_BINARY, 0, 0, 16);
    Rig rig =
        new Script()
            .stream(1, 0.1, 1000, DATA)
                .once(1.2, Script.transmitter(1, TransmitterPdu.TRANSMITTING))
                .once(1.2, link)
                .once(1.2, Script.transmitter(1, TransmitterPdu.OFF))
                .play(100);
    rig.at(3);

    assertThat(rig.sent(sent -> sent.number() == 1))
        .extracting(Sent::type)
        .containsExactly(Pdu.TRANSMITTER, Pdu.SIGNAL, Pdu.TRANSMITTER);
  }

  /** The exercise that docs/dis-feed.md sizes a cap for. */
  private static Rig workedExample(int cap) {
    Script script =
        new Script()
            .aircraft(2000, 30).stream(0, 30, 30, DATA).stream(0, 30, 10, Script.detonation());
    IntStream.rangeClosed(1, 4)
        .forEach(i -> script.stream(6 + 0.103 * i, 24, 50, Script.voice(10 * i)));
    for (int i = 1; i <= 100; i++) {
      byte[] radar =
          EmissionPdu.system(1, 1, 1, EmissionPdu.beam(1, EmissionPdu.SEARCH, (float) 9e9));
      script.stream(i / 20.0, 30, 0.2, EmissionPdu.create(7, Script.key(i), radar));
    }
    return script.play(capped(cap, "1:1:1"), 30);
  }

  @Test
  void theCapOfTheWorkedExampleCarriesEverythingAndALowerOneMutesARadio() {
    Rig sized = workedExample(710);
    assertThat(sized.sent(sent -> sent.atS >= 10).size() / 20.0).isBetween(665.0, 680.0);
    assertThat(
            List.of(HostFigure.ENTITIES_SHED, HostFigure.VOICE_DROPPED, HostFigure.HEARTBEATS_LATE))
        .allMatch(figure -> sized.count(figure) == 0);
    assertThat(sized.count(HostFigure.DELAY_EVENTS_MAX_MS)).isLessThanOrEqualTo(2);
    assertThat(sized.count(HostFigure.DELAY_VOICE_MAX_MS)).isLessThanOrEqualTo(2);
    assertThat(sized.count(HostFigure.DELAY_DATA_MAX_MS)).isLessThanOrEqualTo(37);

    Rig low = workedExample(600);
    assertThat(low.count(HostFigure.ENTITIES_SHED)).isZero();
    assertThat(low.sent(sent -> sent.type() == Pdu.SIGNAL).stream().map(Sent::number).distinct())
        .containsExactly(10, 20, 30);
  }

  private static byte[] emission(int system, int beam, float frequencyHz) {
    return EmissionPdu.create(
        7,
        Script.key(1),
        EmissionPdu.system(system, 1, 1, EmissionPdu.beam(beam, EmissionPdu.SEARCH, frequencyHz)));
  }

  @ParameterizedTest
  @CsvSource({"100, 7", "1000, 30"})
  void underPressureRepeatsGiveWayButTheHostTimesNothingOut(int cap, int copies) {
    Rig rig =
        new Script()
            .corrections(100, 30).stream(0.5, 30, 1, emission(1, 1, (float) 9e9)).stream(
                    0.5, 30, 1, emission(2, 1, (float) 9e9))
                .stream(0.5, 30, 1, IffPdu.create(7, Script.key(1), IffPdu.TRANSPONDER))
                .stream(0.5, 30, 1, Script.transmitter(1, TransmitterPdu.ON))
                .play(cap);

    assertThat(delaysS(rig, Pdu.EMISSION)).hasSizeBetween(2 * copies, 2 * copies + 2);
    assertThat(delaysS(rig, Pdu.IFF)).hasSizeBetween(copies, copies + 1);
    List<Sent> transmitters = rig.sent(sent -> sent.type() == Pdu.TRANSMITTER);
    assertThat(transmitters).hasSizeBetween(copies, copies + 1);
    assertThat(IntStream.range(1, transmitters.size()))
        .allMatch(i -> transmitters.get(i).atS - transmitters.get(i - 1).atS < 4.8);
  }

  @Test
  void noPartialEmissionIsLostOrUndoneByARepeat() {
    Script script = new Script().corrections(100, 3);
    int[][] beamAndGigahertz = {{1, 9}, {2, 9}, {2, 9}, {1, 8}, {1, 9}, {1, 9}, {1, 7}};
    for (int i = 0; i < beamAndGigahertz.length; i++) {
      script.once(
          2.5 + i / 1e3, emission(1, beamAndGigahertz[i][0], beamAndGigahertz[i][1] * (float) 1e9));
    }
    Rig rig = script.play(100);
    rig.at(6);

    assertThat(rig.sent(sent -> sent.type() == Pdu.EMISSION))
        .extracting(sent -> Math.round(1e3 * (Script.writtenAtS(sent) - 2.5)))
        .containsExactly(0L, 1L, 3L, 4L, 6L);
  }

  @Test
  void eachKindOfHostShowsTheDelayOfEachClassAndThenForgetsIt() {
    Script script = new Script().once(0.005, State.of(1).bytes());
    Stream.of(Script.detonation(), Script.voice(2), emission(1, 1, (float) 9e9), DATA)
        .forEach(pdu -> script.once(0.021, pdu).once(0.023, pdu).once(0.031, pdu));
    Rig rig = script.play(Rig.withDisHost(), 1);
    rig.at(1);

    for (String name : List.of("events", "voice", "emissions", "data")) {
      assertThat(rig.status("host.frames.delay_" + name + "_median_ms")).isEqualTo(10L);
      assertThat(rig.status("host.frames.delay_" + name + "_max_ms")).isEqualTo(12L);
    }
    assertThat(rig.status("host.frames.delay_states_max_ms")).isEqualTo(12L);
    assertThat(rig.count(HostFigure.DELAY_STATES_MEDIAN_MS)).isEqualTo(12);
    rig.at(10);
    assertThat(rig.status("host.frames.delay_voice_max_ms")).isEqualTo(0L);
  }
}
