package dev.reckoner.sim.traffic;

import dev.reckoner.dis.DatagramStream;
import java.net.InetSocketAddress;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Sends a stream of datagrams to one address, each at its time. */
public final class UdpPlayer {
  /** What was sent, and how far behind its time the latest datagram left. */
  public record Result(long datagrams, long bytes, long elapsedNanos, long worstDelayNanos) {}

  private final InetSocketAddress destination;
  private final UdpSender.Egress egress;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final AtomicLong datagramsSent = new AtomicLong();
  private Runnable beforeEachSend = () -> {};

  public UdpPlayer(InetSocketAddress destination) {
    this(destination, UdpSender.Egress.DEFAULT);
  }

  public UdpPlayer(InetSocketAddress destination, UdpSender.Egress egress) {
    this.destination = destination;
    this.egress = egress;
  }

  /** Runs on the playing thread, with the stream at the datagram that is about to leave. */
  public void beforeEachSend(Runnable action) {
    beforeEachSend = action;
  }

  /**
   * Plays on the calling thread until the stream ends, the player is stopped or the thread is
   * interrupted. The caller closes the stream.
   */
  public Result play(DatagramStream stream) {
    try (UdpSender sender = new UdpSender(egress)) {
      // Setting up, and a generator's first step, must not make the first datagrams late.
      boolean more = stream.next();
      long start = System.nanoTime();
      long worstDelayNanos = 0;
      for (; more; more = stream.next()) {
        long nowNanos = awaitTime(start, stream.timeNanos());
        if (stopped.getCount() == 0 || Thread.currentThread().isInterrupted()) {
          break;
        }
        beforeEachSend.run();
        sender.send(stream.data(), stream.offset(), stream.length(), destination);
        datagramsSent.lazySet(datagramsSent.getPlain() + 1);
        worstDelayNanos = Math.max(worstDelayNanos, nowNanos - stream.timeNanos());
      }
      return new Result(
          sender.datagrams(), sender.bytes(), System.nanoTime() - start, worstDelayNanos);
    }
  }

  /** Ends this and any later play at once. Safe from any thread. */
  public void stop() {
    stopped.countDown();
  }

  /** The total so far. Safe from any thread. */
  public long datagramsSent() {
    return datagramsSent.get();
  }

  /** Sleeps, never spins: at high rates the timer's slack sends a few datagrams per wake-up. */
  private long awaitTime(long start, long dueNanos) {
    long nowNanos = System.nanoTime() - start;
    try {
      while (nowNanos < dueNanos && !stopped.await(dueNanos - nowNanos, TimeUnit.NANOSECONDS)) {
        nowNanos = System.nanoTime() - start;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return nowNanos;
  }
}
