package dev.reckoner.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.net.Threads;
import dev.reckoner.sim.faults.Ledger;
import dev.reckoner.sim.faults.Wire;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/** Runs a live box under entity churn for some minutes, and fails unless its memory is flat. */
public final class Soak {
  private static final int PDUS_PER_SECOND = 4000;
  private static final int NEW_IDS_PER_SECOND = 200;
  private static final int LIFE_S = 10;
  private static final int IDS_PER_SENDER = 16;
  private static final double MIB = 1 << 20;
  private static final double MAX_GROWTH_MIB = 2;

  private Soak() {}

  /** Takes the minutes to run. The box's tables of past IDs and senders fill in the first six. */
  public static void main(String[] arguments) throws IOException {
    int minutes = Integer.parseInt(arguments[0]);
    // Otherwise three full collections in four leave some garbage in place.
    try (TriedBox tried = new TriedBox("", "-XX:MarkSweepAlwaysCompactCount=1")) {
      long startNanos = System.nanoTime();
      CompletableFuture<Long> sent =
          CompletableFuture.supplyAsync(
              () ->
                  tried.send(
                      new Paced(60L * minutes * PDUS_PER_SECOND, PDUS_PER_SECOND, Soak::datagram)),
              task -> Threads.daemons("churn").newThread(task).start());
      List<Double> liveMib = new ArrayList<>();
      System.out.println("minute,entities,entities_created,resident_mib,live_heap_mib,log_lines");
      for (int minute = 1; minute <= minutes; minute++) {
        readFramesUntil(tried, startNanos + 60L * minute * Nanos.SECOND);
        liveMib.add(liveHeapMib(tried));
        System.out.printf(
            Locale.ROOT,
            "%d,%d,%d,%.1f,%.1f,%d%n",
            minute,
            tried.box.figure("entities"),
            tried.box.figure("entities_created"),
            tried.box.figure("memory_resident_bytes") / MIB,
            liveMib.get(minute - 1),
            tried.box.log().size());
        Ledger.check(tried.box.status());
      }
      tried.awaitAccountOf(sent.join());
      tried.awaitFigure("entities", 0);
      System.out.println(tried.box.status());
      tried.assertWell();
      assertThat(liveMib.get(minutes - 1) - liveMib.get((minutes - 1) / 2))
          .as("MiB gained in the second half")
          .isLessThan(MAX_GROWTH_MIB);
    }
  }

  private static double liveHeapMib(TriedBox tried) throws IOException {
    long collections = tried.box.figure("gc_pauses");
    tried.collectGarbage();
    TriedBox.eventually(() -> assertThat(tried.box.figure("gc_pauses")).isGreaterThan(collections));
    return tried.box.figure("memory_heap_bytes") / MIB;
  }

  private static void readFramesUntil(TriedBox tried, long endNanos) throws IOException {
    try (FrameClient client = tried.connect()) {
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
