package dev.reckoner.sim.predict.plan;

import static dev.reckoner.sim.predict.plan.Plans.example;
import static dev.reckoner.sim.predict.plan.Plans.figure;
import static dev.reckoner.sim.predict.plan.Plans.figures;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The paper's results, from the example scenarios. The strike model stands in for its F-15. */
class DilleSwaineTest {
  @Test
  void theWorstCaseOf130SimulatorsIs60PercentAndTooMany() {
    List<JsonNode> runs =
        Plans.run(example("paper-worst-case"), "seconds=10", "entities.simulators.count=70,130");
    JsonNode shortCable = runs.get(1);
    assertThat(figure(shortCable, "pdus_per_second")).isCloseTo(130 * 30, within(1.0));
    assertThat(figure(shortCable, "useful_percent")).isCloseTo(59.28, within(0.1));
    assertThat(figure(shortCable, "saved_percent")).isZero();
    // On the paper's own cable, "fewer than 100 would be a better estimate".
    assertThat(figure(runs.get(2), "mean_network_delay_ms")).isLessThan(2);
    assertThat(figure(runs.get(3), "mean_network_delay_ms")).isGreaterThan(100);
  }

  @Test
  void figure2() {
    List<JsonNode> runs = Plans.run(example("paper-figure-2"), "seed=1:20:1");
    // The parameters imply 410 PDU/s. The paper's 421 is one run, and runs spread by about 14.
    List<Double> rates = figures(runs, "pdus_per_second");
    assertThat(mean(rates))
        .isCloseTo(410, withinPercentage(2))
        .isCloseTo(420.77, withinPercentage(5));
    assertThat(420.77).isBetween(Collections.min(rates), Collections.max(rates));
    assertThat(mean(figures(runs, "useful_percent"))).isCloseTo(2.1038, withinPercentage(5));
    assertThat(mean(figures(runs, "free_percent"))).isCloseTo(97.7724, within(0.2));
    List<Double> arbitration = figures(runs, "arbitration_percent");
    assertThat(0.1238).isBetween(Collections.min(arbitration), Collections.max(arbitration));
    // The paper's 50 us leaves out the preamble, and the padding to the shortest frame.
    assertThat(figures(runs, "least_network_delay_ms")).containsOnly(0.0576);
    assertThat(mean(figures(runs, "mean_transport_delay_ms")))
        .isCloseTo(30.6052, withinPercentage(2));
    JsonNode aircraft = runs.get(0).get("groups").get(0);
    assertThat(figure(aircraft, "mean_transport_delay_ms")).isCloseTo(16.69, withinPercentage(5));
    assertThat(figure(aircraft, "receive_per_second"))
        .isCloseTo(rates.get(0) - figure(aircraft, "send_per_second"), within(0.1));
  }

  private static double mean(List<Double> values) {
    return values.stream().mapToDouble(value -> value).average().orElseThrow();
  }

  @Test
  void figures3To6HaveAKneeOnThePapersAssumptions() {
    List<JsonNode> runs =
        Plans.run(
            example("1-how-many-simulators"),
            "seconds=10",
            "site.lab.layout=star",
            "site.lab.resend=true",
            "entities.aircraft.count=200,400,600,1100");
    List<Double> useful = figures(runs, "useful_percent");
    assertThat(useful.get(2))
        .isCloseTo(3 * useful.get(0), withinPercentage(8))
        .isGreaterThan(useful.get(3));
    assertThat(figures(runs, "free_percent")).isSortedAccordingTo(Comparator.reverseOrder());
    assertThat(figure(runs.get(3), "lost_percent")).isGreaterThan(15);

    List<Double> delays = figures(runs, "mean_network_delay_ms");
    assertThat(delays).isSorted();
    assertThat(delays.get(2)).isLessThan(2);
    assertThat(delays.get(3)).isGreaterThan(100);

    List<Double> errors = figures(runs, "mean_error_m");
    assertThat(errors.get(2)).isCloseTo(errors.get(0), withinPercentage(10)).isBetween(0.15, 0.3);
    assertThat(errors.get(3)).isGreaterThan(15);

    List<Double> rates = figures(runs, "receive_per_second");
    assertThat(rates.subList(0, 3)).isSorted();
    assertThat(runs)
        .allMatch(
            run ->
                figure(run, "peak_receive_per_second") > 1.03 * figure(run, "receive_per_second"));
  }

