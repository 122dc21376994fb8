package dev.reckoner.sim.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reckoner.config.MqttSettings;
import dev.reckoner.input.Addresses;
import dev.reckoner.math.Nanos;
import dev.reckoner.net.Threads;
import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.report.Json;
import dev.reckoner.sim.watch.monitor.EmbeddedBroker;
import dev.reckoner.sim.watch.monitor.Fleet;
import dev.reckoner.sim.watch.monitor.Health;
import dev.reckoner.sim.watch.monitor.Monitor;
import dev.reckoner.sim.watch.monitor.SimulatedBox;
import dev.reckoner.telemetry.BrokerConnection;
import dev.reckoner.telemetry.Topic;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** Measures a monitor under simulated boxes, each with its own connection to a loopback broker. */
final class FleetBench {
  /**
   * What was measured, with one page open and one Prometheus scrape a second.
   *
   * @param worstDelayMs the longest from the last message of a second being sent to the page's data
   *     holding every one of them
   * @param pageMs the median time to fetch the page's data
   * @param scrapeMs the median time to fetch the figures for Prometheus
   * @param monitorCpuPercent of one core, in the monitor's own threads
   */
  record Result(
      int boxes,
      int seconds,
      long messagesSent,
      long messagesReceived,
      int boxesLive,
      double worstDelayMs,
      double pageMs,
      double scrapeMs,
      double monitorCpuPercent) {}

  private static final long PATIENCE_NANOS = 10 * Nanos.SECOND;
  private static final long POLL_NANOS = 5 * Nanos.MILLISECOND;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Monitor monitor;
  private final List<BrokerConnection> boxes;
  private long sent;

  private FleetBench(Monitor monitor, List<BrokerConnection> boxes) {
    this.monitor = monitor;
    this.boxes = boxes;
  }

  /** Takes {@code seconds}, and a few more to connect and warm up. */
  static Result run(int boxes, int seconds) {
    Bounds.check("the number of boxes", boxes, 1, Fleet.MAX_BOXES);
    Bounds.check("the number of seconds", seconds, 1, 3600);
    try (EmbeddedBroker broker = new EmbeddedBroker();
        Monitor monitor =
            Monitor.start(MqttSettings.of(broker.url()), Addresses.parse("127.0.0.1:0"), null)) {
      List<BrokerConnection> connections = Collections.synchronizedList(new ArrayList<>());
      try {
        inParallel(
            boxes,
            box ->
                connections.add(
                    BrokerConnection.open(MqttSettings.of(broker.url()), name(box), null)));
        return new FleetBench(monitor, connections).measure(seconds);
      } finally {
        inParallel(connections.size(), box -> connections.get(box).close());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private interface Job {
    void run(int box) throws IOException;
  }

  /** Paho naps while it starts and stops a client, so one after another would take minutes. */
  private static void inParallel(int count, Job job) {
    CompletableFuture.allOf(
            IntStream.range(0, count)
                .mapToObj(
                    box ->
                        CompletableFuture.runAsync(
                            () -> {
                              try {
                                job.run(box);
                              } catch (IOException e) {
                                throw new UncheckedIOException(e);
                              }
                            },
                            task -> Threads.daemons("simulated-box").newThread(task).start()))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }

  private Result measure(int seconds) throws IOException {
    awaitBriefly(monitor::isSubscribed);
    round(0);
    fetchMs("metrics");
    long sentBefore = sent;
    long cpuBeforeNanos = monitorCpuNanos();
    long startNanos = System.nanoTime();
    double worstDelayMs = 0;
    double[] pageMs = new double[seconds];
    double[] scrapeMs = new double[seconds];
    for (int second = 0; second < seconds; second++) {
      worstDelayMs = Math.max(worstDelayMs, round(second + 1));
      pageMs[second] = fetchMs("fleet.json");
      scrapeMs[second] = fetchMs("metrics");
      LockSupport.parkNanos(startNanos + (second + 1) * Nanos.SECOND - System.nanoTime());
    }
    double cpuPercent =
        100.0 * (monitorCpuNanos() - cpuBeforeNanos) / (System.nanoTime() - startNanos);
    JsonNode page = JSON.readTree(fetch("fleet.json"));
    return new Result(
        boxes.size(),
        seconds,
        sent - sentBefore,
        page.at("/messages/taken").asLong() - sentBefore,
        Collections.frequency(page.path("boxes").findValuesAsText("health"), Health.OK.key()),
        worstDelayMs,
        median(pageMs),
        median(scrapeMs),
        cpuPercent);
  }

  /** Has every box publish in one burst, and returns the milliseconds until the monitor has all. */
  private double round(int uptimeS) throws IOException {
    for (int box = 0; box < boxes.size(); box++) {
      String json = Json.line(SimulatedBox.telemetry(name(box), uptimeS));
      boxes
          .get(box)
          .publish(Topic.TELEMETRY.of(name(box)), json.getBytes(StandardCharsets.UTF_8), false);
      sent++;
    }
    long sentAtNanos = System.nanoTime();
    awaitBriefly(() -> monitor.tally().taken() >= sent);
    return millisSince(sentAtNanos);
  }

  private static String name(int box) {
    return "box-" + (box + 1);
  }

  /** Gives up quietly: the result then shows what is missing. */
  private static void awaitBriefly(BooleanSupplier done) {
    long startNanos = System.nanoTime();
    while (!done.getAsBoolean() && System.nanoTime() - startNanos < PATIENCE_NANOS) {
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  private byte[] fetch(String path) throws IOException {
    return IOUtils.toByteArray(URI.create(monitor.url() + path));
  }

  private double fetchMs(String path) throws IOException {
    long startNanos = System.nanoTime();
    fetch(path);
    return millisSince(startNanos);
  }

  private static double millisSince(long startNanos) {
    return (double) (System.nanoTime() - startNanos) / Nanos.MILLISECOND;
  }

  private static double median(double[] values) {
    Arrays.sort(values);
    return values[values.length / 2];
  }

  private static long monitorCpuNanos() {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    return Stream.of(threads.getThreadInfo(threads.getAllThreadIds()))
        .filter(thread -> thread != null && thread.getThreadName().contains(Monitor.NAME))
        .mapToLong(ThreadInfo::getThreadId)
        .map(threads::getThreadCpuTime)
        .sum();
  }
}
