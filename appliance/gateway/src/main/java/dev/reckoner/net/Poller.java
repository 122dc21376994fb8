package dev.reckoner.net;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.math.Nanos;
import java.time.Instant;

/**
 * Reads a busy socket whenever the box's thread is awake anyway, and has it woken only as often as
 * the socket's buffer or a host needs. Each datagram still gets the time at which it arrived.
 */
final class Poller {
  /** The datagrams of a batch share one time, which is then good to half of this. */
  private static final long BATCH_NANOS = Nanos.MILLISECOND / 2;

  /** A pause lasts no longer than it takes so many datagrams to come. */
  private static final int DATAGRAMS_PER_PAUSE = 400;

  /** Gigabit Ethernet carries an Entity State in this time. */
  private static final long SHORTEST_GAP_NANOS = 1680;

  /** The most of the buffer that a small datagram takes, with the kernel's own bookkeeping. */
  private static final int MOST_KERNEL_BYTES = 2304;

  private static final int MOST_MILLISECONDS_PER_TURN = 8;

  private final SocketQueue queue;
  private final Rescuer rescuer;
  private final Overflow overflow;
  private final BoxLoop loop;
  private final DatagramHandler receiver;
  private final DatagramBatch batch;
  private int bufferDatagrams;
  private long longestPauseNanos;
  private long polledAtNanos;
  private long heardAtNanos;
  private long firstNanos;
  private long lastNanos;
  private long dueNanos;
  private boolean behind;

  Poller(
      SocketQueue queue,
      Rescuer rescuer,
      int socket,
      BoxLoop loop,
      DatagramHandler receiver,
      DatagramBatch batch) {
    this.queue = queue;
    this.rescuer = rescuer;
    overflow = rescuer.add(socket);
    this.loop = loop;
    this.receiver = receiver;
    this.batch = batch;
  }

  /** The socket's buffer, as Linux reports it. */
  void setBufferBytes(int bufferBytes) {
    bufferDatagrams = bufferBytes / MOST_KERNEL_BYTES;
    // Even a burst at the speed of the cable must fit the buffer while nobody reads.
    longestPauseNanos =
        Math.min(
            bufferDatagrams * SHORTEST_GAP_NANOS, MOST_MILLISECONDS_PER_TURN * Nanos.MILLISECOND);
  }

  /** Takes over from Netty, which has just read. */
  void start(long nowNanos) {
    polledAtNanos = heardAtNanos = nowNanos;
    dueNanos = nowNanos + DatagramReader.PAUSE_NANOS;
    overflow.watch(nowNanos);
    rescuer.wake(nowNanos);
  }

  void stop() {
    rescuer.remove(overflow);
  }

  /**
   * Reads what has come. Returns false once a whole pause has brought nothing.
   *
   * @param alone whether no other socket is polled. The box's time never goes back, so where
   *     several are, a pause would blur the times of all but the first.
   */
  boolean poll(boolean alone) {
    long nowNanos = loop.nowNanos();
    long sinceNanos = nowNanos - polledAtNanos;
    polledAtNanos = nowNanos;
    Instant wall = Instant.now();
    long wallAheadNanos = wall.getEpochSecond() * Nanos.SECOND + wall.getNano() - nowNanos;
    long milliseconds =
        behind ? 1 : Math.min(1 + sinceNanos / Nanos.MILLISECOND, MOST_MILLISECONDS_PER_TURN);
    int read = 0;
    int taken;
    do {
      taken = overflow.take(queue);
      handOn(taken, wallAheadNanos);
      read += taken;
    } while (taken == queue.slots() && read < milliseconds * DatagramReader.MAX_PER_TURN);
    deliver();
    behind = taken == queue.slots();
    if (read == 0) {
      return nowNanos < dueNanos || !overflow.unwatch();
    }
    long gapNanos = (nowNanos - heardAtNanos) / read;
    if (!behind && overflow.isEmpty()) {
      overflow.caughtUp(nowNanos, gapNanos * bufferDatagrams / 2);
    }
    long pauseNanos =
        receiver.isUrgent() || !alone
            ? 0
            : Math.min(longestPauseNanos, gapNanos * DATAGRAMS_PER_PAUSE);
    dueNanos = nowNanos + (behind ? 0 : Math.max(DatagramReader.PAUSE_NANOS, pauseNanos));
    heardAtNanos = nowNanos;
    return true;
  }

  private void handOn(int count, long wallAheadNanos) {
    for (int i = 0; i < count; i++) {
      long arrivalNanos = queue.arrivalNanos(i) - wallAheadNanos;
      if (batch.isFull() || arrivalNanos - firstNanos > BATCH_NANOS) {
        deliver();
      }
      firstNanos = batch.size() == 0 ? arrivalNanos : firstNanos;
      lastNanos = arrivalNanos;
      queue.copy(
          i, batch.data(), batch.add(queue.length(i), queue.source(i), queue.destination(i)));
      if (!receiver.acceptsLast(batch, polledAtNanos)) {
        batch.removeLast();
      }
    }
  }

  private void deliver() {
    if (batch.size() > 0) {
      receiver.receive(batch, loop.boxNanosNear(firstNanos + (lastNanos - firstNanos) / 2));
      batch.clear();
    }
  }

  long dueNanos() {
    return dueNanos;
  }

  /** Whether the last poll left datagrams unread. */
  boolean isBehind() {
    return behind;
  }
}
