package dev.reckoner.panel;

import dev.reckoner.config.Pin;
import dev.reckoner.net.Threads;
import dev.reckoner.runtime.Gateway;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** A pulse as each frame starts, on its own thread, so that the box never waits for a pin. */
final class SyncPulse implements AutoCloseable {
  private final Semaphore frames = new Semaphore(0);
  private final Gateway gateway;
  private final Thread thread;

  SyncPulse(Gateway gateway, Wiring wiring, long widthNanos, Consumer<RuntimeException> onFailure) {
    this.gateway = gateway;
    thread = Threads.daemons("sync").newThread(() -> run(wiring, widthNanos, onFailure));
    thread.start();
    gateway.onFrame(frames::release);
  }

  private void run(Wiring wiring, long widthNanos, Consumer<RuntimeException> onFailure) {
    try {
      while (true) {
        frames.acquire();
        // Pulses that were missed are not made up for: they would mark no frame.
        frames.drainPermits();
        wiring.set(Pin.SYNC, true);
        long endNanos = System.nanoTime() + widthNanos;
        for (long left = widthNanos; left > 0; left = endNanos - System.nanoTime()) {
          LockSupport.parkNanos(left);
        }
        wiring.set(Pin.SYNC, false);
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException e) {
      onFailure.accept(e);
    } finally {
      gateway.onFrame(() -> {});
    }
  }

  /** Returns once the pin is no longer in use. */
  @Override
  public void close() {
    thread.interrupt();
    Panel.awaitEnd(thread);
  }
}
