package dev.reckoner.publish;

import static dev.reckoner.publish.Own.X0;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.publish.PublishRig.Heard;
import dev.reckoner.testing.State;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PublishedPartsAndShotsTest {
  private static final int TURRET = 4107;
  private static final int GUN = 4429;
  private static final int GEAR = 3073;

  private final PublishRig rig = new PublishRig();

  private record Part(int changes, int attachedTo, int type, float value) {}

  private static List<Part> parts(Heard heard) {
    ByteBuffer in = ByteBuffer.wrap(heard.pdu);
    assertThat(heard.pdu).hasSize(144 + 16 * (heard.pdu[19] & 0xFF));
    return IntStream.iterate(144, at -> at < heard.pdu.length, at -> at + 16)
        .mapToObj(
            at ->
                new Part(
                    in.get(at + 1), in.getChar(at + 2), in.getInt(at + 4), in.getFloat(at + 8)))
        .toList();
  }

  private void publish(double seconds, BiFunction<Own, Double, Own> withParts) {
    rig.host.send(0, Own.description(1));
    for (int frame = 0; frame * 0.02 < seconds; frame++) {
      rig.host.send(
          frame * 0.02, withParts.apply(Own.pose(1, frame * 0.02, X0, 0, 0), frame * 0.02));
    }
  }

  @Test
  void aTurretThatSlewsThroughTheWrapGetsARateAndTakesFewPdus() {
    publish(
        4.9,
        (pose, timeS) -> {
          double azimuth = Math.IEEEremainder(2.5 + 0.5 * Math.min(timeS, 3), 2 * Math.PI);
          return pose.part(TURRET, azimuth, 0).part(GUN, 0.25, 1);
        });
    assertThat(rig.lan.stream().mapToDouble(heard -> heard.atS).toArray())
        .containsExactly(new double[] {0, 0.12, 3.12}, within(0.001));
    assertThat(parts(rig.lan.get(0)))
        .containsExactly(new Part(0, 0, TURRET, 2.5f), new Part(0, 1, GUN, 0.25f));
    List<Part> slewing = parts(rig.lan.get(1));
    assertThat(slewing).map(Part::type).containsExactly(TURRET, GUN, TURRET + 1);
    assertThat(slewing).map(Part::changes).containsExactly(1, 0, 1);
    assertThat(slewing.get(2).value()).isCloseTo(0.5f, within(1e-4f));
    assertThat(parts(rig.last()))
        .containsExactly(
            new Part(2, 0, TURRET, (float) (4 - 2 * Math.PI)),
            slewing.get(1),
            new Part(2, 0, TURRET + 1, 0));
  }

  @Test
  void aValueThatStepsGetsNoRate() {
    publish(2, (pose, timeS) -> pose.part(GEAR, timeS < 1 ? 0 : 1, 0));
    assertThat(rig.lan)
        .map(PublishedPartsAndShotsTest::parts)
        .containsExactly(List.of(new Part(0, 0, GEAR, 0)), List.of(new Part(1, 0, GEAR, 1)));
  }

  @Test
  void aRateThatTheHostGivesIsUsedAsItIs() {
    publish(4, (pose, timeS) -> pose.part(TURRET, 0.25 * timeS, 0).part(TURRET + 1, 0.25, 0));
    assertThat(rig.lan).hasSize(1);
    rig.runUntil(6);
    assertThat(parts(rig.last())).map(Part::value).containsExactly(0.25f * 5.05f, 0.25f);
  }

  @Test
  void aPartThatComesOrGoesIsSentAtOnce() {
    publish(3, (pose, timeS) -> timeS >= 1 && timeS < 2 ? pose.part(GEAR, 0, 0) : pose);
    assertThat(rig.lan).map(heard -> parts(heard).size()).containsExactly(0, 1, 0);
  }

  @Test
  void theMostPartsAllMovingFitInOnePdu() {
    publish(
        1,
        (pose, timeS) -> {
          IntStream.range(0, 127).forEach(i -> pose.part(TURRET + 32 * i, timeS, i));
          return pose;
        });
    assertThat(parts(rig.last())).hasSize(254);
  }

  @ParameterizedTest
  @EnumSource(Coordinates.class)
  void aDetonationIsPlacedInTheAxesOfItsTargetAsThatIsNow(Coordinates axes) {
    PublishRig port = new PublishRig(set -> set.coordinates = axes);
    // The target's nose points along ECEF y, which is east here, and its right wing down.
    port.fromLan(
        0, State.of(1).speed(10).vector(EntityStatePdu.ORIENTATION, Math.PI / 2, 0, 0).bytes());
    double[] place =
        switch (axes) {
          case ECEF -> new double[] {X0 + 2, 23, 0};
          case GEODETIC -> new double[] {0, Math.toDegrees(23 / X0), 2};
          case LOCAL -> new double[] {23, 0, 2};
        };
    Own hit = Own.shot(3, place).floats(axes == Coordinates.ECEF ? 60 : 56, 300);
    port.host.send(2, hit);
    ByteBuffer pdu = ByteBuffer.wrap(port.last().pdu);
    assertThat(
            new double[] {
              pdu.getFloat(88),
              pdu.getFloat(92),
              pdu.getFloat(96),
              pdu.getDouble(56),
              pdu.getFloat(40)
            })
        .containsExactly(new double[] {3, -2, 0, 23, 300}, within(1e-3));
    assertThat(port.last().stampS()).isCloseTo(2, within(1e-5));

    port.host.send(3, hit.id(16, 4, 4, 4));
    assertThat(Arrays.copyOfRange(port.last().pdu, 88, 100)).containsOnly(0);
  }

  @Test
  void aShotFollowsTheStatesThatCameBeforeIt() {
    rig.host.send(0, Own.description(1), Own.pose(1, 0, X0, 0, 0));
    rig.host.send(1, Own.pose(1, 1, X0, 50, 0), Own.shot(2, X0, 50, 0));
    assertThat(rig.lan).map(heard -> Pdu.type(heard.pdu, 0)).containsExactly(1, 1, 2);
  }
}
