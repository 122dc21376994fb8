package dev.reckoner.publish;

import static dev.reckoner.publish.Own.X0;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.publish.PublishRig.Heard;
import dev.reckoner.testing.State;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When a published entity is sent, and when it is deactivated. */
class PublishedLifeTest {
  private static final int DESTROYED = 3 << 3;

  private final PublishRig rig = new PublishRig();

  private static Own parked(double timeS) {
    return Own.pose(1, timeS, X0, 0, 0);
  }

  private static Own moving(double timeS) {
    return Own.pose(1, timeS, X0, 100 * timeS, 0).velocity(0, 100, 0);
  }

  private void start() {
    rig.host.send(0, Own.description(1).marking("OWN"), moving(0));
  }

  private void assertHeardAt(double... seconds) {
    assertThat(rig.lan.stream().mapToDouble(heard -> heard.atS).toArray())
        .containsExactly(seconds, within(0.011));
  }

  @Test
  void onePoseReachesTheLanAndTheOtherHostsAtOnce() {
    start();
    assertHeardAt(0);
    assertThat(Pdu.version(rig.last().pdu, 0)).isEqualTo(7);
    assertThat(rig.last().motion().algorithm).isEqualTo(4);
    assertThat(rig.seen(1)).map(HostEntity::marking).containsExactly("OWN");
    assertThat(rig.seen(1).get(0).y).isCloseTo(100, within(1e-3));
    assertThat(rig.host.sink.picture().entities()).isEmpty();
  }

  @Test
  void itIsTheOwnshipOfARangeFilter() {
    PublishRig ranged = new PublishRig(set -> set.frameHost.rangeM = 1000);
    ranged.host.send(0, Own.description(1), Own.pose(1, 0, X0, 50_000, 0));
    ranged.fromLan(0, State.of(1).at(0).bytes());
    ranged.fromLan(0, State.of(2).at(50_500).bytes());
    ranged.runUntil(1);
    assertThat(ranged.host.sink.picture().entities())
        .map(entity -> EntityKey.format(entity.key))
        .containsExactly("1:1:2");
  }

  @Test
  void exerciseZeroIsTheLowestThatThePortOrElseTheBoxIsLimitedTo() {
    PublishRig port = new PublishRig(set -> set.frameHost.exercises = Set.of(9, 4));
    PublishRig box = new PublishRig(set -> set.exercises = Set.of(8, 6));
    for (PublishRig each : List.of(rig, port, box)) {
      each.host.send(0, Own.description(1), parked(0));
    }
    assertThat(List.of(rig, port, box))
        .map(each -> Pdu.exercise(each.last().pdu, 0))
        .containsExactly(1, 4, 6);
  }

