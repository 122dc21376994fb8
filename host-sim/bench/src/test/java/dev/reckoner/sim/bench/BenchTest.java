package dev.reckoner.sim.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Only that the benchmarks measure what they say. Speed itself is never asserted. */
class BenchTest {
  @Test
  void theBenchCountsEveryMessage() {
    FleetBench.Result result = FleetBench.run(5, 1);
    assertThat(result.messagesSent()).isEqualTo(5);
    assertThat(result.messagesReceived()).isEqualTo(5);
    assertThat(result.monitorCpuPercent()).isPositive();
  }

  @Test
  void theThrottleBeatsALatestWinsQueueByItsTargets() {
    assertThat(ThrottleBench.run())
        .filteredOn(row -> row.met() != null)
        .hasSize(5)
        .allMatch(Row::met);
  }
}
