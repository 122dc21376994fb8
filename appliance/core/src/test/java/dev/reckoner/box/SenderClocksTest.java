package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.testing.State;
import dev.reckoner.world.SenderTable;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each entity here flies east at 100 m/s, and is truly at 100 m for each second. */
@ExtendWith(Rig.Audit.class)
class SenderClocksTest {
  private final Rig rig = new Rig();

  private static State flying(double validS) {
    return State.of(1).at(100 * validS).speed(100);
  }

  private void flySteadily(double untilS, double clockOffsetS) {
    for (int tenth = 0; tenth < untilS * 10; tenth++) {
      rig.lan(tenth / 10.0, flying(tenth / 10.0).stampS(clockOffsetS + tenth / 10.0));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1234.5, 3597})
  void goodStampsTakeOutJitterAcrossTheHour(double offsetS) {
    flySteadily(5, offsetS);
    rig.lan(5.15, flying(5).stampS(offsetS + 5));
    assertThat(rig.only(6).y).isCloseTo(600, within(0.01));
    assertThat(rig.status("sender.1.clock")).isEqualTo("usable");
  }

  @Test
  void aLatePduDoesNotMoveTheEntityBackButKeepsItAlive() {
    flySteadily(2, 50);
    rig.lan(2, State.of(1).at(-1).stampS(51.85));
    assertThat(rig.only(13.95).y).isCloseTo(1395, within(0.01));
    assertThat(rig.count(CoreFigure.PDUS_LATE)).isOne();
  }

  @Test
  void aLatePduDoesNotBringBackADeactivatedEntity() {
    flySteadily(2, 50);
    rig.lan(2, flying(2).stampS(52).deactivated());
    rig.lan(2.01, flying(1.95).stampS(51.95));
    assertThat(rig.numbers(3)).isEmpty();
  }

  @Test
  void theStampAfterTheWrapIsNewer() {
    rig.lan(0, State.of(1).at(1).stamp(0xFFFF_FFFE));
    rig.lan(0.001, State.of(1).at(2).stamp(2));
    assertThat(rig.only(1).y).isEqualTo(2);
  }

  @Test
  void identicalHeartbeatsKeepTheEntityAlive() {
    IntStream.range(0, 20).forEach(i -> rig.lan(5 * i, State.of(1).stampS(7)));
    assertThat(rig.numbers(100)).containsExactly(1);
    assertThat(rig.removed).isEmpty();
  }

  @Test
  void newContentUnderTheSameStampIsApplied() {
    flySteadily(2, 0);
    rig.lan(1.95, State.of(1).at(7).stampS(1.9));
    assertThat(rig.only(2).y).isEqualTo(7);
    rig.lan(2.01, State.of(1).stampS(1.9).deactivated());
    assertThat(rig.numbers(2.05)).isEmpty();
  }

  @Test
  void anEntityAnnouncedAsDeactivatedGoesLiveWithTheSameStamp() {
    rig.lan(0, State.of(1).at(0, 0, 0).stampS(9).deactivated());
    rig.lan(0.007, State.of(1).at(4).stampS(9));
    assertThat(rig.only(1).y).isEqualTo(4);
    assertThat(rig.count(CoreFigure.ENTITIES_CREATED)).isOne();
  }

  /** Stamps as real senders make them, by the number of the PDU; PDUs come ten a second. */
  enum BadClock {
    ZERO,
    CONSTANT,
    COUNTER,
    HALF_SPEED_WRAPPING_EARLY,
    DOUBLE_SPEED,
    BACKWARD,
    STEPPING_BACK_MINUTES,
    FLIPPING_ABSOLUTE_BIT;

    int stamp(int pdu) {
      long nanos = pdu * Nanos.SECOND / 10;
      return switch (this) {
        case ZERO -> 0;
        case CONSTANT -> 123_456;
        case COUNTER -> 2 * pdu;
        case HALF_SPEED_WRAPPING_EARLY ->
            Timestamp.of(1795 * Nanos.SECOND + nanos / 2, false) & 0x7FFF_FFFF;
        case DOUBLE_SPEED -> Timestamp.of(2 * nanos, false);
        case BACKWARD -> Timestamp.of(-5 * nanos, false);
        case STEPPING_BACK_MINUTES -> Timestamp.of(nanos - pdu / 15 * 200L * Nanos.SECOND, false);
        case FLIPPING_ABSOLUTE_BIT -> Timestamp.of(nanos, Integer.bitCount(pdu) % 2 == 0);
      };
    }
  }

