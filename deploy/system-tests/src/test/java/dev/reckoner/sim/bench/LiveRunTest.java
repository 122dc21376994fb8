package dev.reckoner.sim.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.net.Transport;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Only that a live benchmark measures what it says. Speed itself is never asserted. */
class LiveRunTest {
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
