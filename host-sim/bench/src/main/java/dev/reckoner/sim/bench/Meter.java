package dev.reckoner.sim.bench;

import static java.util.Objects.requireNonNull;

import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.util.List;
import java.util.function.BinaryOperator;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** How much some running totals grow over the measured part of a live run. */
final class Meter<T> {
  private final IOSupplier<T> totals;
  private final BinaryOperator<T> since;
  private @Nullable T atStart;
  private @Nullable T atEnd;

  /** {@code since} takes the later totals, and then the earlier ones. */
  Meter(IOSupplier<T> totals, BinaryOperator<T> since) {
    this.totals = totals;
    this.since = since;
  }

  static Meter<ProcessUsage> ofProcess(IOSupplier<ProcessUsage> totals) {
    return new Meter<>(totals, ProcessUsage::since);
  }

  /** Lets a load that has just started settle, and then runs the meters for so many seconds. */
  static void run(List<? extends Meter<?>> meters, int seconds) throws IOException {
    // A meter's first use loads classes, here and there, which must not fall in the measured time.
    LiveRun.pause(LiveRun.SETTLE_S / 2.0);
    long settledNanos = System.nanoTime() + LiveRun.SETTLE_S * Nanos.SECOND / 2;
    for (Meter<?> meter : meters) {
      meter.start();
    }
    LiveRun.pauseUntil(settledNanos);
    for (Meter<?> meter : meters) {
      meter.start();
    }
    LiveRun.pause(seconds);
    for (Meter<?> meter : meters) {
      meter.stop();
    }
  }

  private void start() throws IOException {
    atStart = totals.get();
  }

  private void stop() throws IOException {
    atEnd = totals.get();
  }

  T growth() {
    return since.apply(requireNonNull(atEnd), requireNonNull(atStart));
  }
}
