package dev.reckoner.sim.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.net.Transport;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Only that the benchmarks measure what they say. Speed itself is never asserted. */
class BenchTest {
  @Test
  void aLiveRunAccountsForItsLoadAndItsHost() throws IOException {
    Needs.that(Transport.NATIVE, "Linux");
    LiveRun run = ProcessBench.withOneHost("", 100, 200, 1);
    assertThat(run.lost()).isZero();
    assertThat(run.first().pdus()).isPositive();
    assertThat(run.usages().get(1).frames()).isPositive();
    assertThat(run.usages().get(1).wakeups()).isPositive();
  }

  @Test
  void theThrottleBeatsALatestWinsQueueByItsTargets() {
    assertThat(ThrottleBench.run())
        .filteredOn(row -> row.met() != null)
        .hasSize(5)
        .allMatch(Row::met);
  }
}
