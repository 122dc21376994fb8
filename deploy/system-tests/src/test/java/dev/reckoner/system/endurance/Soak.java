package dev.reckoner.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.client.ClientOptions;
import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.net.Threads;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.faults.Ledger;
import dev.reckoner.sim.faults.Wire;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/**
 * Runs a live box for some minutes while entities, hosts and a recording come and go. It fails
 * unless the box's resident memory stays flat with no help from outside.
 */
public final class Soak {
  private static final int PDUS_PER_SECOND = 4000;
  private static final int NEW_IDS_PER_SECOND = 200;
  private static final int LIFE_S = 10;
  private static final int IDS_PER_SENDER = 16;
  private static final int SPELLS_PER_MINUTE = 6;
  private static final double MIB = 1 << 20;
  private static final double MAX_GROWTH_MIB = 5;

  private static final String VISITORS =
      """
      [[dis_host]]
      name = "visitor"
      listen = "127.0.0.1:0"
      send_to = "127.0.0.1:%d"
      dis_version = 6
      max_packets_per_second = 500
      [[frame_host]]
      name = "map"
      listen = "127.0.0.1:0"
      coordinates = "geodetic"
      """;
  private static final String RECORDING =
      "[record]\nfolder = 'recording'\nmax_gb = 0.05\nwhen_full = 'delete_oldest'\n";

  private Soak() {}

  /** Takes the minutes to run. The box's tables of past IDs and senders fill in the first six. */
  public static void main(String[] arguments) throws IOException {
    int minutes = Integer.parseInt(arguments[0]);
    try (TriedBox tried = new TriedBox("");
        DatagramSocket visitor = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      long startNanos = System.nanoTime();
      CompletableFuture<Long> sent =
          CompletableFuture.supplyAsync(
              () ->
                  tried.send(
                      new Paced(60L * minutes * PDUS_PER_SECOND, PDUS_PER_SECOND, Soak::datagram)),
              task -> Threads.daemons("churn").newThread(task).start());
      List<Double> residentMib = new ArrayList<>();
      System.out.println("minute,entities,entities_created,resident_mib,heap_mib,log_lines");
      for (int spell = 1; spell <= minutes * SPELLS_PER_MINUTE; spell++) {
        tried.reloadWith(
            (spell % 2 == 0 ? VISITORS.formatted(visitor.getLocalPort()) : "")
                + (spell % 3 > 0 ? RECORDING : ""));
        AdminClient.entities(tried.box.adminSocket(), "");
        long endNanos = startNanos + 60 * Nanos.SECOND * spell / SPELLS_PER_MINUTE;
        readFramesUntil(tried, ClientOptions.DEFAULT.withCompact(spell % 5 > 0), endNanos);
        Ledger.check(tried.box.status());
        if (spell % SPELLS_PER_MINUTE == 0) {
          residentMib.add(tried.box.figure("memory_resident_bytes") / MIB);
          print(tried.box, residentMib);
        }
      }
      tried.awaitAccountOf(sent.join());
      tried.awaitFigure("entities", 0);
      System.out.println(tried.box.status());
      tried.assertWell();
      assertThat(
              Collections.max(residentMib) - Collections.max(residentMib.subList(0, minutes / 2)))
          .as("MiB by which the peak rose in the second half")
          .isLessThan(MAX_GROWTH_MIB);
    }
  }

  private static void print(BoxProcess box, List<Double> residentMib) {
    System.out.printf(
        Locale.ROOT,
        "%d,%d,%d,%.1f,%.1f,%d%n",
        residentMib.size(),
        box.figure("entities"),
        box.figure("entities_created"),
        residentMib.get(residentMib.size() - 1),
        box.figure("memory_heap_bytes") / MIB,
        box.log().size());
  }

  private static void readFramesUntil(TriedBox tried, ClientOptions options, long endNanos)
      throws IOException {
    try (FrameClient client = FrameClient.connect(tried.box.address("frames"), options)) {
      while (System.nanoTime() - endNanos < 0) {
        client.next();
      }
    }
  }

  /** Reports go round a window of IDs that slides on. Half of those that leave it say so. */
  private static byte[] datagram(long number) {
    int pdusPerId = PDUS_PER_SECOND / NEW_IDS_PER_SECOND;
    int window = NEW_IDS_PER_SECOND * LIFE_S;
    long oldest = number / pdusPerId;
    long key = key(oldest + 1 + Math.floorMod(number - oldest, window));
    if (number % (2L * pdusPerId) == 0) {
      byte[] last = Paced.state(key(oldest));
      EntityStatePdu.setAppearanceBits(last, 0, EntityStatePdu.DEACTIVATED);
      return last;
    }
    return number % 101 == 0
        ? Wire.other(number % 2 == 0 ? Pdu.FIRE : Pdu.SIGNAL, key, key, number)
        : Paced.state(key);
  }

  private static long key(long id) {
    return EntityKey.of(1, 1, 0, 1) + ((id / IDS_PER_SENDER) << 16) + id % IDS_PER_SENDER;
  }
}
