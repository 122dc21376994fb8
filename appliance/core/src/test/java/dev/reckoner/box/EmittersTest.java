package dev.reckoner.box;

import static dev.reckoner.box.Emits.designator;
import static dev.reckoner.box.Emits.emission;
import static dev.reckoner.box.Emits.iff;
import static dev.reckoner.box.Emits.key;
import static dev.reckoner.box.Emits.names;
import static dev.reckoner.box.Emits.off;
import static dev.reckoner.box.Emits.search;
import static dev.reckoner.box.Emits.system;
import static dev.reckoner.box.Emits.track;
import static dev.reckoner.box.Emits.transmitter;
import static dev.reckoner.box.Emits.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.emitters.EmitterKind;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.testing.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The tables of emitters, as seen by hosts that connect late and by entities that come into view.
 */
@ExtendWith(Rig.Audit.class)
class EmittersTest {
  private static final String JET = "1:1:1";
  private static final String EVERYBODY = "65535:65535:65535";

  private int hosts;

  /** The PDUs that a frame host gets when it connects at this time. */
  private List<byte[]> toldAt(Rig rig, double atS) {
    List<byte[]> pdus = new ArrayList<>();
    rig.at(atS);
    rig.addFrameHost("late" + hosts++, set -> {}, new PictureSink(got -> pdus.addAll(got.pdus())));
    rig.at(atS + 0.1);
    return List.copyOf(pdus);
  }

  private static byte[][] oneOfEach() {
    return new byte[][] {
      transmitter(JET, 1, 251), iff(JET), emission(JET, search(1)), designator(JET, "0:0:0", 10)
    };
  }

  private static Rig withOneOfEach() {
    Rig rig = new Rig(set -> set.maxFreezeNanos = 500 * Nanos.SECOND);
    rig.lan(0, State.join(oneOfEach()));
    return rig;
  }

  @Test
  void anAircraftThatComesIntoRangeIsFollowedByItsState() {
    Rig rig =
        Emits.bothHosts(
            1000,
            wants -> {
              wants.ownshipPosition = Setup.ORIGIN;
              wants.rangeM = 15_000;
            });
    byte[][] states = {emission(JET, search(1)), iff(JET), transmitter(JET, 1, 251)};
    rig.lan(0, State.of(JET).at(15_300).speed(-200));
    rig.lan(1, State.join(states));
    assertThat(rig.numbers(1.4)).isEmpty();
    assertThat(names(rig.framePdus.stream())).containsExactly("25 of " + JET);
    rig.framePdus.clear();
    assertThat(rig.numbers(2)).containsExactly(1);
    assertThat(rig.framePdus).containsExactly(states);
    assertThat(rig.status("host.frames.pdus_generated")).isEqualTo(3L);
    assertThat(names(Emits.sentSince(rig, 1.4)))
        .containsExactly("1 of " + JET, "23 of " + JET, "28 of " + JET, "25 of " + JET);
  }

  @Test
  void aHostThatConnectsGetsEachStateUntilItsOwnTimeout() {
    Rig rig = withOneOfEach();
    assertThat(toldAt(rig, 11.8)).containsExactly(oneOfEach());
    assertThat(toldAt(rig, 12.1)).hasSize(3);
    assertThat(toldAt(rig, 23.8)).hasSize(3);
    assertThat(toldAt(rig, 143.8)).containsExactly(transmitter(JET, 1, 251));
    assertThat(toldAt(rig, 144.1)).isEmpty();
    assertThat(rig.framePdus).as("a host that was there gets each once").hasSize(4);
  }

  @Test
  void aRadioThatIsOffOrThatHostsHaveTimedOutIsNotBroughtBack() {
    Rig rig = new Rig();
    rig.lan(0, with(transmitter(JET, 1, 251), 0, 6));
    rig.lan(0, with(transmitter(JET, 2, 251), TransmitterPdu.STATE, TransmitterPdu.OFF));
    assertThat(toldAt(rig, 11)).hasSize(1);
    assertThat(toldAt(rig, 13)).isEmpty();
    assertThat(rig.count(CoreFigure.TRANSMITTERS)).isEqualTo(2);
  }

  @Test
  void aSignalDoesNotOvertakeTheTransmitterThatANewHostIsOwed() {
    Rig rig = new Rig();
    rig.lan(0, transmitter(JET, 1, 251));
    rig.at(1);
    List<byte[]> pdus = new ArrayList<>();
    rig.addFrameHost("late", set -> {}, new PictureSink(got -> pdus.addAll(got.pdus())));
    rig.lan(1, Emits.voice(JET, 1));
    rig.at(2);
    assertThat(names(pdus.stream())).containsExactly("25 of " + JET, "26 of " + JET);
  }

  @Test
  void theyGoWithTheirEntityInItsExerciseAlone() {
    Rig rig = withOneOfEach();
    byte[] elsewhere = with(iff(JET), 1, 2);
    rig.lan(0, elsewhere);
    rig.lan(0, State.of(JET));
    rig.lan(1, State.of(JET).deactivated());
    assertThat(toldAt(rig, 2)).containsExactly(elsewhere);
  }

  @ParameterizedTest
  @ValueSource(strings = {JET, EVERYBODY})
  void aStopHoldsThemAndAStartGivesAWholeTimeout(String addressee) {
    Rig rig = withOneOfEach();
    rig.lan(0, iff("2:2:2"));
    rig.lan(10, State.other(Pdu.STOP_FREEZE, 40, "5:5:0", addressee));
    assertThat(toldAt(rig, 200)).hasSize(addressee.equals(JET) ? 4 : 5);
    rig.lan(201, State.other(Pdu.START_RESUME, 44, "5:5:0", addressee));
    assertThat(toldAt(rig, 212.5)).contains(oneOfEach());
    assertThat(toldAt(rig, 226)).hasSize(1);
  }

