package dev.reckoner.admin;

import dev.reckoner.box.Box;
import dev.reckoner.box.Inquiry;
import dev.reckoner.runtime.Gateway;
import java.util.concurrent.locks.LockSupport;

/**
 * Has the box's thread work through an {@link Inquiry} in slices, each far shorter than a frame.
 */
final class Slices {
  private static final long SLICE_NANOS = 400_000;

  /** Without a pause, the next slice could join the queue before the box's thread had left it. */
  private static final long PAUSE_NANOS = 200_000;

  private Slices() {}

  /** Waits for one slice to be done, and returns whether there is more to do. */
  static boolean runNext(Gateway gateway, Inquiry inquiry) {
    LockSupport.parkNanos(PAUSE_NANOS);
    return gateway.call(box -> run(gateway, box, inquiry)).join();
  }

  private static boolean run(Gateway gateway, Box box, Inquiry inquiry) {
    long startNanos = gateway.nowNanos();
    boolean more;
    do {
      more = inquiry.step(box, startNanos);
    } while (more && !inquiry.isFull() && gateway.nowNanos() - startNanos < SLICE_NANOS);
    return more;
  }
}
