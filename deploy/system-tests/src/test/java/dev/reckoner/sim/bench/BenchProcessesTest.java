package dev.reckoner.sim.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.net.Transport;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Only that the benchmarks which start processes measure what they say. Speed itself is never
 * asserted.
 */
class BenchProcessesTest {
  @Test
  void aJmhSuiteGivesAFigureForTheBoxAndForItsPeer() throws IOException {
    Forks forks = new Forks(1);
    assertThat(forks.measure(DecodeBench.class, "receive", Map.of()).nanos()).isPositive();
    assertThat(forks.measurePeer(DecodeBench.class, Map.of()).bytes()).isPositive();
  }

  @Test
  void aLiveRunAccountsForItsLoadAndItsHost() throws IOException {
    Needs.that(Transport.NATIVE, "Linux");
    LiveRun run = ProcessBench.withOneHost("", 100, 200, 1);
    assertThat(run.lost()).isZero();
    assertThat(run.first().pdus()).isPositive();
    assertThat(run.usages().get(1).frames()).isPositive();
    assertThat(run.usages().get(1).wakeups()).isPositive();
  }
}
