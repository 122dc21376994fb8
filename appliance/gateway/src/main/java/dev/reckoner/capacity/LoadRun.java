package dev.reckoner.capacity;

import dev.reckoner.box.Box;
import dev.reckoner.config.Config;
import dev.reckoner.frame.Greeting;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.net.Threads;
import dev.reckoner.runtime.Gateway;
import dev.reckoner.runtime.Load;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.locks.LockSupport;

/**
 * Puts one workload on a new box with the default settings. The box listens on loopback ports that
 * the system picks, and has no admin socket, panel, broker or recording.
 */
final class LoadRun {
  static final Config CONFIG =
      Config.parse("lan.listen = '127.0.0.1:0'\nframes.listen = '127.0.0.1:0'");

  /** Moves and turns, as an aircraft does. */
  static final int ALGORITHM = 4;

  /** What has been sent and not counted after this long is lost. */
  private static final long DRAIN_NANOS = Nanos.SECOND;

  /** The box's totals at one moment. */
  private record Totals(
      long nanos, long cpuNanos, long frames, long late, long skipped, long bytes, long hosts) {}

  private final Gateway gateway;
  private final DatagramChannel lan;
  private final Load load;
  private final ByteBuffer datagram;
  private final long startNanos = System.nanoTime();
  private long sent;

  private LoadRun(Gateway gateway, DatagramChannel lan, Load load) {
    this.gateway = gateway;
    this.lan = lan;
    this.load = load;
    datagram = ByteBuffer.allocateDirect(load.length());
  }

  /** Gives the box half of {@code seconds} to settle, and then measures it for {@code seconds}. */
  static LoadResult run(Workload workload, double seconds) throws IOException {
    Load load = new Load(workload.entities(), workload.pdusPerSecond(), 2 * seconds, ALGORITHM);
    // Otherwise this box would stop to collect the last one.
    System.gc();
    try (Gateway gateway = Gateway.start(CONFIG);
        DatagramChannel lan =
            DatagramChannel.open(StandardProtocolFamily.INET).connect(gateway.lanAddress())) {
      for (int host = 0; host < workload.hosts(); host++) {
        attachHost(gateway.address("frames"));
      }
      return new LoadRun(gateway, lan, load).measure(workload, Nanos.ofSeconds(seconds));
    }
  }

  /** It throws its frames away, since a real host would read them on another machine. */
  private static void attachHost(InetSocketAddress box) throws IOException {
    SocketChannel socket = SocketChannel.open(box);
    Runnable host =
        () -> {
          try (socket) {
            socket.write(ByteBuffer.wrap(Greeting.compact().toBytes()));
            ByteBuffer frames = ByteBuffer.allocateDirect(1 << 18);
            while (socket.read(frames) >= 0) {
              frames.clear();
            }
          } catch (IOException ended) {
            // The box has closed the connection. If that was early, its count of hosts shows it.
          }
        };
    Threads.daemons("host").newThread(host).start();
  }

  private LoadResult measure(Workload workload, long nanos) throws IOException {
    sendUntil(nanos / 2);
    // Not waited for, so that the sender keeps its pace.
    var settled = gateway.call(this::totals);
    sendUntil(nanos / 2 + nanos);
    Totals last = gateway.call(this::totals).join();
    Totals first = settled.join();
    double elapsedNanos = Math.max(1, last.nanos - first.nanos);
    double late =
        last.late - first.late + (double) (last.skipped - first.skipped) / workload.hosts();
    return new LoadResult(
        workload,
        100 * sent / (workload.pdusPerSecond() * Nanos.toSeconds(nanos / 2 + nanos)),
        lostPdus(),
        last.hosts,
        100 * (last.cpuNanos - first.cpuNanos) / elapsedNanos,
        Math.min(100, 100 * late / Math.max(1, last.frames - first.frames)),
        8e3 * (last.bytes - first.bytes) / elapsedNanos);
  }

  /** Stops on time, however far behind the sender is. */
  private void sendUntil(long endNanos) throws IOException {
    long nowNanos;
    while ((nowNanos = System.nanoTime() - startNanos) < endNanos && load.next()) {
      LockSupport.parkNanos(load.timeNanos() - nowNanos);
      lan.write(datagram.clear().put(load.data(), load.offset(), load.length()).flip());
      sent++;
    }
  }

  private long lostPdus() {
    long endNanos = System.nanoTime() + DRAIN_NANOS;
    while (true) {
      long lost = sent - gateway.call(box -> box.counters().get(CoreFigure.PDUS_RECEIVED)).join();
      if (lost == 0 || System.nanoTime() - endNanos > 0) {
        return lost;
      }
      LockSupport.parkNanos(10 * Nanos.MILLISECOND);
    }
  }

  /** Runs on the box's thread. */
  private Totals totals(Box box) {
    return new Totals(
        gateway.nowNanos(),
        ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime(),
        box.counters().get(CoreFigure.FRAMES),
        box.counters().get(CoreFigure.FRAMES_LATE),
        ofAllHosts(box, HostFigure.FRAMES_SKIPPED),
        ofAllHosts(box, HostFigure.BYTES_SENT),
        box.hosts().size());
  }

  private long ofAllHosts(Box box, HostFigure figure) {
    return box.hosts().stream()
        .mapToLong(host -> host.counters(gateway.nowNanos()).get(figure))
        .sum();
  }
}
