package dev.reckoner.sim.exercise;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Makes Ctrl-C stop a replay, and holds the exit until {@link #close}, so that it can end well. */
final class StopOnExit implements AutoCloseable {
  private static final long GRACE_SECONDS = 5;

  private final CountDownLatch closed = new CountDownLatch(1);

  StopOnExit(Runnable stop) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stopAndWait(stop), "stop-sending"));
  }

  private void stopAndWait(Runnable stop) {
    stop.run();
    try {
      closed.await(GRACE_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
