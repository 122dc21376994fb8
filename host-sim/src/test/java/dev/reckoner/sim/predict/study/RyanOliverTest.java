package dev.reckoner.sim.predict.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.sim.report.Console;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The paper's tables. It does not state its time step, so each cell names one that gives it. */
class RyanOliverTest {
  private static JsonNode orbit(
      double radius,
      double speed,
      String algorithm,
      double threshold,
      double heartbeat,
      double step) {
    return Console.run(
            "study --json --path circle --radius "
                + radius
                + " --speed "
                + speed
                + " --algorithm "
                + algorithm
                + " --threshold "
                + threshold
                + " --heartbeat "
                + heartbeat
                + " --step "
                + step)
        .json();
  }

  @ParameterizedTest
  @CsvSource({
    "1000, FPW, 0.05, 125, 3.98",
    "2500, FPW, 0.05, 196, 2.495",
    "5000, FPW, 0.0001, 314, 2.00",
    "10000, FPW, 0.05, 418, 1.333",
    "20000, FPW, 0.0004, 628, 0.99",
    "1000, FVW, 0.05, 33, 1.05",
    "2500, FVW, 0.05, 46, 0.586",
    "5000, FVW, 0.05, 58, 0.374",
    "10000, FVW, 0.05, 73, 0.235",
    "20000, FVW, 0.05, 93, 0.148"
  })
  void tables2And5(double radius, String algorithm, double step, int pdus, double rate) {
    JsonNode result = orbit(radius, 200, algorithm, 1, 1000, step);
    assertThat(result.get("pdus").asInt()).isEqualTo(pdus);
    // The paper's own rates differ from its counts by up to 1.3%.
    assertThat(result.get("pdus_per_second").asDouble()).isCloseTo(rate, within(rate * 0.015));
  }

  @ParameterizedTest
  @CsvSource({
    "0.5, FPW, 0.1, 392",
    "1, FPW, 0.0001, 314",
    "2.5, FPW, 0.1, 196",
    "5, FPW, 0.1, 130",
    "10, FPW, 0.1, 98",
    "25, FPW, 0.01, 62",
    "50, FPW, 0.1, 43",
    "0.5, FVW, 0.1, 71",
    "1, FVW, 0.1, 58",
    "2.5, FVW, 0.1, 42",
    "5, FVW, 0.1, 34",
    "10, FVW, 0.1, 27",
    "25, FVW, 0.1, 20",
    "50, FVW, 0.1, 16"
  })
  void table3(double threshold, String algorithm, double step, int pdus) {
    assertThat(orbit(5000, 200, algorithm, threshold, 1000, step).get("pdus").asInt())
        .isEqualTo(pdus);
  }

  @ParameterizedTest
  @CsvSource({"0.5, 0.464", "1, 0.369", "2.5, 0.274", "5, 0.216", "10, 0.172"})
  void table6SecondOrder(double threshold, double rate) {
    assertThat(orbit(5000, 200, "FVW", threshold, 1000, 0.05).get("pdus_per_second").asDouble())
        .isCloseTo(rate, within(0.001));
  }

  @ParameterizedTest
  @CsvSource({
    "10, 1, FPW, 0.22, false",
    "20, 2, FPW, 0.31, false",
    "100, 10, FPW, 0.684, false",
    "250, 25, FPW, 1.074, false",
    "500, 50, FPW, 1.511, false",
    "10, 1, FVW, 0.198, true",
    "20, 2, FVW, 0.197, true",
    "100, 10, FVW, 0.238, false",
    "250, 25, FVW, 0.438, false",
    "500, 50, FVW, 0.716, false"
  })
  void table7(double speed, double threshold, String algorithm, String rate, boolean allHeartbeat) {
    JsonNode result = orbit(1000, speed, algorithm, threshold, 5, 0.05);
    double lastDigit = Math.pow(10, -new BigDecimal(rate).scale());
    assertThat(result.get("pdus_per_second").asDouble())
        .isCloseTo(Double.parseDouble(rate), within(lastDigit));
    assertThat(result.get("heartbeat_pdus").asInt())
        .isEqualTo(allHeartbeat ? result.get("pdus").asInt() : 0);
  }

  @Test
  void anEllipseMixesBothKindsOfUpdateAtFirstOrderOnly() {
    List<JsonNode> results =
        Console.run(
                "study --json --path ellipse --radius 1000 --speed 50 --threshold 30 --sweep algorithm=FPW,FVW")
            .jsonLines();
    assertThat(results.get(0).get("threshold_pdus").asInt()).isPositive();
    assertThat(results.get(0).get("heartbeat_pdus").asInt()).isPositive();
    assertThat(results.get(1).get("threshold_pdus").asInt()).isZero();
  }
}
