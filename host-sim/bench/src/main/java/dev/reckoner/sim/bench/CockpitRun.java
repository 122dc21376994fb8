package dev.reckoner.sim.bench;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.hostmodel.Deliveries;
import dev.reckoner.sim.traffic.UdpPlayer;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * One run of a real box with a capped DIS host. While it runs, PDUs are only logged, so that
 * matching them does not delay them. A delay is from just before the send to just after the read.
 */
final class CockpitRun {
  private static final String BOX =
      """
      [[dis_host]]
      name = 'cockpit'
      listen = '127.0.0.1:0'
      send_to = '127.0.0.1:%s'
      max_packets_per_second = %s
      [dis_host.interest]
      ownship = '%s'
      %s
      """;

  /** After the traffic, the box has this long to deliver what it has queued. */
  private static final double DRAIN_S = 1;

  private static final class Logged {
    final byte[] pdu;
    final long nanos;
    final boolean atHost;

    Logged(byte[] pdu, boolean atHost) {
      this.pdu = pdu;
      this.atHost = atHost;
      nanos = System.nanoTime();
    }
  }

  private final List<Logged> log = new ArrayList<>();
  private long endNanos;
  private double pdusPerSecond;
  private String alarms = "";

  private CockpitRun() {}

  /** {@code interest} is more of the host's table of that name. */
  static CockpitRun play(int cap, String interest, CockpitLan lan) throws IOException {
    CockpitRun run = new CockpitRun();
    CompletableFuture<List<Logged>> hearing;
    try (DatagramSocket host = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        BoxProcess box =
            BoxProcess.start(
                BoxProcess.LOOPBACK
                    + BOX.formatted(
                        host.getLocalPort(),
                        cap,
                        EntityKey.format(CockpitLan.OWNSHIP),
                        interest))) {
      host.setReceiveBufferSize(1 << 20);
      hearing = LiveRun.inBackground(() -> hear(host));
      double sendingS = run.send(lan, box.address("lan"));
      run.alarms = box.status().getOrDefault("alarms", "").toString();
      LiveRun.pause(DRAIN_S);
      run.pdusPerSecond = box.figure(CoreFigure.PDUS_RECEIVED.key()) / sendingS;
    }
    run.log.addAll(hearing.join());
    run.log.sort(Comparator.comparingLong(logged -> logged.nanos));
    return run;
  }

  /** Returns how long it took, in seconds. */
  private double send(CockpitLan lan, InetSocketAddress to) {
    UdpPlayer player = new UdpPlayer(to);
    player.beforeEachSend(
        () -> {
          if (!lan.isLoad() && lan.timeNanos() >= LiveRun.SETTLE_S * Nanos.SECOND) {
            log.add(new Logged(lan.copy(), false));
          }
        });
    long elapsedNanos = player.play(lan).elapsedNanos();
    endNanos = System.nanoTime();
    return Nanos.toSeconds(elapsedNanos);
  }

  /** Until the socket is closed. */
  private static List<Logged> hear(DatagramSocket host) throws IOException {
    List<Logged> heard = new ArrayList<>();
    DatagramPacket packet =
        new DatagramPacket(new byte[Pdu.MAX_DATAGRAM_BYTES], Pdu.MAX_DATAGRAM_BYTES);
    try {
      while (true) {
        host.receive(packet);
        heard.add(new Logged(Arrays.copyOf(packet.getData(), packet.getLength()), true));
      }
    } catch (SocketException e) {
      if (!host.isClosed()) {
        throw e;
      }
    }
    return heard;
  }

  /** What became of those of site 2's PDUs that were sent after the settling time. */
  Deliveries deliveries(Predicate<byte[]> which) {
    Deliveries deliveries = new Deliveries();
    for (Logged logged : log) {
      if (logged.atHost) {
        deliveries.receive(logged.pdu, 0, logged.pdu.length, logged.nanos);
      } else if (which.test(logged.pdu)) {
        deliveries.offer(logged.pdu, 0, logged.pdu.length, logged.nanos);
      }
    }
    return deliveries;
  }

  private List<Logged> statesAtHost() {
    return log.stream()
        .filter(logged -> logged.atHost && Pdu.type(logged.pdu, 0) == Pdu.ENTITY_STATE)
        .toList();
  }

  /** The longest that the host went without a state of an entity, up to the end of the traffic. */
  double longestGapS() {
    Map<Long, Long> lastNanos = new HashMap<>();
    long longestNanos = 0;
    for (Logged state : statesAtHost()) {
      Long before = lastNanos.put(EntityStatePdu.key(state.pdu, 0), state.nanos);
      longestNanos = Math.max(longestNanos, before == null ? 0 : state.nanos - before);
    }
    return lastNanos.isEmpty()
        ? Double.NaN
        : Nanos.toSeconds(Math.max(longestNanos, endNanos - Collections.min(lastNanos.values())));
  }

  /** No entity on the LAN ever leaves, so each of these is the box's doing. */
  long deactivations() {
    return statesAtHost().stream()
        .filter(
            state -> (EntityStatePdu.appearance(state.pdu, 0) & EntityStatePdu.DEACTIVATED) != 0)
        .count();
  }

  /** As the box counted them, over the time that the traffic took. */
  double pdusPerSecond() {
    return pdusPerSecond;
  }

  /** Those that stood at the end of the traffic. */
  String alarms() {
    return alarms;
  }
}
