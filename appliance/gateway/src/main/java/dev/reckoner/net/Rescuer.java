package dev.reckoner.net;

import dev.reckoner.config.MemoryRoom;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.math.Nanos;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The thread that fills each {@link Overflow}. It sleeps while no socket is busy. */
final class Rescuer {
  /**
   * Sockets go in and out of bulk reading many times a second, and waking for each would cost more.
   */
  private static final long LINGER_NANOS = Nanos.SECOND;

  private final BoxLoop loop;
  private final AtomicLong roomBytes = new AtomicLong(MemoryRoom.ofThisMachine().burstBytes());
  private final List<Overflow> overflows = new CopyOnWriteArrayList<>();
  private final Thread thread = Threads.daemons("rescue").newThread(this::run);
  private volatile long wantedAtNanos = -Nanos.NEVER;
  private volatile boolean running = true;

  /** Made at the first need, and only this thread uses it. */
  private @Nullable SocketQueue scratch;

  Rescuer(BoxLoop loop) {
    this.loop = loop;
  }

  void start() {
    thread.start();
  }

  Overflow add(int socket) {
    Overflow overflow = new Overflow(socket, roomBytes);
    overflows.add(overflow);
    return overflow;
  }

  void remove(Overflow overflow) {
    overflow.close();
    overflows.remove(overflow);
  }

  /** Call when a socket has become busy. */
  void wake(long nowNanos) {
    boolean mayBeAsleep = nowNanos - wantedAtNanos > LINGER_NANOS / 2;
    wantedAtNanos = nowNanos;
    if (mayBeAsleep) {
      LockSupport.unpark(thread);
    }
  }

  private void run() {
    Supplier<SocketQueue> queue = this::scratch;
    while (running) {
      long nowNanos = loop.nowNanos();
      long sleepNanos =
          nowNanos - wantedAtNanos < LINGER_NANOS ? Overflow.MOST_PATIENCE_NANOS : Nanos.NEVER;
      for (Overflow overflow : overflows) {
        sleepNanos = Math.min(sleepNanos, overflow.rescue(queue, nowNanos));
      }
      LockSupport.parkNanos(sleepNanos);
    }
  }

  private SocketQueue scratch() {
    if (scratch == null) {
      scratch = new SocketQueue(DatagramBatch.MAX_DATAGRAMS);
    }
    return scratch;
  }

  void stop() {
    running = false;
    LockSupport.unpark(thread);
  }
}