  @Test
  void aSilentHostsEntityBeatsOnThenGoesAndReturnsWithItsNextPose() {
    start();
    assertThat(rig.seen(9.95)).hasSize(1);
    assertThat(rig.last().motion().y).isCloseTo(505, within(1e-3));
    assertThat(rig.last().stampS()).isCloseTo(5.05, within(1e-5));
    assertThat(rig.seen(10.05)).isEmpty();
    rig.host.send(100, moving(100));
    assertHeardAt(0, 5.05, 10, 100);
    assertThat(rig.lan).map(Heard::isFinal).containsExactly(false, false, true, false);
    assertThat(rig.seen(100.05)).map(HostEntity::marking).containsExactly("OWN");
    assertThat(rig.count(CoreFigure.PUBLISHED_FELL_SILENT)).isOne();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.02, 1, 3, 9})
  void aParkedEntityBeatsEveryFiveSecondsHoweverSeldomItIsPublished(double everyS) {
    rig.host.send(0, Own.description(1));
    for (int i = 0; i * everyS < 200; i++) {
      rig.host.send(i * everyS, parked(i * everyS));
    }
    assertThat(rig.lan)
        .hasSizeBetween(39, 40)
        .noneMatch(Heard::isFinal)
        .allMatch(heard -> EntityStatePdu.isStationary(heard.pdu, 0));
    for (int i = 1; i < rig.lan.size(); i++) {
      assertThat(rig.lan.get(i).atS - rig.lan.get(i - 1).atS).isBetween(4.99, 5.06);
    }
  }

  @Test
  void aLongHeartbeatLengthensTheSilenceAndAShortOneCannotFlood() {
    rig.host.send(0, Own.description(1).thresholds(0, 0, 60), parked(0));
    rig.runUntil(200);
    assertHeardAt(0, 60.05, 120);
    rig.lan.clear();
    rig.host.send(200, Own.description(1).thresholds(0, 0, 1e-9), parked(200));
    rig.runUntil(300);
    assertThat(rig.lan).hasSizeBetween(39, 42);
  }

  @Test
  void theThresholdsAreTheHosts() {
    rig.host.send(0, Own.description(1).algorithm(1).thresholds(10, 20, 0), parked(0));
    rig.host.send(1, Own.pose(1, 1, X0, 9.9, 0).orientation(Math.toRadians(19), 0, 0));
    rig.host.send(2, Own.pose(1, 2, X0, 10.1, 0));
    rig.host.send(3, Own.pose(1, 3, X0, 10.1, 0).orientation(0, 0, Math.toRadians(21)));
    assertHeardAt(0, 2, 3);
  }

  @Test
  void everyChangeOfAppearanceGoesAtOnceAndNoRepeatDoes() {
    start();
    rig.host.send(1, Own.description(1).marking("OWN"), moving(1));
    rig.host.send(
        2,
        Own.description(1).appearance(8),
        moving(2),
        Own.description(1).appearance(16),
        moving(2));
    rig.host.send(2.5, Own.description(1).appearance(DESTROYED));
    assertHeardAt(0, 2, 2, 2.5);
    assertThat(rig.lan).map(Heard::appearance).containsExactly(0, 8, 16, DESTROYED);
    assertThat(rig.last().motion().y).isCloseTo(250, within(1e-3));
  }

  @Test
  void aFrozenEntityIsJudgedAsStandingStill() {
    rig.host.send(0, Own.description(1).appearance(1 << 21));
    for (int i = 0; i < 40; i++) {
      rig.host.send(i * 0.1, parked(i * 0.1).velocity(0, 100, 0));
    }
    rig.runUntil(6);
    assertHeardAt(0, 5.05);
    assertThat(rig.last().motion().y).isZero();
  }

  @Test
  void theDeactivatedBitWithdrawsAnEntityUntilItIsCleared() {
    start();
    rig.host.send(1, Own.description(1).appearance(1 << 23), moving(1));
    rig.host.send(7, moving(7));
    rig.host.send(8, Own.description(1), moving(8));
    assertHeardAt(0, 1, 8);
    assertThat(rig.lan).map(Heard::isFinal).containsExactly(false, true, false);
  }

  @Test
  void anEndDeactivatesAtTheLastPoseAndForgetsTheDescription() {
    start();
    rig.host.send(1, moving(1), Own.end(1), Own.end(1), Own.end(2));
    assertThat(rig.seen(30)).isEmpty();
    assertHeardAt(0, 1);
    assertThat(rig.last().isFinal()).isTrue();
    assertThat(rig.last().motion().y).isEqualTo(100);
    assertThat(rig.count(CoreFigure.ENTITIES_PUBLISHED)).isZero();
    assertThat(rig.host.fault(moving(30)))
        .isEqualTo("it published a pose of 1:99:1 without a description");
  }

  @Test
  void leavingAndStoppingDeactivate() {
    start();
    rig.watcher.send(0, Own.description(2), Own.pose(2, 0, X0, 0, 0), Own.description(3));
    rig.host.leave(1);
    assertThat(rig.seen(1.05)).isEmpty();
    rig.box.publishing().stop(Nanos.ofSeconds(1.05));
    rig.watcher.send(2, Own.description(2), Own.pose(2, 2, X0, 0, 0));
    assertHeardAt(0, 0, 1, 1.05);
    assertThat(rig.lan).map(Heard::isFinal).containsExactly(false, false, true, true);
    assertThat(rig.count(CoreFigure.ENTITIES_PUBLISHED)).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"leaves", "ends it", "falls silent", "repaints it"})
  void anEntityThatTheLanHasTakenOverOutlivesWhatItsOldOwnerDoes(String act) {
    start();
    rig.fromLan(1, State.of("1:99:1").at(7).bytes());
    rig.host.send(1, moving(1));
    switch (act) {
      case "leaves" -> rig.host.leave(2);
      case "ends it" -> rig.host.send(2, Own.end(1));
      case "repaints it" -> rig.host.send(2, Own.description(1).appearance(8));
      default -> {}
    }
    assertThat(rig.seen(12)).map(entity -> entity.y).containsExactly(7.0);
    assertHeardAt(0);
  }

  @Test
  void aHeartbeatDoesNotReviveWhatTheNewOwnerHasDeactivated() {
    start();
    rig.fromLan(1, State.of("1:99:1").bytes());
    rig.fromLan(2, State.of("1:99:1").put(EntityStatePdu.APPEARANCE + 1, 0x80).bytes());
    assertThat(rig.seen(6)).isEmpty();
    assertHeardAt(0);
  }

  @Test
  void aHostTakesItsEntityBackByPublishingItAgain() {
    start();
    rig.fromLan(1, State.of("1:99:1").bytes());
    rig.host.send(3, moving(3));
    rig.host.leave(4);
    assertHeardAt(0, 3, 4);
  }

  @Test
  void anEntityThatAnotherConnectionHasTakenOverIsNotDeactivated() {
    start();
    rig.new Connection().send(1, Own.description(1), moving(1));
    rig.host.leave(2);
    assertThat(rig.seen(3)).hasSize(1);
  }

  @Test
  void aHostThatObeysAStopKeepsItsEntityUntilTheStart() {
    start();
    rig.fromLan(1, State.other(Pdu.STOP_FREEZE, 40, "1:1:1", "1:99:65535"));
    assertThat(rig.seen(100)).hasSize(1);
    assertHeardAt(0);
    rig.fromLan(100, State.other(Pdu.START_RESUME, 44, "1:1:1", "1:99:65535"));
    assertThat(rig.seen(105)).hasSize(1);
    assertThat(rig.last().motion().y).isZero();
    assertThat(rig.seen(111)).isEmpty();
    assertThat(rig.last().isFinal()).isTrue();
  }
}
