package dev.reckoner.sim.exercise;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.replay.Replay;
import dev.reckoner.sim.replay.ReplaySettings;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs a replay by the real clock, and does between its steps what other threads ask of it. */
final class ReplayRun implements AutoCloseable {
  /** A key that is held down must not queue more jumps than its user will wait for. */
  private static final int MOST_REQUESTS = 8;

  final Replay replay;

  private final long originNanos = System.nanoTime();
  private final BlockingQueue<Consumer<Replay>> requests = new LinkedBlockingQueue<>(MOST_REQUESTS);
  private volatile boolean stopped;

  ReplayRun(Supplier<CaptureReader> opener, ReplaySettings settings, Replay.Outlet outlet) {
    long utcOffsetNanos = Instant.EPOCH.until(Instant.now(), ChronoUnit.NANOS) - nowNanos();
    replay = new Replay(opener, settings, outlet, this::nowNanos, utcOffsetNanos);
  }

  private long nowNanos() {
    return System.nanoTime() - originNanos;
  }

  /** Plays until the end, a stop, or this much real time. Returns how long that took. */
  long play(long limitNanos) {
    long startNanos = nowNanos();
    long endNanos = startNanos + limitNanos;
    try {
      for (long dueNanos = 0; dueNanos != Nanos.NEVER; dueNanos = replay.step()) {
        long nowNanos = nowNanos();
        if (stopped || nowNanos >= endNanos) {
          replay.finish();
          endNanos = Long.MAX_VALUE;
        }
        // It sleeps and never spins: at high rates the timer's slack sends a few for each wake-up.
        long waitNanos = Math.min(dueNanos, endNanos) - nowNanos;
        Consumer<Replay> request =
            waitNanos > 0 ? requests.poll(waitNanos, TimeUnit.NANOSECONDS) : requests.poll();
        if (request != null) {
          request.accept(replay);
        }
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return nowNanos() - startNanos;
  }

  /** Has the playing thread do this, unless too much is waiting already. Safe from any thread. */
  boolean ask(Consumer<Replay> request) {
    return requests.offer(request);
  }

  /** Safe from any thread. */
  void stop() {
    stopped = true;
    replay.interrupt();
  }

  boolean isStopped() {
    return stopped;
  }

  @Override
  public void close() {
    replay.close();
  }
}
