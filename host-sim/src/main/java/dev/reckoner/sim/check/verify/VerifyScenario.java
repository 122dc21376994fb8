package dev.reckoner.sim.check.verify;

import dev.reckoner.config.Config;
import dev.reckoner.dis.DatagramStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongFunction;

/**
 * A scenario file, checked.
 *
 * @param traffic opens the traffic afresh, for a seed
 * @param settleNanos how long the run goes on after the traffic has ended
 * @param measureFromNanos when position error and missing entities start to count
 */
record VerifyScenario(
    String name,
    Path file,
    long seed,
    LongFunction<DatagramStream> traffic,
    Config config,
    List<Fault> faults,
    List<Stall> stalls,
    long settleNanos,
    long measureFromNanos,
    List<Expectation> expectations) {
  /** The longest run: a week. */
  static final double MAX_SECONDS = 604_800;

  /** A frame host does not read for a while. */
  record Stall(String host, long fromNanos, long untilNanos) {}

  /** Whether an expectation or a fault needs this host. */
  boolean involves(String host) {
    return expectations.stream().anyMatch(expectation -> expectation.host().equals(host))
        || stalls.stream().anyMatch(stall -> stall.host.equals(host));
  }

  boolean needsTelemetry() {
    return expectations.stream()
        .anyMatch(expectation -> expectation.host().equals(Expectation.THE_BOX));
  }
}
