package dev.reckoner.sim.traffic;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.Pdu;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Sends a stream of datagrams to one address, each at its time. */
public final class UdpPlayer {
  /** What was sent, and how far behind its time the latest datagram left. */
  public record Result(long datagrams, long bytes, long elapsedNanos, long worstDelayNanos) {}

  private final InetSocketAddress destination;
  private final @Nullable NetworkInterface via;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final AtomicLong datagramsSent = new AtomicLong();
  private Runnable beforeEachSend = () -> {};

  public UdpPlayer(InetSocketAddress destination) {
    this(destination, null);
  }

  /** Broadcast and multicast leave by {@code via}, or by the system's route if that is null. */
  public UdpPlayer(InetSocketAddress destination, @Nullable NetworkInterface via) {
    this.destination = destination;
    this.via = via;
  }

  /** Runs on the playing thread, with the stream at the datagram that is about to leave. */
  public void beforeEachSend(Runnable action) {
    beforeEachSend = action;
  }

  /** Plays at the stream's own pace, until it ends or the player is stopped. */
  public Result play(DatagramStream stream) {
    return play(stream, 1, Nanos.NEVER);
  }

  /**
   * Plays on the calling thread until the stream ends, {@code limitNanos} of real time pass, the
   * player is stopped or the thread is interrupted. The caller closes the stream.
   *
   * @param speed 2 is twice as fast; infinity is as fast as the socket takes them
   */
  public Result play(DatagramStream stream, double speed, long limitNanos) {
    if (!(speed > 0)) {
      throw new IllegalArgumentException("speed must be above 0, not " + speed);
    }
    ByteBuffer buffer = ByteBuffer.allocateDirect(Pdu.MAX_DATAGRAM_BYTES);
    long datagrams = 0;
    long bytes = 0;
    long worstDelayNanos = 0;
    long start = System.nanoTime();
    try (DatagramChannel channel = DatagramChannel.open(StandardProtocolFamily.INET)) {
      configure(channel);
      // Setting up, and a generator's first step, must not make the first datagrams late.
      boolean more = stream.next();
      start = System.nanoTime();
      for (; more; more = stream.next()) {
        long dueNanos = (long) Math.min(stream.timeNanos() / speed, (double) Nanos.NEVER);
        long nowNanos = awaitTime(start, Math.min(dueNanos, limitNanos));
        if (nowNanos >= limitNanos || stopped.getCount() == 0) {
          break;
        }
        buffer.clear().put(stream.data(), stream.offset(), stream.length()).flip();
        beforeEachSend.run();
        // An unconnected socket never hears that the far port is closed, so none is lost to that.
        bytes += channel.send(buffer, destination);
        datagrams++;
        datagramsSent.lazySet(datagramsSent.getPlain() + 1);
        worstDelayNanos = Math.max(worstDelayNanos, nowNanos - dueNanos);
      }
    } catch (InterruptedException | ClosedByInterruptException e) {
      Thread.currentThread().interrupt();
    } catch (IOException e) {
      throw new BadInputException(
          "cannot send to " + Addresses.format(destination) + ": " + e.getMessage(), e);
    }
    return new Result(datagrams, bytes, System.nanoTime() - start, worstDelayNanos);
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
  private long awaitTime(long start, long dueNanos) throws InterruptedException {
    long nowNanos = System.nanoTime() - start;
    while (nowNanos < dueNanos && !stopped.await(dueNanos - nowNanos, TimeUnit.NANOSECONDS)) {
      nowNanos = System.nanoTime() - start;
    }
    return nowNanos;
  }

  private void configure(DatagramChannel channel) throws IOException {
    // This only permits a broadcast; the destination alone decides whether it is one.
    channel.setOption(StandardSocketOptions.SO_BROADCAST, true);
    if (via == null) {
      return;
    }
    String name = via.getName();
    var address =
        via.inetAddresses()
            .filter(Inet4Address.class::isInstance)
            .findFirst()
            .orElseThrow(() -> new BadInputException("interface " + name + " has no IPv4 address"));
    channel.setOption(StandardSocketOptions.IP_MULTICAST_IF, via);
    channel.bind(new InetSocketAddress(address, 0));
  }
}