  @Test
  void sendersThatResendDeepenAnOverload() {
    List<JsonNode> runs =
        Plans.run(
            example("1-how-many-simulators"),
            "seconds=5",
            "entities.aircraft.count=1500",
            "site.lab.resend=false,true");
    // Dead reckoning alone sets the rate, whatever the network loses.
    assertThat(figure(runs.get(0), "pdus_per_second")).isCloseTo(1500 * 3.2, withinPercentage(10));
    assertThat(figure(runs.get(1), "pdus_per_second")).isGreaterThan(1500 * 4);
    assertThat(figure(runs.get(1), "useful_percent"))
        .isLessThan(figure(runs.get(0), "useful_percent"));
  }

  @Test
  void figure7ErrorFallsAndThenRisesAsThresholdsTighten() {
    List<JsonNode> runs =
        Plans.run(example("paper-figure-7"), "seconds=10", "dead_reckoning.scale=0.1,0.6,1,2");
    assertThat(figures(runs, "saved_percent")).isSorted();
    List<Double> errors = figures(runs, "mean_error_m");
    assertThat(errors.subList(1, 4)).isSorted();
    assertThat(errors.get(0)).isGreaterThan(10 * errors.get(3));
  }

  @Test
  void fddiCarriesWhatSwampsEthernet() {
    List<Double> late =
        figures(
            Plans.run(example("3-ethernet-or-fddi"), "seconds=5", "entities.aircraft.count=1800"),
            "late_percent");
    assertThat(late.get(0)).isGreaterThan(50);
    assertThat(late.subList(1, 3)).containsOnly(0.0);
  }

  @Test
  void aBoxKeepsAnOverloadedHostWithinItsLimitAndFarMoreAccurate() {
    JsonNode hosts =
        Plans.run(example("4-host-with-1000-packets"), "seconds=10", "entities.aircraft.count=400")
            .get(0)
            .get("hosts");
    JsonNode bare = hosts.get(0);
    JsonNode boxed = hosts.get(1);
    assertThat(figure(bare, "dropped_percent"))
        .isCloseTo(100 - 100_000 / figure(bare, "packets_per_second"), within(0.5));
    assertThat(figure(boxed, "packets_per_second")).isBetween(900.0, 1000.0);
    assertThat(figure(boxed, "dropped_percent")).isZero();
    assertThat(figure(boxed, "mean_error_m")).isLessThan(figure(bare, "mean_error_m") / 5);
  }

  @Test
  void distanceMattersFarLessWhenReceiversUseTimestamps() {
    List<Double> km = figures(Plans.run(example("5-how-far-apart"), "seconds=5"), "found");
    // Half the entities are remote, and 230 m/s over 1,000 km (5 ms) is 1.15 m.
    assertThat(km.get(0)).isBetween(1200.0, 1800.0);
    assertThat(km.get(1)).isGreaterThan(20 * km.get(0));
  }

  @Test
  void theSearchEndsAtTheEdgeOfItsLimit() {
    JsonNode result = Plans.run(example("2-tanks-within-30-ms"), "seconds=5").get(0);
    int found = result.get("found").asInt();
    assertThat(figure(result, "entities")).isEqualTo(found);
    assertThat(figure(result, "late_percent")).isLessThanOrEqualTo(1);
    assertThat(result.get("trials"))
        .anyMatch(
            trial ->
                figure(trial, "late_percent") > 1 && figure(trial, "value") <= found * 1.005 + 1);
  }
}
