package dev.reckoner.sim.bench;

import dev.reckoner.math.Nanos;
import dev.reckoner.net.Threads;
import dev.reckoner.sim.traffic.UdpPlayer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.function.IOSupplier;

/**
 * Processes measured under a load that starts at once. Their usage is taken after a time to settle;
 * loss is counted from the first datagram.
 *
 * @param usages one for each probe, in order
 * @param lost datagrams sent that the first probe never counted
 */
record LiveRun(List<ProcessUsage> usages, long lost) {
  static final int SETTLE_S = 5;

  /** What has been sent and not counted after this long is lost. */
  static final double DRAIN_S = 0.3;

  static LiveRun measure(
      InetSocketAddress to,
      int entities,
      int statesPerSecond,
      int seconds,
      List<IOSupplier<ProcessUsage>> probes)
      throws IOException {
    CompletableFuture<UdpPlayer.Result> sending = send(to, entities, statesPerSecond, seconds);
    List<Meter<ProcessUsage>> meters = probes.stream().map(Meter::ofProcess).toList();
    Meter.run(meters, seconds);
    long sent = sending.join().datagrams();
    pause(DRAIN_S);
    return new LiveRun(
        meters.stream().map(Meter::growth).toList(), sent - probes.get(0).get().pdus());
  }

  /** Sends rotating entities through the settling time and a little past the measured one. */
  static CompletableFuture<UdpPlayer.Result> send(
      InetSocketAddress to, int entities, int statesPerSecond, int seconds) {
    BenchLoad load =
        new BenchLoad(entities, statesPerSecond, SETTLE_S + seconds + 0.5, Algorithms.RVW);
    return inBackground(() -> new UdpPlayer(to).play(load));
  }

  static <T> CompletableFuture<T> inBackground(IOSupplier<T> work) {
    return CompletableFuture.supplyAsync(
        work.asSupplier(), task -> Threads.daemons("bench").newThread(task).start());
  }

  /** A sender that the JIT has yet to compile falls behind, and then sends far above its rate. */
  static void warmSender() throws IOException {
    try (DatagramSocket unread = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      new UdpPlayer((InetSocketAddress) unread.getLocalSocketAddress())
          .play(new BenchLoad(20_000, 100_000, 1.5, Algorithms.RVW));
    }
  }

  static void pause(double seconds) throws IOException {
    pauseUntil(System.nanoTime() + Nanos.ofSeconds(seconds));
  }

  /** Parks, because a sleep would be rounded to whole milliseconds. */
  static void pauseUntil(long nanos) throws IOException {
    while (nanos - System.nanoTime() > 0) {
      LockSupport.parkNanos(nanos - System.nanoTime());
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
    }
  }

  ProcessUsage first() {
    return usages.get(0);
  }
}
