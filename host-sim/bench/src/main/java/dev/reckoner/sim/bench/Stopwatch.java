package dev.reckoner.sim.bench;

import com.sun.management.ThreadMXBean;
import dev.reckoner.math.Nanos;
import java.lang.management.ManagementFactory;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Times a piece of work on this thread: CPU time and allocation, warm, as a median of batches. */
final class Stopwatch {
  /** The cost of one item. */
  record Cost(double nanos, double bytes) {}

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final long WARM_NANOS = 700 * Nanos.MILLISECOND;
  private static final long BATCH_NANOS = 20 * Nanos.MILLISECOND;
  private static final int BATCHES = 15;

  private Stopwatch() {}

  static Cost measure(int itemsPerRun, Runnable work) {
    return measure(itemsPerRun, () -> {}, work);
  }

  /** {@code prepare} runs before each run of the work, and is not counted. */
  static Cost measure(int itemsPerRun, Runnable prepare, Runnable work) {
    batch(itemsPerRun, prepare, work, WARM_NANOS);
    List<Cost> costs =
        Stream.generate(() -> batch(itemsPerRun, prepare, work, BATCH_NANOS))
            .limit(BATCHES)
            .sorted(Comparator.comparingDouble(Cost::nanos))
            .toList();
    return new Cost(costs.get(BATCHES / 2).nanos, costs.get(BATCHES / 2).bytes);
  }

  private static Cost batch(int itemsPerRun, Runnable prepare, Runnable work, long leastNanos) {
    long nanos = 0;
    long bytes = 0;
    double items = 0;
    for (; nanos < leastNanos; items += itemsPerRun) {
      prepare.run();
      bytes -= THREADS.getCurrentThreadAllocatedBytes();
      nanos -= THREADS.getCurrentThreadCpuTime();
      work.run();
      nanos += THREADS.getCurrentThreadCpuTime();
      bytes += THREADS.getCurrentThreadAllocatedBytes();
    }
    return new Cost(nanos / items, bytes / items);
  }
}
