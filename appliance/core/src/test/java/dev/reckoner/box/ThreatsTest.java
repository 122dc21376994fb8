package dev.reckoner.box;

import static dev.reckoner.box.Emits.designator;
import static dev.reckoner.box.Emits.emission;
import static dev.reckoner.box.Emits.names;
import static dev.reckoner.box.Emits.off;
import static dev.reckoner.box.Emits.search;
import static dev.reckoner.box.Emits.sentSince;
import static dev.reckoner.box.Emits.track;
import static dev.reckoner.box.Emits.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.DesignatorPdu;
import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.testing.State;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(Rig.Audit.class)
class ThreatsTest {
  private static final String OWNSHIP = "9:9:9";
  private static final String SITE = "3:1:1";
  private static final String MISSILE = "3:1:2";

  /** Version 7 entities that stand still, and so stay for 144 s. */
  private static Rig siteAt40Km(Consumer<Setup.Wants> rules) {
    Rig rig =
        Emits.bothHosts(
            1000,
            wants -> {
              wants.ownship = OWNSHIP;
              wants.rangeM = 15_000;
              wants.threatHoldNanos = 5 * Nanos.SECOND;
              rules.accept(wants);
            });
    rig.lan(0, State.of(OWNSHIP).version(7));
    rig.lan(0, State.of(SITE).version(7).at(40_000));
    return rig;
  }

  private static byte[] fire(String target) {
    return State.other(Pdu.FIRE, 96, SITE, target, MISSILE);
  }

