package dev.reckoner.sim.watch;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Notes Ctrl-C or SIGTERM, and holds the exit until {@link #close} so that all is cleaned up. */
public final class Interruption implements AutoCloseable {
  private static final long GRACE_S = 10;
  private static final long SIGNAL_LAG_MILLIS = 500;

  private final Thread worker = Thread.currentThread();
  private final CompletableFuture<Boolean> signalled = new CompletableFuture<>();
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

  /** The signal also wakes the calling thread if it is parked. */
  public Interruption() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::holdExit, "hold-exit"));
  }

  private void holdExit() {
    signalled.complete(true);
    LockSupport.unpark(worker);
    closed.completeOnTimeout(false, GRACE_S, TimeUnit.SECONDS).join();
  }

  public boolean happened() {
    return signalled.isDone();
  }

  /** Ctrl-C reaches the box too, which may go away a moment before this process hears of it. */
  public boolean explainsFailure() {
    return signalled.completeOnTimeout(false, SIGNAL_LAG_MILLIS, TimeUnit.MILLISECONDS).join();
  }

  @Override
  public void close() {
    closed.complete(true);
  }
}
