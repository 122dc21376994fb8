package dev.reckoner.box;

import static dev.reckoner.box.Emits.transmitter;
import static dev.reckoner.box.Emits.voice;
import static dev.reckoner.box.Emits.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.SignalPdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.interest.RadioSettings.Band;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.testing.State;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(Rig.Audit.class)
class RadiosTest {
  private static final String JET = "1:1:1";
  private static final int DATA = 20;

  private double nowS;

  private static Rig inBand(Consumer<Setup.Wants> more) {
    return Emits.bothHosts(
        1000, more.andThen(wants -> wants.radioBands = List.of(Band.ofMhz(250.9, 251.1))));
  }

  /** Whether the PDU reaches the hosts, which must agree. */
  private boolean passes(Rig rig, byte[] pdu) {
    rig.at(nowS += 0.1);
    rig.framePdus.clear();
    rig.toDisHost.clear();
    rig.lan(nowS, pdu);
    rig.at(nowS += 0.1);
    boolean passed = rig.framePdus.stream().anyMatch(got -> Arrays.equals(got, pdu));
    assertThat(rig.sent(sent -> Arrays.equals(sent.bytes, pdu))).hasSize(passed ? 1 : 0);
    return passed;
  }

  private boolean isHeard(Rig rig, byte[] transmitter) {
    assertThat(passes(rig, transmitter)).as("its Transmitter passes").isTrue();
    return passes(rig, voice(JET, TransmitterPdu.radioNumber(transmitter, 0)));
  }

  /** Each host has a radio of its own, under its own ID. */
  private void tune(Rig rig, double mhz, int state) {
    rig.fromFrameHost(nowS, with(transmitter("8:8:1", 1, mhz), TransmitterPdu.STATE, state));
    rig.fromDisHost(nowS, with(transmitter("9:9:1", 1, mhz), TransmitterPdu.STATE, state));
  }

  @ParameterizedTest
  @CsvSource({"251,true", "250.9,true", "251.11,true", "251.125,false", "243,false", "0.005,false"})
  void aBandTakesWhatOverlapsIt(double mhz, boolean heard) {
    Rig rig = inBand(wants -> {});
    assertThat(isHeard(rig, transmitter(JET, 1, mhz))).isEqualTo(heard);
    assertThat(rig.count(heard ? HostFigure.SIGNALS_IN_BAND : HostFigure.SIGNALS_OFF_FREQUENCY))
        .isOne();
    assertThat(rig.why(JET + ":1"))
        .contains(
            heard ? "dis: delivered: within radio_bands" : "dis: filtered by radio_bands_mhz");
  }

  @Test
  void eachRadioIsJudgedByItsOwnLastTransmitterAndLinksLikeVoice() {
    Rig rig = inBand(wants -> {});
    assertThat(isHeard(rig, transmitter(JET, 1, 251))).isTrue();
    assertThat(isHeard(rig, transmitter(JET, 2, 243))).isFalse();
    assertThat(passes(rig, with(transmitter(JET, 1, 243), 1, 2))).isTrue();
    assertThat(passes(rig, voice(JET, 1))).as("another exercise has retuned").isTrue();
    assertThat(passes(rig, with(voice(JET, 2), SignalPdu.ENCODING, 0x40))).isFalse();
    assertThat(isHeard(rig, transmitter(JET, 1, 243))).isFalse();
  }

  @Test
  void whatCannotBeJudgedPassesAndIsCounted() {
    Rig rig = inBand(wants -> {});
    assertThat(passes(rig, voice(JET, 1))).isTrue();
    assertThat(rig.why(JET + ":1")).contains("no Transmitter is known");
    byte[] outside = transmitter(JET, 1, 243);
    assertThat(isHeard(rig, with(outside, TransmitterPdu.SPREAD_SPECTRUM + 1, 1))).isTrue();
    assertThat(isHeard(rig, with(outside, TransmitterPdu.STATE, TransmitterPdu.OFF))).isTrue();
    assertThat(isHeard(rig, outside)).isFalse();
    assertThat(passes(rig, with(voice(JET, 1), SignalPdu.DATA_BITS, 0x7F))).isTrue();
    nowS += 144;
    assertThat(passes(rig, voice(JET, 1))).isTrue();
    assertThat(rig.count(HostFigure.SIGNALS_UNKNOWN)).isEqualTo(4);
    assertThat(rig.count(HostFigure.SIGNALS_HOPPING)).isOne();
  }

