package dev.reckoner.publish;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.math.Nanos;
import dev.reckoner.publish.PublishRig.Heard;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hosts that give no rates, and whose clocks, frames and numbers are far from perfect. */
class RoughHostsTest {
  private static final double FRAME_S = 1 / 60.0;
  private static final int SECONDS = 60;
  private static final Orbit ORBIT = new Orbit(5000, 200);

  private final PublishRig rig = new PublishRig();
  private final SplittableRandom random = new SplittableRandom(1);

  /**
   * The worst error of a receiver that goes by arrival time, once the box has had time to learn.
   */
  private double worstM;

  /**
   * Flies the orbit.
   *
   * @param message the pose for each true time
   * @param arrival when that pose reaches the box
   */
  private void fly(double frameS, DoubleFunction<Own> message, DoubleUnaryOperator arrival) {
    rig.host.send(0, Own.description(1));
    for (int frame = 0; frame * frameS < SECONDS; ) {
      double atS = arrival.applyAsDouble(frame * frameS);
      List<Own> bunch = new ArrayList<>(List.of(message.apply(frame++ * frameS)));
      while (frame * frameS <= atS) {
        bunch.add(message.apply(frame++ * frameS));
      }
      rig.host.send(atS, bunch.toArray(Own[]::new));
      worstM = atS < 4 ? 0 : Math.max(worstM, errorM(rig.last(), atS));
    }
    assertThat(rig.lan).map(Heard::stampS).isSorted().doesNotHaveDuplicates();
    assertThat(rig.lan)
        .allSatisfy(heard -> assertThat(heard.atS - heard.stampS()).isBetween(-1e-5, 0.0101));
  }

  private static double errorM(Heard heard, double atS) {
    Kinematics k = heard.motion();
    double t = atS - heard.atS;
    return ORBIT.metresOff(
        atS,
        k.x + (k.vx + k.ax * t / 2) * t,
        k.y + (k.vy + k.ay * t / 2) * t,
        k.z + (k.vz + k.az * t / 2) * t);
  }

  private static Own pose(double timeS) {
    return ORBIT.pose(Coordinates.ECEF, timeS, 0);
  }

  private static Own pose(double timeS, double saidS) {
    return pose(timeS).timeNanos(Nanos.ofSeconds(saidS));
  }

  private void assertWithin(double mostM, int mostPdus) {
    assertThat(worstM).isLessThan(mostM);
    assertThat(rig.lan).hasSizeLessThan(mostPdus);
  }

  /** With exact rates the orbit takes 22 PDUs. A frame's travel is 3.3 m. */
  @Test
  void aSteadyHost() {
    fly(FRAME_S, t -> pose(t), t -> t);
    assertWithin(1.001, 28);
  }

  @Test
  void aLinkWithJitter() {
    fly(FRAME_S, t -> pose(t), t -> t + random.nextDouble(0.008));
    assertWithin(1 + 200 * 0.008, 35);
  }

  @Test
  void posesThatComeInBunches() {
    fly(FRAME_S, t -> pose(t), t -> Math.floor(t / 0.2 + 1) * 0.2 + 0.001);
    assertWithin(1 + 200 * FRAME_S, 35);
  }

  @Test
  void aLinkThatStallsForSeconds() {
    fly(FRAME_S, t -> pose(t), t -> t % 10 > 7 ? Math.ceil(t / 10) * 10 + 0.001 : t);
    assertWithin(1.3, 35);
  }

  @Test
  void timesTakenAWhileAfterEachPoseWasTrue() {
    fly(FRAME_S, t -> pose(t, t + random.nextDouble(0.002)), t -> t + 0.002);
    assertWithin(2, 90);
  }

  @Test
  void timesThatAreNowAndThenFarOut() {
    fly(FRAME_S, t -> pose(t, t + (random.nextInt(100) == 0 ? 0.012 : 0)), t -> t + 0.012);
    assertWithin(1 + 2 * 200 * 0.012, 130);
  }

  @Test
  void positionsRoundedToFloats() {
    fly(
        FRAME_S,
        t -> pose(t).doubles(24, DoubleStream.of(ORBIT.ecef(t)).map(m -> (float) m).toArray()),
        t -> t);
    assertWithin(1.3, 70);
  }

  @Test
  void aClockThatTicksLessOftenThanTheFrames() {
    fly(0.01, t -> pose(t, Math.floor(t * 64) / 64), t -> t);
    assertWithin(1 + 200 / 64.0, 1000);
  }

  @Test
  void aClockThatStandsStill() {
    fly(FRAME_S, t -> pose(t, 0), t -> t);
    assertWithin(1.001, 28);
  }

  @ParameterizedTest
  @CsvSource({"3600", "-3600", "1", "-1", "9e9"})
  void aClockThatSteps(double stepS) {
    fly(FRAME_S, t -> pose(t, t < 30 ? t : t + stepS), t -> t);
    assertWithin(1.001, 28);
  }

  @ParameterizedTest
  @CsvSource({"10", "1000", "1.1", "0.9", "0.5", "1e-6"})
  void aClockAtAnotherPace(double pace) {
    fly(FRAME_S, t -> pose(t, t * pace), t -> t);
    assertWithin(1.1, 150);
    assertThat(rig.lan).filteredOn(heard -> heard.atS > 4).hasSizeLessThan(28);
  }

  @ParameterizedTest
  @CsvSource({"1, 45", "0.2, 35", "0.0005, 28"})
  void aHostOfAnyRate(double frameS, int mostPdus) {
    fly(frameS, t -> pose(t), t -> t);
    assertWithin(1.001, mostPdus);
  }

  @ParameterizedTest
  @CsvSource({"0.02, 0, 5", "0.02, 200, 5", "0.02, 200, 1e6", "1, 200, 500", "3, 0, 20"})
  void aTeleportIsNotTakenForSpeed(double frameS, double speedMps, double jumpM) {
    rig.host.send(0, Own.description(1));
    for (int frame = 0; frame < 20; frame++) {
      double timeS = frame * frameS;
      rig.host.send(
          timeS,
          Own.pose(1, timeS, Own.X0, speedMps * timeS, frame < 10 ? 0 : jumpM)
              .orientation(frame < 10 ? 0 : 2, 0, 0));
    }
    List<Heard> after = rig.lan.stream().filter(heard -> heard.motion().z > 0).toList();
    assertThat(after.get(0).atS).isCloseTo(10 * frameS, within(1e-6));
    for (Heard heard : after) {
      Kinematics k = heard.motion();
      assertThat(new double[] {k.vy, k.vz, k.az})
          .containsExactly(new double[] {speedMps, 0, 0}, within(0.01));
      assertThat(frameS < 1 || speedMps == 0 ? k.r : 0).isZero();
    }
  }

  @Test
  void aSuddenStartAndStopTakeFewPdusAndEndAtExactlyNoSpeed() {
    rig.host.send(0, Own.description(1));
    for (int frame = 0; frame < 600; frame++) {
      double timeS = frame * FRAME_S;
      rig.host.send(
          timeS,
          Own.pose(1, timeS, Own.X0, 300 * Math.max(0, Math.min(2, timeS - 1)), 0)
              .orientation(1, 1, 1));
      if (frame == 120) {
        assertThat(rig.last().motion().vy).isCloseTo(300, within(0.01f));
      }
    }
    assertThat(rig.lan).hasSizeLessThan(8);
    assertThat(EntityStatePdu.isStationary(rig.last().pdu, 0)).isTrue();
  }
}
