package dev.reckoner.sim.bench;

import dev.reckoner.client.FrameClient;
import dev.reckoner.frame.Greeting;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.traffic.UdpPlayer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

/** What a real box keeps resident when it is full, and whether hosts leave anything behind. */
final class MemoryBench {
  private static final int FULL_ENTITIES = 131_072;
  private static final int HOSTS = 16;

  /** At 60 Hz, whole poses would come to some 7 GB a second, and the box would lose its traffic. */
  private static final int WHOLE_RATE_HZ = 2;

  /** Each entity then reports a little more often than its heartbeat. */
  private static final int FULL_STATES_PER_SECOND = 30_000;

  private static final int RECONNECTIONS = 1000;

  /** These come first, so that the JIT compiler's own memory is not taken for a leak. */
  private static final int WARM_UP_RECONNECTIONS = 200;

  /** Memory counts as flat if it grows by no more than 5 kB for each connection. */
  private static final double FLAT_MB = 5;

  private static final int LONGEST_RUN_S = 600;

  private MemoryBench() {}

  static List<Row> run(int seconds) throws IOException {
    List<Row> rows = new ArrayList<>(full(Greeting.Detail.COMPACT, 60, seconds));
    rows.addAll(full(Greeting.Detail.WHOLE, WHOLE_RATE_HZ, seconds));
    rows.addAll(reconnections());
    return rows;
  }

  private static List<Row> full(Greeting.Detail detail, int rateHz, int seconds)
      throws IOException {
    try (BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK + "frames.rate_hz = " + rateHz)) {
      for (int i = 0; i < HOSTS; i++) {
        Socket host = new Socket(InetAddress.getLoopbackAddress(), box.address("frames").getPort());
        host.getOutputStream().write(new Greeting(detail, 0, 0, "").toBytes());
        // Each host reads until the box ends, and its socket is closed then.
        var unused = LiveRun.inBackground(() -> drain(host));
      }
      LiveRun.send(box.address("lan"), FULL_ENTITIES, FULL_STATES_PER_SECOND, seconds).join();
      return List.of(
          Row.atMost(
              String.format(
                  Locale.ROOT,
                  "Peak resident memory: 131,072 entities, 16 hosts of %s poses at %d Hz",
                  detail.name().toLowerCase(Locale.ROOT),
                  rateHz),
              "MB",
              ProcessUsage.of(box).peakResidentMb(),
              320),
          Row.atLeast(
              "Entities that it held", "entities", (double) box.figure("entities"), FULL_ENTITIES),
          Row.atLeast("Hosts that it kept", "hosts", (double) box.figure("frame_hosts"), HOSTS));
    }
  }

  private static long drain(Socket host) throws IOException {
    try (host) {
      return host.getInputStream().transferTo(OutputStream.nullOutputStream());
    }
  }

  private static List<Row> reconnections() throws IOException {
    try (BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK, "-Xlog:gc:stderr")) {
      int linesAtReady = box.log().size();
      UdpPlayer player = new UdpPlayer(box.address("lan"));
      BenchLoad load =
          new BenchLoad(
              ProcessBench.ENTITIES, 2 * ProcessBench.ENTITIES, LONGEST_RUN_S, Algorithms.RVW);
      CompletableFuture<?> sending = LiveRun.inBackground(() -> player.play(load));
      try {
        double beforeMb = residentMbAfter(WARM_UP_RECONNECTIONS, box);
        double afterMb = residentMbAfter(RECONNECTIONS, box);
        List<String> full =
            box.log().stream()
                .skip(linesAtReady)
                .filter(line -> line.contains("Pause Full"))
                .toList();
        long forced = full.stream().filter(line -> line.contains("System.gc()")).count();
        return List.of(
            Row.plain(
                "Resident memory at 10,000 entities, after 200 reconnections", "MB", beforeMb),
            Row.atMost("Its growth over 1,000 more", "MB", afterMb - beforeMb, FLAT_MB),
            Row.atMost("Forced collections, from ready on", "collections", (double) forced, 0),
            Row.plain("Full collections of any cause", "collections", full.size()));
      } finally {
        player.stop();
        sending.join();
      }
    }
  }

  /** Each host takes one whole picture. The pause lets the JVM give back what it has freed. */
  private static double residentMbAfter(int connections, BoxProcess box) throws IOException {
    for (int i = 0; i < connections; i++) {
      try (FrameClient host = FrameClient.connect(box.address("frames"))) {
        host.request(Duration.ZERO);
        host.next();
      }
    }
    LiveRun.pause(LiveRun.SETTLE_S);
    return box.figure("memory_resident_bytes") / 1e6;
  }
}
