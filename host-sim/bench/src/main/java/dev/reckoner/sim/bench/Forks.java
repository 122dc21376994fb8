package dev.reckoner.sim.bench;

import static java.util.Objects.requireNonNull;

import dev.reckoner.sim.box.Jvm;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Times work on one thread with JMH. Each measurement has a JVM of its own, with the box's options.
 */
final class Forks {
  /** The mean cost of a piece of work. Its allocation includes that of its untimed preparation. */
  record Cost(double nanos, double bytes) {
    /** JMH itself allocates a little in each iteration, which the rounding leaves out. */
    Cost per(double items) {
      return new Cost(nanos / items, Math.round(10 * bytes / items) / 10.0);
    }
  }

  /** The peer makes garbage, so it gets the young space that costs it least, unlike the box's. */
  private static final List<String> PEER_OPTIONS =
      List.of("-Xmn128m", "-XX:MaxTenuringThreshold=15");

  /** However short the run, a figure from code that is not yet compiled would mean nothing. */
  private static final TimeValue WARM_UP_ITERATION = TimeValue.milliseconds(500);

  private static final int WARM_UP_ITERATIONS = 3;
  private static final int ITERATIONS = 4;
  private static final int ITERATION_MILLIS_PER_LIVE_SECOND = 20;

  private final TimeValue iteration;

  /** Where a live run lasts 10 s, a fork warms up for 1.5 s and is then measured for 0.8 s. */
  Forks(int liveSeconds) {
    iteration = TimeValue.milliseconds((long) liveSeconds * ITERATION_MILLIS_PER_LIVE_SECOND);
  }

  Cost measure(Class<?> type, String method, Map<String, ?> parameters) throws IOException {
    return run(type, method, parameters, List.of());
  }

  /** Measures the method named {@code peer}. */
  Cost measurePeer(Class<?> type, Map<String, ?> parameters) throws IOException {
    return run(type, "peer", parameters, PEER_OPTIONS);
  }

  private Cost run(
      Class<?> type, String method, Map<String, ?> parameters, List<String> moreOptions)
      throws IOException {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include(Pattern.quote(type.getName() + "." + method) + "$")
            .mode(Mode.AverageTime)
            .timeUnit(TimeUnit.NANOSECONDS)
            .forks(1)
            .jvmArgs(Jvm.boxOptions(moreOptions).toArray(String[]::new))
            .warmupIterations(WARM_UP_ITERATIONS)
            .warmupTime(WARM_UP_ITERATION)
            .measurementIterations(ITERATIONS)
            .measurementTime(iteration)
            .addProfiler(GCProfiler.class)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    parameters.forEach((name, value) -> options.param(name, value.toString()));
    try {
      RunResult result = new Runner(options.build()).runSingle();
      return new Cost(
          result.getPrimaryResult().getScore(),
          requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm")).getScore());
    } catch (RunnerException e) {
      throw new IOException(type.getSimpleName() + "." + method + ": " + e.getMessage(), e);
    }
  }
}
