package dev.reckoner.sim.watch.demo;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Notes Ctrl-C or SIGTERM, and holds the exit until {@link #close} so that all is cleaned up. */
final class Interruption implements AutoCloseable {
  private static final long GRACE_S = 10;
  private static final long SIGNAL_LAG_MILLIS = 500;

  private final CompletableFuture<Boolean> signalled = new CompletableFuture<>();
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

  Interruption() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::holdExit, "stop-demo"));
  }

  private void holdExit() {
    signalled.complete(true);
    closed.completeOnTimeout(false, GRACE_S, TimeUnit.SECONDS).join();
  }

  boolean happened() {
    return signalled.isDone();
  }

  /** Ctrl-C reaches the box too, which may go away a moment before this process hears of it. */
  boolean explainsFailure() {
    return signalled.completeOnTimeout(false, SIGNAL_LAG_MILLIS, TimeUnit.MILLISECONDS).join();
  }

  @Override
  public void close() {
    closed.complete(true);
  }
}
