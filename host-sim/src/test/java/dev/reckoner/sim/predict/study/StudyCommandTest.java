package dev.reckoner.sim.predict.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.sim.report.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StudyCommandTest {
  @TempDir Path folder;

  private static double value(String options, String key) {
    return Console.run("study --json " + options).json().get(key).asDouble();
  }

  @ParameterizedTest
  @CsvSource({"FPW, 5", "FVW, 7"})
  void theRmsErrorIsThatOfAPowerLawSawtooth(String algorithm, int divisor) {
    // An error that grows as t^n up to the threshold has a mean square of 1 / (2n + 1).
    assertThat(value("--step 0.001 --algorithm " + algorithm, "rms_error_m"))
        .isCloseTo(Math.sqrt(1.0 / divisor), within(0.005));
  }

  @ParameterizedTest
  @ValueSource(strings = {"FPB", "RPB", "RVB", "9"})
  void bodyAxesFollowASteadyTurnExactly(String algorithm) {
    assertThat(value("--algorithm " + algorithm, "max_error_m")).isLessThan(0.001);
  }

  @Test
  void theThirdOrderTermCutsTheRateButNotTheError() {
    assertThat(value("--heartbeat 1000 --algorithm third", "pdus")).isBetween(58 * 0.45, 58 * 0.65);
    assertThat(value("--heartbeat 1000 --algorithm third", "max_error_m")).isBetween(1.0, 1.1);
  }

  @Test
  void anOrientationThresholdCostsOnlyAnAlgorithmThatDoesNotRotate() {
    String options =
        "--threshold 1000 --heartbeat 1000 --step 0.001 --orientation-threshold 7 --algorithm ";
    assertThat(value(options + "FPB", "pdus")).isEqualTo(51);
    assertThat(value(options + "RPB", "pdus")).isZero();
  }

  @Test
  void aComponentThresholdLetsTheDistanceReachRootTwo() {
    assertThat(value("--metric component --step 0.001", "max_error_m"))
        .isCloseTo(Math.sqrt(2), within(0.02));
  }

  @ParameterizedTest
  @CsvSource({"0.05, 10", "0.001, 2", "1, 20"})
  void aSpeedScaledThresholdKeepsToItsLimits(double scale, double thresholdM) {
    assertThat(value("--threshold 2 --max-threshold 20 --speed-scale " + scale, "pdus"))
        .isEqualTo(value("--threshold " + thresholdM, "pdus"));
  }

  @Test
  void aRacetrackCostsWhatItsTwoHalfCirclesDo() {
    String options = "--heartbeat 1000 --radius 2000 --path ";
    assertThat(value(options + "racetrack", "pdus"))
        .isCloseTo(value(options + "circle", "pdus"), within(2.0));
    assertThat(value(options + "racetrack --straight 1000", "seconds"))
        .isCloseTo((2000 + 4000 * Math.PI) / 200, within(1e-6));
    assertThat(value(options + "racetrack --algorithm FVW", "max_error_m")).isLessThan(1.5);
  }

  @ParameterizedTest
  @CsvSource({"max, max_error_m", "rms, rms_error_m"})
  void noSweptRuleBeatsTheRecommendation(String measure, String errorKey) {
    String study = "study --json --path ellipse --radius 1500 --heartbeat 60 ";
    JsonNode best =
        Console.run(study + "--recommend 2 --error-measure " + measure).jsonLines().get(0);
    assertThat(best.get("recommended").asBoolean()).isTrue();
    assertThat(best.get(errorKey).asDouble()).isLessThanOrEqualTo(2);
    assertThat(
            Console.run(study + "--sweep algorithm=1:9:1 --sweep threshold=0.5,1,1.5,2,3,4")
                .jsonLines())
        .filteredOn(row -> row.get(errorKey).asDouble() <= 2)
        .isNotEmpty()
        .allMatch(row -> row.get("pdus").asInt() >= best.get("pdus").asInt());
  }

  @Test
  void aSweepGivesARowForEachCombination() {
    Console sweep =
        Console.run(
            "study --csv --heartbeat 1000 --sweep radius=1000:2500:1500 --sweep algorithm=FPW,FVW");
    assertThat(sweep.out().lines().map(line -> line.replaceFirst("^((?:[^,]*,){3}[^,]*).*", "$1")))
        .containsExactly(
            "radius,algorithm,threshold_m,pdus",
            "1000,FPW,1.0,125",
            "2500,FPW,1.0,196",
            "1000,FVW,1.0,33",
            "2500,FVW,1.0,46");
  }

  @Test
  void thePlotMarksBothKindsOfUpdate() throws IOException {
    Path page = folder.resolve("study.html");
    assertThat(
            Console.run("study --path ellipse --radius 1000 --speed 50 --threshold 30 --html", page)
                .exit())
        .isZero();
    assertThat(Files.readString(page))
        .contains("True path", "Reckoned path", "Threshold PDU", "Heartbeat PDU");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--radius 0 | --radius must be from",
        "--speed NaN | --speed must be from",
        "--algorithm 10 | expected 1 to 9",
        "--step 0.000001 | change --step",
        "--path track | needs --track",
        "--straight 100 | --straight has no effect",
        "--sweep colour=1 | expected one of path, radius",
        "--sweep radius=1000,x | is not a double",
        "--sweep radius=5:1:1 | must rise",
        "--sweep radius=1:200:1 --sweep speed=1:200:1 | limit of 10000 runs",
        "--recommend 1 --threshold 2 | leave out --threshold",
        "--recommend 0.001 --path racetrack --step 1 | no algorithm",
        "--html track.csv | must end in .html"
      })
  void refusesWithTheCause(String options, String cause) {
    assertThat(Console.run("study " + options).refusal()).contains(cause);
  }
}
