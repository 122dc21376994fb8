package dev.reckoner.client;

import dev.reckoner.math.Nanos;
import java.io.InterruptedIOException;

/** How long a call may still wait. */
final class Patience {
  /** Netty's wait does not end at an interrupt, so one is looked for this often. */
  static final long LONGEST_SLEEP_NANOS = Nanos.SECOND;

  private final long startNanos = System.nanoTime();
  private long timeoutNanos;

  Patience(long timeoutNanos) {
    this.timeoutNanos = Math.max(0, timeoutNanos);
  }

  void extendTo(long leastNanos) {
    timeoutNanos = Math.max(timeoutNanos, leastNanos);
  }

  long leftNanos() {
    return timeoutNanos - (System.nanoTime() - startNanos);
  }

  /** Whether there is time left. Throws if there is, but the thread has been interrupted. */
  boolean lasts() throws InterruptedIOException {
    if (leftNanos() <= 0) {
      return false;
    }
    if (Thread.interrupted()) {
      throw new InterruptedIOException();
    }
    return true;
  }
}