  static Stream<Arguments> signs() {
    byte[] jam = with(track(1, OWNSHIP), EmissionPdu.BEAM_FUNCTION, EmissionPdu.JAMMING);
    return Stream.of(
        Arguments.of("tracking ownship", emission(SITE, search(1), track(2, OWNSHIP))),
        Arguments.of("jamming ownship", emission(SITE, jam)),
        Arguments.of(
            "tracking or jamming too many",
            emission(SITE, with(search(1), EmissionPdu.BEAM_HIGH_DENSITY, 1))),
        Arguments.of("designating ownship", designator(SITE, OWNSHIP, 0)),
        Arguments.of("firing at ownship", fire(OWNSHIP)),
        Arguments.of("firing at ownship", State.other(Pdu.DETONATION, 104, SITE, OWNSHIP)),
        Arguments.of("firing at ownship", with(fire(OWNSHIP), 0, 1)));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("signs")
  void aThreatComesInTimeForThePduThatShowsIt(String why, byte[] sign) {
    Rig rig = siteAt40Km(wants -> {});
    assertThat(rig.numbers(1)).containsExactly(9);
    rig.lan(1.01, sign);
    assertThat(rig.numbers(1.02)).containsExactlyInAnyOrder(9, 1);
    assertThat(rig.framePdus).containsExactly(sign);
    assertThat(names(sentSince(rig, 1)))
        .containsExactly("1 of " + SITE, Pdu.type(sign, 0) + " of " + SITE);
    assertThat(rig.why(SITE))
        .contains("frames: delivered as a threat, " + why, "dis: delivered as a threat, " + why);
    assertThat(rig.count(HostFigure.THREATS)).isPositive();
  }

  @Test
  void aShooterThatWasHiddenBringsItsEmissionBeforeItsFire() {
    Rig rig = siteAt40Km(wants -> {});
    rig.lan(0.5, emission(SITE, search(1)));
    rig.lan(1.01, fire(OWNSHIP));
    rig.at(2);
    assertThat(names(rig.framePdus.stream())).containsExactly("23 of " + SITE, "2 of " + SITE);
    assertThat(names(sentSince(rig, 0.5)))
        .containsExactly("1 of " + SITE, "23 of " + SITE, "2 of " + SITE);
  }

  static Stream<byte[]> harmless() {
    byte[] tracking = emission(SITE, track(1, OWNSHIP));
    byte[] cut = Arrays.copyOf(fire(OWNSHIP), 40);
    Pdu.putLength(cut, 0, cut.length);
    byte[] unpowered = designator(SITE, OWNSHIP, 39_000);
    Bytes.putF32(unpowered, DesignatorPdu.POWER, 0);
    return Stream.of(
        emission(SITE, search(1)),
        emission(SITE, track(1, "9:9:8")),
        emission(SITE, off(track(1, OWNSHIP))),
        with(tracking, 1, 2),
        with(tracking, EmissionPdu.SYSTEM_COUNT, 2),
        with(tracking, 0, 3),
        fire("9:9:8"),
        cut,
        unpowered);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("harmless")
  void whatAimsElsewhereOrCannotBeReadIsNoThreat(byte[] pdu) {
    Rig rig = siteAt40Km(wants -> {});
    rig.lan(1, pdu);
    assertThat(rig.numbers(2)).containsExactly(9);
    assertThat(rig.count(HostFigure.THREATS)).isZero();
  }

  @Test
  void itStaysUntilTheSetTimeAfterItStops() {
    Rig rig = siteAt40Km(wants -> {});
    rig.lan(1, emission(SITE, search(1), track(2, OWNSHIP)));
    // In version 7 this leaves the tracking beam on.
    rig.lan(6, emission(SITE, search(1)));
    assertThat(rig.numbers(19)).contains(1);
    rig.lan(20, emission(SITE, off(track(2, OWNSHIP))));
    assertThat(rig.numbers(24.8)).contains(1);
    assertThat(rig.numbers(25.2)).containsExactly(9);
    assertThat(rig.sent(Rig.Sent::isRemoval)).extracting(Rig.Sent::number).containsExactly(1);
  }

  @Test
  void aBeamThatFallsSilentStopsAtItsTimeout() {
    Rig rig = siteAt40Km(wants -> {});
    rig.lan(1, emission(SITE, search(1), track(2, OWNSHIP)));
    IntStream.rangeClosed(1, 5).forEach(i -> rig.lan(1 + 5 * i, emission(SITE, search(1))));
    assertThat(rig.numbers(1 + 24 + 4.7)).contains(1);
    assertThat(rig.numbers(1 + 24 + 5.2)).containsExactly(9);
    assertThat(rig.count(CoreFigure.EMISSION_SYSTEMS)).isOne();
  }

  @Test
  void theMunitionPassesForAllItsFlight() {
    Rig rig = siteAt40Km(wants -> wants.nearestMunitions = 0);
    rig.lan(1, fire(OWNSHIP));
    rig.lan(1.1, State.of(MISSILE).version(7).type(2, 1).at(39_000));
    assertThat(rig.numbers(1.15)).containsExactlyInAnyOrder(9, 1, 2);
    assertThat(rig.numbers(20)).containsExactlyInAnyOrder(9, 2);
    rig.lan(20, State.other(Pdu.DETONATION, 104, SITE, "0:0:0", MISSILE));
    assertThat(rig.numbers(25.2)).containsExactly(9);
  }

  @Test
  void whatWasTrackingBeforeOwnshipWasKnownIsFound() {
    Rig rig = new Rig(set -> set.frameHost.rangeM = 15_000);
    rig.lan(0, State.of(SITE).at(40_000));
    rig.lan(0, State.of("3:1:5").at(40_000));
    rig.lan(0.5, emission(SITE, track(1, OWNSHIP)));
    rig.fromFrameHost(1, State.of(OWNSHIP).bytes());
    assertThat(rig.numbers(1.5)).containsExactly(1);
    assertThat(rig.removed).hasSize(1);
  }

  @Test
  void itCanBeTurnedOffAndPassesNoRuleButRangeAndCount() {
    List<Consumer<Setup.Wants>> rules =
        List.of(wants -> wants.threatsPass = false, wants -> wants.sites = Set.of(9));
    for (Consumer<Setup.Wants> rule : rules) {
      Rig rig = siteAt40Km(rule);
      rig.lan(1, emission(SITE, track(1, OWNSHIP)));
      assertThat(rig.numbers(2)).containsExactly(9);
      assertThat(rig.framePdus).isEmpty();
    }
  }

  @Test
  void itComesOnTopOfTheNearest() {
    Rig rig = siteAt40Km(wants -> wants.nearest = 2);
    rig.lan(0, State.of(5).at(100));
    rig.lan(0, State.of(6).at(200));
    rig.lan(1, emission(SITE, track(1, OWNSHIP)));
    assertThat(rig.numbers(2)).containsExactlyInAnyOrder(9, 5, 1);
  }

  @Test
  void itIsTheLastToBeShed() {
    Rig rig = Emits.bothHosts(10, wants -> wants.ownship = OWNSHIP);
    rig.lan(0, State.of(OWNSHIP).version(7));
    rig.lan(0, State.of(SITE).version(7).at(40_000));
    IntStream.rangeClosed(101, 300).forEach(i -> rig.lan(0, State.of(i).version(7).at(i)));
    rig.at(20);
    assertThat(rig.why(SITE)).contains("dis: shed");
    rig.lan(20, emission(SITE, track(1, OWNSHIP)));
    rig.at(30);
    assertThat(rig.why(SITE)).contains("dis: delivered as a threat");
    assertThat(names(sentSince(rig, 20))).containsSubsequence("1 of " + SITE, "23 of " + SITE);
    assertThat(rig.count(HostFigure.ENTITIES)).isLessThanOrEqualTo(50);
  }

  @Test
  void anIdThatComesBackIsNoThreat() {
    Rig rig = siteAt40Km(wants -> {});
    rig.lan(1, emission(SITE, track(1, OWNSHIP)));
    rig.lan(2, State.of(SITE).deactivated());
    rig.lan(2.5, State.of(SITE).at(40_000));
    assertThat(rig.numbers(3)).containsExactly(9);
  }

  @Test
  void aFloodOfThreatsIsCappedAndCounted() {
    Rig rig = siteAt40Km(wants -> {});
    IntStream.rangeClosed(1, 1030)
        .forEach(i -> rig.lan(1, emission("4:1:" + i, track(1, OWNSHIP))));
    assertThat(rig.count(HostFigure.THREATS)).isEqualTo(1024);
    assertThat(rig.count(HostFigure.THREATS_REFUSED)).isEqualTo(6);
    rig.at(31);
    assertThat(rig.count(HostFigure.THREATS)).isZero();
  }

  @Test
  void aDesignatorIsJudgedByItsSpot() {
    Rig rig = siteAt40Km(wants -> {});
    rig.lan(0, State.of("3:1:7").at(20_000));
    byte[] near = designator("3:1:7", "0:0:0", 1000);
    rig.lan(1, near);
    rig.lan(2, designator("3:1:7", "0:0:0", 19_000));
    rig.lan(2, designator("3:1:8", "0:0:0", 19_000));
    assertThat(rig.numbers(3)).containsExactly(9);
    assertThat(rig.framePdus).containsExactly(near);
    assertThat(sentSince(rig, 1)).containsExactly(near);
  }

  @Test
  void munitionsHaveTheirOwnAllowance() {
    Rig rig =
        Emits.bothHosts(
            1000,
            wants -> {
              wants.ownshipPosition = Setup.ORIGIN;
              wants.nearest = 20;
            });
    IntStream.rangeClosed(1, 25).forEach(i -> rig.lan(0, State.of(i).at(1000 + 200 * i)));
    IntStream.rangeClosed(101, 125)
        .forEach(i -> rig.lan(1, State.of(i).type(2, 1).at(30 * (i - 100))));
    assertThat(rig.numbers(2))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.concat(IntStream.rangeClosed(1, 20), IntStream.rangeClosed(101, 120))
                .boxed()
                .toList());
    assertThat(rig.removed).isEmpty();
    assertThat(rig.sent(Rig.Sent::isRemoval)).isEmpty();
    assertThat(rig.count(HostFigure.ENTITIES)).isEqualTo(40);
    assertThat(rig.why("1:1:125")).contains("dis: filtered by nearest_munitions");
  }
}
