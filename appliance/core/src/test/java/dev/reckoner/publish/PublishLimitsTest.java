package dev.reckoner.publish;

import static dev.reckoner.publish.Own.X0;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.reckoner.frame.Coordinates;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.publish.PublishRig.Connection;
import dev.reckoner.publish.PublishRig.Heard;
import java.util.Arrays;
import java.util.Collections;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Bad messages, extreme ones, and too many. */
class PublishLimitsTest {
  private static final double NAN = Double.NaN;

  private final PublishRig rig = new PublishRig();

  private static Own pose() {
    return Own.pose(1, 1, X0, 50, 0);
  }

  static Stream<Arguments> badMessages() {
    return Stream.of(
        arguments(Own.description(1).resize(64), "a description of 64 bytes, not 72"),
        arguments(Own.description(0), "the ID 1:99:0"),
        arguments(Own.description(65_534), "the ID 1:99:65534"),
        arguments(Own.description(1).id(10, 65_535, 1, 1), "the ID 65535:1:1"),
        arguments(Own.end(1).id(10, 1, 0, 1), "the ID 1:0:1"),
        arguments(Own.description(1).algorithm(10), "algorithm 10"),
        arguments(Own.description(1).u8(53, 4), "DIS version 4"),
        arguments(Own.description(1).u8(53, 8), "DIS version 8"),
        arguments(Own.description(1).marking("É"), "not ASCII"),
        arguments(Own.description(1).thresholds(-1, 0, 0), "threshold"),
        arguments(Own.description(1).thresholds(0, 0, NAN), "heartbeat"),
        arguments(pose().resize(8), "wrong size"),
        arguments(pose().resize(100), "wrong size"),
        arguments(pose().resize(96 + 12 * 128), "over 127 parts"),
        arguments(pose().u8(8, 8), "unknown rates"),
        arguments(pose().doubles(24, NAN), "a position"),
        arguments(pose().doubles(24, 1e10), "a position"),
        arguments(pose().orientation(0, NAN, 0), "an orientation"),
        arguments(pose().velocity(1e6, 0, 0), "a velocity"),
        arguments(pose().acceleration(0, 0, 1e7), "an acceleration"),
        arguments(pose().angularVelocity(1e39, 0, 0), "an angular velocity"),
        arguments(pose().part(4107, NAN, 0), "value is not finite"),
        arguments(pose().part(4107, 0, 2), "attached to"),
        arguments(Own.end(1).resize(24), "an end of 24 bytes"),
        arguments(Own.shot(1, X0, 0, 0), "neither a Fire nor a Detonation"),
        arguments(Own.shot(2, X0, 0, 0).resize(80), "a shot of 80 bytes"),
        arguments(Own.shot(3, NAN, 0, 0), "a position"),
        arguments(Own.shot(3, X0, 0, 0).floats(56, NAN), "a velocity"),
        arguments(Own.shot(2, X0, 0, 0).floats(68, -1), "a range"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("badMessages")
  void aBadMessageGetsItsReasonAndChangesNothing(Own message, String reason) {
    rig.host.send(0, Own.description(1), Own.pose(1, 0, X0, 0, 0));
    rig.runUntil(1);
    assertThat(rig.host.fault(message)).startsWith("it published ").contains(reason);
    rig.runUntil(6);
    assertThat(rig.lan).hasSize(2);
    assertThat(rig.last().pdu).endsWith(Arrays.copyOfRange(rig.lan.get(0).pdu, 8, 144));
  }

  @Test
  void ecefSentToAGeodeticPortIsRefused() {
    PublishRig geodetic = new PublishRig(set -> set.coordinates = Coordinates.GEODETIC);
    geodetic.host.send(0, Own.description(1));
    assertThat(geodetic.host.fault(pose())).contains("latitude beyond 90", "axes are geodetic");
  }

  /** The rig fails if the box's intake finds any PDU malformed. */
  @Test
  void noRunOfExtremePosesMakesABadPdu() {
    SplittableRandom random = new SplittableRandom(1);
    double timeS = 0;
    for (int i = 0; i < 20_000; i++) {
      timeS += Math.pow(10, random.nextDouble(-6, i % 100 == 0 ? 1.2 : -1));
      if (i % 50 == 0) {
        rig.host.send(
            timeS,
            Own.description(1)
                .algorithm(random.nextInt(10))
                .thresholds(1e-30, 1e30, Math.pow(10, random.nextInt(-9, 9))));
      }
      Own pose =
          Own.pose(1, timeS, extreme(random, 2.8e9))
              .orientation(extreme(random, 2.8e5))
              .velocity(extreme(random, 2.8e5))
              .acceleration(extreme(random, 2.8e6))
              .angularVelocity(extreme(random, 2.8e4))
              .u8(8, i / 200 % 8)
              .part(4101, extreme(random, 3e38)[0], 0)
              .part(4107, extreme(random, 3e38)[0], 0);
      rig.host.send(timeS, random.nextInt(4) == 0 ? pose.timeNanos(random.nextLong()) : pose);
    }
    assertThat(rig.count(CoreFigure.PDUS_APPLIED)).isEqualTo(rig.lan.size()).isGreaterThan(15_000);
  }

  private static double[] extreme(SplittableRandom random, double most) {
    double size = random.nextBoolean() ? most : most * Math.pow(10, random.nextDouble(-12, 0));
    return random.doubles(3, -size, size).toArray();
  }

  private static void publishMany(Connection host, int application, int count) {
    host.send(
        0,
        IntStream.rangeClosed(1, count)
            .boxed()
            .flatMap(number -> Stream.of(Own.description(number), Own.pose(number, 0, X0, 0, 0)))
            .map(message -> message.u16(12, application))
            .toArray(Own[]::new));
  }

  @Test
  void entitiesPastAHostsLimitAreRefusedAndThoseThereStay() {
    publishMany(rig.host, 99, 10_002);
    assertThat(rig.seen(0.05)).hasSize(10_000);
    assertThat(rig.count(CoreFigure.PUBLISHED_REFUSED)).isEqualTo(2);
    assertThat(rig.log)
        .containsExactly(
            "refused to publish 1:99:10001 for frame host host1: a host may have 10000 entities; end those that are gone");
    rig.host.send(0.05, Own.end(1), Own.description(10_001), Own.pose(10_001, 0, X0, 0, 0));
    assertThat(rig.seen(0.1)).hasSize(10_000);
  }

  @Test
  void pastTheLimitOfAllHostsEachStillHasItsFirstHundred() {
    publishMany(rig.host, 1, 10_000);
    publishMany(rig.watcher, 2, 10_000);
    publishMany(rig.new Connection(), 3, 101);
    assertThat(rig.lan).hasSize(20_100);
    assertThat(rig.log)
        .singleElement()
        .asString()
        .endsWith("the hosts together may have 20000 entities");
  }

  @Test
  void soItIsWhenMemoryIsShort() {
    rig.box.publishing().askForMemory(() -> "no room");
    publishMany(rig.host, 1, 101);
    assertThat(rig.lan).hasSize(100);
    assertThat(rig.log).singleElement().asString().endsWith("no room");
  }

  @Test
  void aLargeHostsHeartbeatsAndItsLeavingAreSpreadOut() {
    publishMany(rig.host, 1, 5000);
    rig.lan.clear();
    rig.runUntil(5.1);
    assertThat(rig.lan).hasSizeGreaterThanOrEqualTo(5000);
    assertThat(mostAtOnce()).isLessThan(300);
    rig.lan.clear();
    rig.host.leave(5.1);
    assertThat(rig.seen(5.25)).isEmpty();
    assertThat(rig.lan).filteredOn(Heard::isFinal).hasSize(5000);
    assertThat(mostAtOnce()).isEqualTo(500);
  }

  private long mostAtOnce() {
    return Collections.max(
        rig.lan.stream()
            .collect(Collectors.groupingBy(heard -> heard.atS, Collectors.counting()))
            .values());
  }
}
