package dev.reckoner.sim.replay;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.box.Box;
import dev.reckoner.dis.Algorithm;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.sim.report.Console;
import dev.reckoner.testing.Needs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds an Open-DIS receiver of a replay to what {@code inspect --at} shows of the capture. */
class ReplayAgreementTest {
  // The senders' thresholds. Open-DIS needs most of them: it ignores small rates.
  private static final double THRESHOLD_M = 1;
  private static final double THRESHOLD_DEGREES = 3;

  @TempDir static Path folder;

  private static Path battle() {
    return folder.resolve("battle.pcap");
  }

  @BeforeAll
  static void generate() {
    String options = "--radio-nets 2 --radars 5 --transponders 9 --salvo-rounds 6 --salvo-every 10";
    assertThat(
            Console.run("traffic --entities 60 --seconds 120 " + options + " --out", battle())
                .exit())
        .isZero();
  }

  /** Checks at these real times. {@code position} gives the capture's time for each. */
  private static void assertAgrees(
      OpenDisReceiver receiver, Path capture, DoubleStream realS, DoubleUnaryOperator position) {
    List<Double> times = realS.boxed().toList();
    List<JsonNode> pictures =
        Inspected.picturesAt(capture, times.stream().map(position::applyAsDouble).toList());
    assertThat(pictures).anyMatch(picture -> !picture.get("entities").isEmpty());
    for (int i = 0; i < times.size(); i++) {
      receiver.assertAgrees(times.get(i), pictures.get(i), THRESHOLD_M, THRESHOLD_DEGREES);
    }
  }

  private static void assertBattleAgrees(
      Showing showing, double fromS, double untilS, DoubleUnaryOperator position) {
    assertAgrees(showing.byArrival(), battle(), spread(fromS, untilS), position);
  }

  private static DoubleStream spread(double fromS, double untilS) {
    return IntStream.range(0, 12).mapToDouble(i -> fromS + 0.0137 + (untilS - fromS) * i / 12);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.05, 0.25, 1, 4, 30})
  void fromTheMiddleAtAnySpeed(double speed) {
    try (Showing showing = Showing.from(battle(), 61, speed).until(40 / speed)) {
      DoubleUnaryOperator position = realS -> 61 + realS * speed;
      assertBattleAgrees(showing, 0, 40 / speed, position);
      assertAgrees(showing.byStamps(), battle(), spread(0, 40 / speed), position);
      Box box = showing.boxAt(40 / speed);
      assertCleanScorecard(box);
      assertThat(box.scorecard(100))
          .allSatisfy(row -> assertThat((Double) row.get("jump_max_m")).isLessThan(2));
    }
  }

  private static void assertCleanScorecard(Box box) {
    assertThat(
            List.of(CoreFigure.PDUS_MALFORMED, CoreFigure.PDUS_LATE, CoreFigure.ENTITIES_TIMED_OUT))
        .allSatisfy(figure -> assertThat(box.counters().get(figure)).as("%s", figure).isZero());
    assertThat(box.scorecard(100))
        .isNotEmpty()
        .allSatisfy(
            row ->
                assertThat(row)
                    .containsAllEntriesOf(Map.of("clock_faults", 0L, "late_heartbeats", 0L)));
  }

  @Test
  void aRawReplayDoesNotAgree() {
    try (Showing showing = Showing.from(battle(), 61, 4, "raw").until(10)) {
      assertThat(showing.byArrival().jumps()).anyMatch(jump -> jump[0] > 100);
    }
  }

  @Test
  void acrossLoops() {
    Span span = new Span(42 * Nanos.SECOND, 62 * Nanos.SECOND);
    try (Showing showing = new Showing(battle(), Showing.settings(span, 4, "loop")).until(15)) {
      assertBattleAgrees(showing, 0, 15, realS -> 42 + realS % 5 * 4);
      assertCleanScorecard(showing.boxAt(15));
    }
  }

  @Test
  void acrossJumpsPausesAndChangesOfSpeed() {
    try (Showing showing = Showing.from(battle(), 30, 2, "deactivate")) {
      showing.until(6).replay.jumpTo(91 * Nanos.SECOND);
      showing.until(11).replay.setPaused(true);
      showing.until(51).replay.jumpTo(12 * Nanos.SECOND);
      showing.until(55).replay.setPaused(false);
      showing.until(60).replay.setSpeed(0.25);
      showing.until(100).replay.setSpeed(8);
      showing.until(105).replay.finish();
      showing.toEnd();

      assertBattleAgrees(showing, 6, 11, realS -> 91 + (realS - 6) * 2);
      assertBattleAgrees(showing, 11, 51, realS -> 101);
      assertBattleAgrees(showing, 51, 55, realS -> 12);
      assertBattleAgrees(showing, 55, 60, realS -> 12 + (realS - 55) * 2);
      assertBattleAgrees(showing, 60, 100, realS -> 22 + (realS - 60) / 4);
      assertBattleAgrees(showing, 100, 105, realS -> 32 + (realS - 100) * 8);
      assertThat(showing.byArrival().pictureAt(105.1)).isEmpty();
      assertCleanScorecard(showing.boxAt(104));
    }
  }

  @ParameterizedTest
  @EnumSource(Algorithm.class)
  void everyAlgorithmMeetsItsNextStateAsWellAsItDidLive(Algorithm algorithm) {
    Path capture = folder.resolve(algorithm + ".pcap");
    assertThat(
            Console.run(
                    "traffic --entities 8 --seconds 15 --algorithm " + algorithm + " --out",
                    capture)
                .exit())
        .isZero();
    try (Showing live = Showing.from(capture, 0, 1, "raw").toEnd();
        Showing fast = Showing.from(capture, 0, 4).toEnd()) {
      List<double[]> expected = live.byArrival().jumps();
      List<double[]> jumps = fast.byArrival().jumps();
      assertThat(jumps).isNotEmpty().hasSameSizeAs(expected);
      assertThat(worst(jumps, 0)).isLessThan(worst(expected, 0) + 0.01);
      assertThat(worst(jumps, 1)).isLessThan(worst(expected, 1) + 0.01);
    }
  }

  private static double worst(List<double[]> jumps, int measure) {
    return jumps.stream().mapToDouble(jump -> jump[measure]).max().orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "vr-forces-engagement-v5, 30.5, 30",
    "two-entities-v6, 300, 200",
    "vehicle-circle-v7, 108, 80",
    "vehicle-block-v7, 41, 35"
  })
  void realSimulatorsAgreeWithinTheirThresholds(String name, double fromS, double lengthS) {
    Path capture = Needs.shared("captures/" + name + ".pcap");
    for (double speed : new double[] {4, 0.25}) {
      try (Showing showing = Showing.from(capture, fromS, speed).until(lengthS / speed)) {
        assertAgrees(
            showing.byArrival(),
            capture,
            spread(0, lengthS / speed),
            realS -> fromS + realS * speed);
        assertThat(showing.boxAt(lengthS / speed).scorecard(100))
            .allSatisfy(row -> assertThat(row).containsEntry("clock_faults", 0L));
      }
    }
  }
}
