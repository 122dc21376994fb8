package dev.reckoner.admin;

import dev.reckoner.box.Box;
import dev.reckoner.box.Inquiry;
import dev.reckoner.math.Nanos;
import dev.reckoner.runtime.Gateway;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/**
 * Has the box's thread work through an {@link Inquiry} in slices, each far shorter than a frame.
 */
final class Slices {
  private static final long SLICE_NANOS = 400_000;

  /** Without a pause, the next slice could join the queue before the box's thread had left it. */
  private static final long PAUSE_NANOS = 200_000;

  private static final long MOST_MARGIN_NANOS = 10 * Nanos.MILLISECOND;

  private Slices() {}

  /** Waits for one slice to be done, and returns whether there is more to do. */
  static boolean runNext(Gateway gateway, Inquiry inquiry) {
    LockSupport.parkNanos(PAUSE_NANOS);
    return call(gateway, box -> run(gateway, box, inquiry));
  }

  /**
   * Runs a brief task on the box's thread, but not in the last third of the time between two
   * frames. A task's first run loads classes, and takes several times as long as its others.
   */
  static <T> T call(Gateway gateway, Function<Box, T> task) {
    long marginNanos = Nanos.ofSeconds(1 / gateway.config().box().rateHz()) / 3;
    long untilFrameNanos = gateway.call(Box::nextFrameNanos).join() - gateway.nowNanos();
    if (untilFrameNanos < Math.min(marginNanos, MOST_MARGIN_NANOS)) {
      LockSupport.parkNanos(untilFrameNanos + PAUSE_NANOS);
    }
    return gateway.call(task).join();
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
