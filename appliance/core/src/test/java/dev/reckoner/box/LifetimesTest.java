package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.feed.Removal;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.testing.State;
import dev.reckoner.world.WorldSettings.Heartbeat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Rig.Audit.class)
class LifetimesTest {
  private static final String ALL = "65535:65535:65535";

  private final Rig rig = new Rig();

  private static byte[] stop(String receiver) {
    return State.other(Pdu.STOP_FREEZE, 40, "9:9:0", receiver);
  }

  private static byte[] start(String receiver) {
    return State.other(Pdu.START_RESUME, 44, "9:9:0", receiver);
  }

  @Test
  void onlyAStationaryVersion7EntityGetsTheLongTimeout() {
    rig.lan(0, State.of(1));
    rig.lan(0, State.of(2).version(7).speed(1));
    rig.lan(0, State.of(3).version(7));
    rig.lan(0, State.of(4).version(7).algorithm(1).speed(1));
    assertThat(rig.numbers(11.95)).containsExactly(1, 2, 3, 4);
    assertThat(rig.numbers(12)).containsExactly(3, 4);
    assertThat(rig.numbers(143.95)).containsExactly(3, 4);
    assertThat(rig.numbers(144)).isEmpty();
    assertThat(rig.removed).hasSize(4).allMatch(removed -> removed.reason() == Removal.TIMED_OUT);
  }

  @Test
  void heartbeatsCanBeSetByKindAndDomain() {
    Rig set =
        new Rig(
            setup ->
                setup.heartbeatsByType =
                    List.of(
                        new Heartbeat(1, 1, 55 * Nanos.SECOND, 60 * Nanos.SECOND),
                        new Heartbeat(1, Heartbeat.ANY, Nanos.SECOND, 60 * Nanos.SECOND)));
    set.lan(0, State.of(1).type(1, 1));
    set.lan(0, State.of(2).type(1, 2));
    set.lan(0, State.of(3).type(3, 1));
    assertThat(set.numbers(2.4)).containsExactly(1, 3);
    assertThat(set.numbers(131.95)).containsExactly(1);
    assertThat(set.numbers(132)).isEmpty();
  }

  @Test
  void deactivationActsWhateverItsStampAndTheIdMayComeBack() {
    rig.lan(0, State.of(1).stampS(100));
    rig.lan(1, State.of(1).stampS(3).deactivated().asUpdate());
    rig.lan(1.001, State.of(1).stampS(101).marking("AGAIN"));
    assertThat(rig.only(1.05).marking()).isEqualTo("AGAIN");
    assertThat(rig.removed)
        .extracting(Picture.Removed::reason)
        .containsExactly(Removal.DEACTIVATED);
  }