  static Stream<byte[]> unsound() {
    byte[] good = transmitter(JET, 1, 243);
    byte[] cut = Arrays.copyOf(good, 100);
    Pdu.putLength(cut, 0, cut.length);
    return Stream.of(
        cut,
        with(good, 0, 2),
        with(good, 100, 8),
        with(good, TransmitterPdu.FREQUENCY, 0x80),
        with(good, TransmitterPdu.BANDWIDTH, 0x7F),
        with(good, TransmitterPdu.ANTENNA_LOCATION, 0x7F));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("unsound")
  void anUnsoundTransmitterPassesAndChangesNothing(byte[] bad) {
    Rig rig = inBand(wants -> {});
    assertThat(isHeard(rig, transmitter(JET, 1, 251))).isTrue();
    assertThat(isHeard(rig, bad)).isTrue();
    assertThat(rig.count(HostFigure.SIGNALS_IN_BAND)).isEqualTo(2);
    assertThat(rig.count(CoreFigure.EMITTER_PDUS_UNREAD)).isOne();
  }

  @Test
  void rangeIsToTheAntennaOrElseItsEntity() {
    Rig rig =
        Emits.bothHosts(
            1000,
            wants -> {
              wants.ownshipPosition = Setup.ORIGIN;
              wants.radioRangeM = 10_000;
            });
    assertThat(isHeard(rig, transmitter(JET, 1, 251, 10_500))).isFalse();
    assertThat(rig.why(JET))
        .contains(
            "radio 1:1:1:1 in exercise 1: on, 251 MHz, last heard",
            "frames: filtered by radio_range_m; 10500 m from ownship");
    assertThat(isHeard(rig, transmitter(JET, 1, 251, 9_500))).isTrue();
    assertThat(isHeard(rig, transmitter(JET, 1, 251, 10_500))).as("by hysteresis").isTrue();
    assertThat(isHeard(rig, transmitter(JET, 2, 251))).as("with no place").isTrue();
    rig.lan(nowS, State.of(JET).at(20_000));
    assertThat(isHeard(rig, transmitter(JET, 2, 251))).isFalse();
    assertThat(isHeard(rig, transmitter(JET, 3, 0.005))).as("an intercom").isTrue();
    assertThat(rig.count(HostFigure.SIGNALS_IN_RANGE)).isEqualTo(2);
    assertThat(rig.count(HostFigure.SIGNALS_OUT_OF_RANGE)).isEqualTo(2);
    assertThat(rig.count(HostFigure.SIGNALS_UNJUDGED)).isEqualTo(2);
  }

  @Test
  void aHostThatFollowsItsRadiosHearsWhatTheyAreTunedToAndItsBands() {
    Rig rig = inBand(wants -> wants.followOwnRadios = true);
    assertThat(isHeard(rig, transmitter(JET, 1, 300))).as("before it has a radio").isTrue();
    tune(rig, 310, TransmitterPdu.ON);
    assertThat(passes(rig, voice(JET, 1))).isFalse();
    assertThat(rig.why(JET + ":1")).contains("dis: filtered by follow_own_radios");
    assertThat(isHeard(rig, transmitter(JET, 2, 251))).isTrue();
    tune(rig, 300.01, TransmitterPdu.ON);
    assertThat(passes(rig, voice(JET, 1))).isTrue();
    assertThat(rig.count(HostFigure.SIGNALS_TUNED)).isOne();
    assertThat(rig.why("9:9:1:1")).contains("dis: not sent back", "frames: delivered: one of");
    tune(rig, 300.025, TransmitterPdu.ON);
    assertThat(passes(rig, voice(JET, 1))).as("the next channel").isFalse();
    tune(rig, 300, TransmitterPdu.OFF);
    assertThat(passes(rig, voice(JET, 1))).isFalse();
    tune(rig, 0.005, TransmitterPdu.ON);
    assertThat(isHeard(rig, transmitter(JET, 3, 0.005))).isTrue();
    assertThat(isHeard(rig, transmitter(JET, 3, 0.005_001))).as("the next intercom").isFalse();
    nowS += 100;
    assertThat(isHeard(rig, transmitter(JET, 1, 300))).isFalse();
    nowS += 50;
    assertThat(passes(rig, voice(JET, 1))).as("once its radio has timed out").isTrue();
  }

  @Test
  void aHostsRadiosCountOnlyIfItAsks() {
    Rig rig = inBand(wants -> {});
    tune(rig, 300, TransmitterPdu.ON);
    assertThat(isHeard(rig, transmitter(JET, 1, 300))).isFalse();
  }

  @Test
  void underOverloadARadioThatTheHostIsTunedToBeatsANearerOne() {
    Rig rig = Emits.bothHosts(70, wants -> wants.ownshipPosition = Setup.ORIGIN);
    tune(rig, 300, TransmitterPdu.ON);
    rig.lan(0, transmitter("1:1:1", 1, 243, 100));
    rig.lan(0, transmitter("1:1:2", 1, 300, 90_000));
    for (int packet = 0; packet < 250; packet++) {
      rig.lan(1 + packet * 0.02, State.join(voice("1:1:1", 1), voice("1:1:2", 1)));
    }
    rig.at(7);
    assertThat(rig.sent(sent -> sent.type() == Pdu.SIGNAL && sent.atS > 3))
        .hasSizeGreaterThan(140)
        .allMatch(sent -> sent.number() == 2);
  }

  @Test
  void managementForOthersCanBeFilteredOnceTheHostIsKnown() {
    Rig rig = Emits.bothHosts(500, wants -> wants.managementForOthers = false);
    assertThat(passes(rig, State.other(DATA, 40, JET, "7:7:1"))).isTrue();
    rig.fromFrameHost(nowS, State.of("9:9:1").bytes());
    rig.fromDisHost(nowS, transmitter("9:9:2", 1, 251));
    for (String to : List.of("9:9:1", "9:9:0", "9:65535:65535", "65535:65535:65535", "0:0:0")) {
      assertThat(passes(rig, State.other(DATA, 40, JET, to))).as(to).isTrue();
    }
    for (String to : List.of("7:7:1", "9:8:1", "7:65535:65535")) {
      assertThat(passes(rig, State.other(DATA, 40, JET, to))).as(to).isFalse();
    }
    assertThat(passes(rig, State.other(Pdu.FIRE, 96, JET, "7:7:1"))).isTrue();
    assertThat(passes(rig, State.other(DATA, 20, JET))).as("too short to say").isTrue();
    assertThat(rig.count(HostFigure.PDUS_FOR_OTHERS)).isEqualTo(3);
  }

  @Test
  void aHostThatOnlyListensCanBeGivenAnAddress() {
    Rig rig =
        Emits.bothHosts(
            500,
            wants -> {
              wants.managementForOthers = false;
              wants.addressees = Set.of(EntityKey.parseSender("7:7"));
            });
    assertThat(passes(rig, State.other(DATA, 40, JET, "7:7:1"))).isTrue();
    assertThat(passes(rig, State.other(DATA + 40, 40, JET, "7:8:1"))).isFalse();
  }
}