  @ParameterizedTest
  @EnumSource(BadClock.class)
  void arrivalTimeStandsInForABadClockAndTheSenderIsFlagged(BadClock clock) {
    for (int pdu = 0; pdu < 200; pdu++) {
      rig.lan(pdu / 10.0, flying(pdu / 10.0).stamp(clock.stamp(pdu)));
      assertThat(rig.only(pdu / 10.0 + 0.05).y)
          .as("PDU %d", pdu)
          .isCloseTo(10 * pdu + 5, within(0.01));
    }
    assertThat(rig.count(CoreFigure.PDUS_APPLIED)).isEqualTo(200);
    assertThat(rig.status("sender.1.clock")).isEqualTo("unusable");
  }

  @Test
  void aClockThatStepsOnceIsBelievedAgain() {
    flySteadily(2, 1000);
    for (int tenth = 20; tenth < 60; tenth++) {
      rig.lan(tenth / 10.0, flying(tenth / 10.0).stampS(tenth / 10.0));
    }
    rig.lan(6.2, flying(6).stampS(6));
    assertThat(rig.only(7).y).isCloseTo(700, within(0.01));
    assertThat(rig.status("sender.1.clock_faults")).isEqualTo(1L);
  }

  /** Its stamps and its motion both lose 0.2 s, which only looks like a slow network at first. */
  @Test
  void aSimulatorThatStallsIsRightAgainWithinThreeReports() {
    for (int second = 0; second <= 65; second += 5) {
      double ownS = second > 50 ? second - 0.2 : second;
      rig.lan(second, flying(ownS).stampS(ownS));
    }
    assertThat(rig.only(66).y).isCloseTo(6580, within(0.3));
  }

  @Test
  void aReportFromFurtherOnIsNotLateThoughItsClockHasSteppedBack() {
    flySteadily(2, 50);
    rig.lan(2, flying(2).stampS(51.8).appearance(8));
    assertThat(rig.only(3).appearance).isEqualTo(8);
    assertThat(rig.only(3).y).isCloseTo(300, within(0.01));
  }

  @Test
  void anEntityThatIsMovedFarAwayLeavesItsOldTimingBehind() {
    for (int report = 0; report < 50; report++) {
      rig.lan(report * 0.2 + report % 2 * 0.05, flying(report * 0.2).stampS(report * 0.2));
    }
    // It starts again 30 km back, on a clock that is 0.1 s behind.
    rig.lan(10, flying(10 - 300).stampS(9.9));
    assertThat(rig.only(11).y).isCloseTo(100 * (11 - 300), within(0.01));
  }

  @Test
  void aNewOwnerWhoseClockIsBehindIsNotLate() {
    flySteadily(2, 50);
    rig.lan(2, flying(2).stampS(52).deactivated());
    rig.lan(2.01, flying(2.01).stampS(51.9).bytes(), Rig.SOURCE + 7);
    assertThat(rig.only(3).y).isCloseTo(300, within(0.01));
  }

  @ParameterizedTest
  @CsvSource({"0.1, 0.15", "5, 0.35"})
  void mostOfASteadyJitterIsTakenOut(double intervalS, double mostShareLeft) {
    SplittableRandom random = new SplittableRandom(1);
    double byArrivalM = 0;
    double leftM = 0;
    for (int report = 0; report < 300; report++) {
      double lagS = random.nextDouble(0.05);
      rig.lan(report * intervalS + lagS, flying(report * intervalS).stampS(report * intervalS));
      byArrivalM += 100 * lagS;
      leftM +=
          Math.abs(100 * (report * intervalS + 0.05) - rig.only(report * intervalS + 0.0501).y);
    }

    assertThat(leftM / byArrivalM).isLessThan(mostShareLeft);
  }

  @Test
  void aFullSenderTableStarvesNoEntity() {
    IntStream.range(0, SenderTable.MAX_SENDERS + 10)
        .forEach(site -> rig.lan(0, State.of(site + ":9:1")));
    rig.lan(1, State.of("60000:1:1").at(1));
    rig.lan(2, State.of("60000:1:1").at(2));
    assertThat(rig.only(13).y).isEqualTo(2);
    assertThat(rig.count(CoreFigure.SENDERS_REFUSED)).isEqualTo(12);
  }
}
