package dev.reckoner.net;

import com.sun.jna.Memory;
import dev.reckoner.math.Nanos;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Keeps a burst that the box's thread has no time to read, as when a large exercise starts. Then
 * {@link Rescuer} moves datagrams here from the socket, before the kernel would drop them, and the
 * box takes them from here first.
 */
final class Overflow {
  /**
   * A flood that outlasts this is no burst, and keeping more of it would only make all of it late.
   */
  private static final long LONGEST_BURST_NANOS = 3 * Nanos.SECOND;

  private static final long LEAST_PATIENCE_NANOS = 2 * Nanos.MILLISECOND;
  static final long MOST_PATIENCE_NANOS = 25 * Nanos.MILLISECOND;

  /** Datagrams in a row, outside the heap, where the collector would stop the box to copy them. */
  private record Page(Memory memory, ByteBuffer bytes) {}

  private final int socket;
  private final AtomicLong roomBytes;
  private final Queue<Page> pages = new ConcurrentLinkedQueue<>();

  /** Held around each read of the socket, so that datagrams stay in order. */
  private final ReentrantLock reading = new ReentrantLock();

  private volatile boolean watched;
  private volatile long caughtUpAtNanos;
  private volatile long patienceNanos;

  /** {@code roomBytes} is what is left for all of a box's sockets together. */
  Overflow(int socket, AtomicLong roomBytes) {
    this.socket = socket;
    this.roomBytes = roomBytes;
  }

  /** The box's thread has left nothing unread, and the socket should not fill within this time. */
  void caughtUp(long nowNanos, long safeNanos) {
    patienceNanos = Math.max(LEAST_PATIENCE_NANOS, Math.min(MOST_PATIENCE_NANOS, safeNanos));
    caughtUpAtNanos = nowNanos;
  }

  /** Whether nothing waits here, or is being put here. */
  boolean isEmpty() {
    return !reading.isLocked() && pages.isEmpty();
  }

  void watch(long nowNanos) {
    caughtUp(nowNanos, 0);
    watched = true;
  }

  /** Gives the socket back to Netty, unless datagrams are still on their way through here. */
  boolean unwatch() {
    if (reading.tryLock()) {
      try {
        watched = !pages.isEmpty();
      } finally {
        reading.unlock();
      }
    }
    return !watched;
  }

  /** Fills the queue's slots with the oldest datagrams, and returns how many. It never waits. */
  int take(SocketQueue queue) {
    if (pages.isEmpty() && reading.tryLock()) {
      try {
        if (pages.isEmpty()) {
          return queue.take(socket);
        }
      } finally {
        reading.unlock();
      }
    }
    int taken = 0;
    for (Page page; taken < queue.slots() && (page = pages.peek()) != null; ) {
      queue.restore(taken++, page.bytes);
      if (!page.bytes.hasRemaining()) {
        free(pages.remove());
      }
    }
    return taken;
  }

  private void free(Page page) {
    roomBytes.addAndGet(page.memory.size());
    page.memory.close();
  }

  /**
   * On the rescuer's thread: empties the socket if the box is late. Returns how soon to look again,
   * which is never while Netty has the socket.
   */
  long rescue(Supplier<SocketQueue> scratch, long nowNanos) {
    long lateNanos = nowNanos - caughtUpAtNanos;
    if (watched && lateNanos > patienceNanos && lateNanos < LONGEST_BURST_NANOS) {
      while (roomBytes.get() > 0 && moveSome(scratch.get())) {}
      return LEAST_PATIENCE_NANOS;
    }
    return watched ? patienceNanos : Nanos.NEVER;
  }

  /** Returns whether more may be waiting. */
  private boolean moveSome(SocketQueue queue) {
    reading.lock();
    try {
      int taken = watched ? queue.take(socket) : 0;
      if (taken > 0) {
        Memory memory = new Memory(queue.savedBytes(taken));
        ByteBuffer bytes = memory.getByteBuffer(0, memory.size());
        queue.save(taken, bytes);
        roomBytes.addAndGet(-memory.size());
        pages.add(new Page(memory, bytes.flip()));
      }
      return taken == queue.slots();
    } finally {
      reading.unlock();
    }
  }

  /** Call before the socket closes, since its number may then be given to another. */
  void close() {
    reading.lock();
    try {
      watched = false;
      for (Page page; (page = pages.poll()) != null; ) {
        free(page);
      }
    } finally {
      reading.unlock();
    }
  }
}