  @Test
  void neitherDestructionNorARemoveRequestRemoves() {
    rig.lan(0, State.of(1).appearance(3 << 3));
    rig.lan(0, State.other(12, 28, "9:9:0", "1:1:1"));
    rig.lan(0, State.other(Pdu.DETONATION, 104, "9:9:0", "1:1:1", "1:1:1"));
    assertThat(rig.numbers(1)).containsExactly(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1:1:1", "1:1:0", "1:1:65535", "65535:1:65535"})
  void aStopHoldsTheEntitiesThatItNamesUntilStart(String receiver) {
    rig.lan(0, State.of(1).speed(10).part(4107, 0).part(4108, 0.5));
    rig.lan(0, State.of("1:2:1").speed(10));
    rig.lan(2, stop(receiver));
    HostEntity held = rig.only(100);
    assertThat(List.of(held.y, held.vy, held.parts.get(0).value, held.held))
        .isEqualTo(List.of(20.0, 0f, 1f, true));
    rig.lan(100, start(ALL));
    assertThat(rig.only(111).y).isEqualTo(130);
    assertThat(rig.numbers(112)).isEmpty();
  }

  private static byte[] stop(String receiver, int reason) {
    byte[] stop = stop(receiver);
    stop[32] = (byte) reason;
    return stop;
  }

  @ParameterizedTest
  @CsvSource({"0, 1", "1, 1", "2, 0", "3, 1", "4, 1", "5, 1", "6, 0", "7, 0", "8, 0", "200, 1"})
  void onlyAStopThatPausesHolds(int reason, int held) {
    rig.lan(0, State.of(1));
    rig.lan(1, stop(ALL, reason));
    assertThat(rig.numbers(12)).hasSize(held);
  }

  @Test
  void theEndOfTheRunEndsAPause() {
    rig.lan(0, State.of(1));
    rig.lan(0, State.of(2).version(7));
    rig.lan(1, stop(ALL, 1));
    rig.lan(100, stop(ALL, 2));
    assertThat(rig.numbers(100.05)).containsExactly(2);
    assertThat(rig.numbers(144)).isEmpty();
    assertThat(rig.count(CoreFigure.ENTITIES_HELD)).isZero();
  }

  @Test
  void anOperatorCanReleaseByPattern() {
    List.of(1, 2, 11).forEach(i -> rig.lan(0, State.of(i).marking("UNIT" + i)));
    rig.lan(1, stop(ALL));
    rig.at(60);
    assertThat(rig.release("unit1*")).isEqualTo(2);
    assertThat(rig.numbers(61)).containsExactly(2);
  }

  @Test
  void anOperatorCanReleaseOneEntityOrAll() {
    IntStream.rangeClosed(1, 4).forEach(i -> rig.lan(0, State.of(i).marking("UNIT" + i)));
    rig.lan(1, stop(ALL));
    rig.at(60);
    assertThat(rig.why("1:1:1"))
        .contains("held by a Stop/Freeze since 59.0 s ago, last heard 60.0 s ago");
    assertThat(rig.release("1:1:1")).isOne();
    assertThat(rig.release("unit2")).isOne();
    assertThat(rig.release("1:1:9")).isZero();
    assertThat(rig.numbers(61)).containsExactly(3, 4);
    assertThat(rig.release("")).isEqualTo(2);
    assertThat(rig.numbers(62)).isEmpty();
  }

  @Test
  void aHoldNeverCutsATimeoutShort() {
    Rig capped = new Rig(set -> set.maxFreezeNanos = 2 * Nanos.SECOND);
    capped.lan(0, State.of(1));
    capped.lan(1, stop(ALL));
    assertThat(capped.numbers(11.95)).containsExactly(1);
    assertThat(capped.numbers(12)).isEmpty();
  }

  @Test
  void aHoldEndsAtItsCap() {
    Rig capped = new Rig(set -> set.maxFreezeNanos = 30 * Nanos.SECOND);
    capped.lan(0, State.of(1));
    capped.lan(1, stop(ALL));
    capped.lan(20, stop(ALL));
    assertThat(capped.numbers(30.95)).containsExactly(1);
    assertThat(capped.numbers(31)).isEmpty();
    assertThat(capped.count(CoreFigure.ENTITIES_HELD)).isZero();
  }

  @Test
  void aStopThatDoesNotSilenceTheSenderHoldsNothing() {
    byte[] keepsTransmitting = stop("1:1:1");
    keepsTransmitting[33] = 2;
    IntStream.rangeClosed(1, 3).forEach(i -> rig.lan(0, State.of(i).speed(1)));
    rig.lan(1, State.join(keepsTransmitting, stop("1:1:2"), stop("1:1:3")));
    rig.lan(1.1, State.of(3).at(1).speed(1));
    rig.lan(5, State.of(2).at(5).speed(1));
    assertThat(rig.at(10).entities())
        .extracting(entity -> entity.y)
        .containsExactly(10.0, 10.0, 1.0);
    assertThat(rig.numbers(20)).containsExactly(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aStopTakesEffectAtItsRealWorldTime(boolean absoluteStamp) {
    int hour = 500_000;
    // With an absolute stamp the box's own clock, here never set, does not matter.
    rig.setUtcOffsetNanos(absoluteStamp ? 0 : hour * Timestamp.HOUR_NANOS);
    byte[] later = State.numbered(stop(ALL), Timestamp.of(Nanos.SECOND, absoluteStamp));
    Bytes.putI32(later, 24, hour);
    Bytes.putI32(later, 28, Timestamp.of(4 * Nanos.SECOND, true));
    rig.lan(0, State.of(1).speed(10));
    rig.lan(1, later);
    assertThat(rig.only(3).y).isEqualTo(30);
    assertThat(rig.only(60).y).isCloseTo(40, within(0.001));
  }

  @Test
  void eachWayToEndIsCountedApart() {
    IntStream.rangeClosed(1, 3).forEach(i -> rig.lan(0, State.of(i)));
    rig.lan(1, State.of(1).deactivated());
    rig.lan(1, State.of(9).deactivated());
    rig.at(13);

    assertThat(rig.count(CoreFigure.ENTITIES_DEACTIVATED)).isEqualTo(1);
    assertThat(rig.count(CoreFigure.ENTITIES_TIMED_OUT)).isEqualTo(2);
    assertThat(rig.count(CoreFigure.PDUS_UNKNOWN_ENTITY)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1024, 10_240})
  void ordersPastTheLimitAreCountedAndTheRestAreObeyed(int orders) {
    byte[] later = State.numbered(stop("1:1:1"), Timestamp.of(Nanos.SECOND, true));
    Bytes.putI32(later, 24, 480_000);
    Bytes.putI32(later, 28, Timestamp.of(4 * Nanos.SECOND, true));
    rig.lan(0, State.of(1).speed(10));
    IntStream.range(0, orders).forEach(i -> rig.lan(1, later));

    assertThat(rig.only(60).y).isCloseTo(40, within(0.001));
    assertThat(rig.count(CoreFigure.FREEZE_ORDERS_DROPPED)).isEqualTo(orders - 1024);
  }
}
