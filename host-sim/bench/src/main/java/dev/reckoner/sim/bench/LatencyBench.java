package dev.reckoner.sim.bench;

import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.Pdu;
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
import org.apache.commons.io.function.IOConsumer;

/**
 * The delays that a host sees while the box takes 50,000 states a second of 10,000 entities. Probes
 * leave on a schedule, whether or not the earlier ones have been answered.
 */
final class LatencyBench {
  /** A probe's number is its Fire PDU's mission index, which is 0 in the load's own events. */
  private static final int FIRE_MISSION = 36;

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
      rows.addAll(
          underLoad(box, seconds, times -> timeFires(host, box.address("lan"), times))
              .rows("A Fire PDU through a saturated DIS feed"));
    }
    try (BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK);
        FrameClient client = FrameClient.connect(box.address("frames"))) {
      rows.addAll(
          underLoad(box, seconds, times -> timeRequests(client, times))
              .rows("From a request to its frame, applied"));
    }
    return rows;
  }

  private static ProbeTimes underLoad(BoxProcess box, int seconds, IOConsumer<ProbeTimes> probing)
      throws IOException {
    CompletableFuture<UdpPlayer.Result> sending =
        LiveRun.send(
            box.address("lan"), ProcessBench.ENTITIES, ProcessBench.STATES_PER_SECOND, seconds);
    ProbeTimes times = new ProbeTimes(System.nanoTime(), LiveRun.SETTLE_S, seconds);
    probing.accept(times);
    sending.join();
    return times;
  }

  private static void timeFires(DatagramSocket host, InetSocketAddress lan, ProbeTimes times)
      throws IOException {
    CompletableFuture<?> firing = LiveRun.inBackground(() -> fire(lan, times));
    byte[] received = new byte[BenchLoad.MOST_BYTES];
    for (int number = 0; number < times.count() && times.isOpen(System.nanoTime()); ) {
      host.receive(new DatagramPacket(received, received.length));
      if (Pdu.type(received, 0) == Pdu.FIRE) {
        number = Bytes.i32(received, FIRE_MISSION);
        times.answered(number, System.nanoTime());
      }
    }
    firing.join();
  }

  /** Returns how many it sent. */
  private static int fire(InetSocketAddress lan, ProbeTimes times) throws IOException {
    byte[] fire = new byte[BenchLoad.FIRE_BYTES];
    Pdu.putHeader(fire, 0, 6, 1, Pdu.FIRE, BenchLoad.WARFARE_FAMILY, fire.length);
    try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      for (int number = 1; number <= times.count(); number++) {
        Bytes.putI32(fire, FIRE_MISSION, number);
        LiveRun.pauseUntil(times.dueNanos(number));
        socket.send(new DatagramPacket(fire, fire.length, lan));
      }
    }
    return times.count();
  }

  /** A newer request replaces one that is waiting, so a frame answers the earlier requests too. */
  private static void timeRequests(FrameClient client, ProbeTimes times) throws IOException {
    int sent = 0;
    int answered = 0;
    while (answered < times.count() && times.isOpen(System.nanoTime())) {
      long waitNanos =
          sent < times.count()
              ? times.dueNanos(sent + 1) - System.nanoTime()
              : ProbeTimes.GAP_NANOS;
      if (waitNanos <= 0) {
        sent = client.request(Duration.ofMillis(30));
      } else if (client.poll(waitNanos)) {
        while (answered < client.picture().requestNumber()) {
          times.answered(++answered, System.nanoTime());
        }
      }
    }
  }
}