  @Test
  void aHoldEndsAtItsCapOrByRelease() {
    for (boolean released : new boolean[] {false, true}) {
      Rig rig = withOneOfEach();
      rig.lan(1, State.other(Pdu.STOP_FREEZE, 40, "5:5:0", EVERYBODY));
      assertThat(toldAt(rig, 300)).hasSize(4);
      if (released) {
        rig.release("");
      }
      assertThat(toldAt(rig, released ? 301 : 502)).isEmpty();
    }
  }

  @Test
  void aBrokenEmissionPassesAndChangesNothing() {
    Rig rig = new Rig();
    byte[] good = emission(JET, search(1));
    byte[] two = EmissionPdu.create(7, key(JET), system(1, track(1, JET)), system(2, search(1)));
    byte[] broken = with(two, two.length - EmissionPdu.BEAM_BYTES + 45, 200);
    rig.lan(0, good);
    rig.lan(1, broken);
    assertThat(toldAt(rig, 2)).containsExactly(good);
    assertThat(rig.framePdus).containsExactly(good, broken);
    assertThat(rig.count(CoreFigure.EMITTER_PDUS_UNREAD)).isOne();
  }

  @Test
  void aCoupledOrUnmeasuredPduIsRepeatedAloneAndWithItsLength() {
    Rig rig = new Rig();
    byte[] coupled = transmitter(JET, 1, 251);
    Pdu.putCoupled(coupled, 0, true);
    byte[] unmeasured = iff(JET);
    Pdu.putLength(unmeasured, 0, 0);
    rig.lan(0, State.join(coupled, State.other(Pdu.ATTRIBUTE, 32, JET)));
    rig.lan(0, unmeasured);
    assertThat(toldAt(rig, 1)).containsExactly(transmitter(JET, 1, 251), iff(JET));
  }

  @Test
  void aFullTableRefusesNewOnesOfItsKindAndStillPassesThem() {
    Rig rig = new Rig();
    int radios = EmitterKind.TRANSMITTER.most() + 5;
    IntStream.range(0, radios).forEach(i -> rig.lan(0, transmitter(JET, i, 251)));
    rig.lan(0, iff(JET));
    assertThat(toldAt(rig, 1)).hasSize(radios - 5 + 1);
    assertThat(rig.framePdus).hasSize(radios + 1);
    assertThat(rig.count(CoreFigure.EMITTERS_REFUSED)).isEqualTo(5);
  }

  @Test
  void aSystemThatOutgrowsAPduIsDroppedAndNotKeptStale() {
    Rig rig = new Rig();
    for (int beam = 1; beam <= 4; beam++) {
      rig.lan(0, emission(JET, EmissionPdu.beam(beam, 1, 0, new long[255])));
    }
    assertThat(toldAt(rig, 1)).isEmpty();
    assertThat(rig.count(CoreFigure.EMITTERS_REFUSED)).isOne();
  }

  /** The oracle is a map of maps, and each beam is told from its like by its frequency. */
  @ParameterizedTest
  @ValueSource(ints = {6, 7})
  void randomUpdatesAddUpAsTheirVersionSays(int version) {
    SplittableRandom random = new SplittableRandom(version);
    Rig rig = new Rig();
    Map<Integer, Map<Integer, Float>> expected = new TreeMap<>();
    for (int step = 1; step <= 60; step++) {
      int number = random.nextInt(1, 4);
      int[] listed = random.ints(random.nextInt(4), 1, 6).distinct().toArray();
      Map<Integer, Float> beams = expected.computeIfAbsent(number, unused -> new TreeMap<>());
      if (version == 6 || listed.length == 0) {
        beams.clear();
      }
      List<byte[]> written = new ArrayList<>();
      for (int beam : listed) {
        boolean ends = random.nextInt(3) == 0;
        byte[] bytes = EmissionPdu.beam(beam, 1, step, new long[random.nextInt(3)]);
        written.add(ends ? off(bytes) : bytes);
        beams.put(beam, (float) step);
        beams.keySet().removeIf(other -> other == beam && ends && version == 7);
      }
      expected.values().removeIf(Map::isEmpty);
      rig.lan(
          step * 0.25,
          EmissionPdu.create(version, key(JET), system(number, written.toArray(byte[][]::new))));
      assertThat(beamsOf(toldAt(rig, step * 0.25))).as("step %d", step).isEqualTo(expected);
    }
  }

  /** Steps by the length fields, which the box itself does not read. */
  private static Map<Integer, Map<Integer, Float>> beamsOf(List<byte[]> pdus) {
    Map<Integer, Map<Integer, Float>> systems = new TreeMap<>();
    for (byte[] pdu : pdus) {
      int system = 28;
      for (int left = pdu[25]; left > 0; left--) {
        Map<Integer, Float> beams = new TreeMap<>();
        assertThat(systems.put((int) pdu[system + 7], beams)).isNull();
        int end = system + 4 * (pdu[system] & 0xFF);
        for (int beam = system + 20; beam < end; beam += 4 * pdu[beam]) {
          assertThat(beams.put((int) pdu[beam + 1], Bytes.f32(pdu, beam + 4))).isNull();
        }
        assertThat(beams).hasSize(pdu[system + 1]);
        system = end;
      }
      assertThat(pdu).hasSize(system);
    }
    return systems;
  }
}
