package dev.reckoner.sim.bench;

import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.traffic.UdpPlayer;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.HdrHistogram.Histogram;
import org.apache.commons.io.function.IORunnable;

/** The delays that a host sees while the box takes 50,000 PDU/s of 10,000 entities. */
final class LatencyBench {
  private static final int FIRE_BYTES = 96;
  private static final int WARFARE_FAMILY = 2;
  private static final double TARGET_MS = 2;

  /** Not a multiple of the frame time, so that probes fall on every part of a frame. */
  private static final double PROBE_GAP_S = 0.0071;

  private LatencyBench() {}

  static List<Row> run(int seconds) throws IOException {
    List<Row> rows = new ArrayList<>();
    try (DatagramSocket host = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        BoxProcess box =
            BoxProcess.start(
                BoxProcess.LOOPBACK
                    + "dis_host = [{ name = 'host', listen = '127.0.0.1:0', send_to = '127.0.0.1:"
                    + host.getLocalPort()
                    + "', max_packets_per_second = 1000 }]")) {
      host.setSoTimeout(5000);
      host.setReceiveBufferSize(1 << 20);
      probe(
          rows,
          "A Fire PDU through a saturated DIS feed",
          box,
          seconds,
          () -> timeFire(host, box.address("lan")));
    }
    try (BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK);
        FrameClient client = FrameClient.connect(box.address("frames"))) {
      probe(
          rows,
          "From a request to its frame, applied",
          box,
          seconds,
          () -> {
            int number = client.request(Duration.ofMillis(30));
            while (client.picture().requestNumber() != number) {
              client.next();
            }
          });
    }
    return rows;
  }

  private static void probe(
      List<Row> rows, String work, BoxProcess box, int seconds, IORunnable roundTrip)
      throws IOException {
    CompletableFuture<UdpPlayer.Result> sending =
        LiveRun.send(
            box.address("lan"), ProcessBench.ENTITIES, ProcessBench.PDUS_PER_SECOND, seconds);
    long settledNanos = System.nanoTime() + LiveRun.SETTLE_S * Nanos.SECOND;
    Histogram nanos = new Histogram(3);
    while (!sending.isDone()) {
      LiveRun.pause(PROBE_GAP_S);
      long startNanos = System.nanoTime();
      roundTrip.run();
      if (startNanos > settledNanos) {
        nanos.recordValue(System.nanoTime() - startNanos);
      }
    }
    rows.add(Row.plain(work + ": median", "ms", nanos.getValueAtPercentile(50) / 1e6));
    rows.add(Row.atMost(work + ": 99%", "ms", nanos.getValueAtPercentile(99) / 1e6, TARGET_MS));
  }

  private static void timeFire(DatagramSocket host, InetSocketAddress lan) throws IOException {
    byte[] fire = new byte[FIRE_BYTES];
    Pdu.putHeader(fire, 0, 6, 1, Pdu.FIRE, WARFARE_FAMILY, FIRE_BYTES);
    host.send(new DatagramPacket(fire, fire.length, lan));
    byte[] received = new byte[EntityStatePdu.BYTES];
    do {
      host.receive(new DatagramPacket(received, received.length));
    } while (Pdu.type(received, 0) != Pdu.FIRE);
  }
}
