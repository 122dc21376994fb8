package dev.reckoner.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.net.Threads;
import dev.reckoner.runtime.Load;
import dev.reckoner.sim.faults.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A live box with more hosts and entities than its machine has memory for. */
class MemoryTest {
  private static final String ONE_GB_BOARD = "-XX:MaxRAM=900m";

  /** Too small for all the hosts of a full table, which a 1 GB board can just serve. */
  private static final String SMALLER_BOARD = "-XX:MaxRAM=700m";

  private static final String LEAST_HEAP = "-XX:MaxRAM=400m";
  private static final int ENTITIES = 131_000;
  private static final int MAX_HOSTS = 16;
  private static final int DATA = 20;

  /** Slow frames and no timeouts, so that a busy machine changes nothing. */
  private static final String CALM = "world.heartbeat_s = 600\nframes.rate_hz = 2\n";

  private static final String SMOOTHED =
      CALM + "frames.coordinates = 'geodetic'\nframes.smoothing_s = 0.5\n";

  /** Hosts that stay connected until the test ends. */
  private final List<Socket> hosts = new ArrayList<>();

  /** Where the DIS hosts' datagrams go. */
  private DatagramSocket deaf;

  @BeforeEach
  void listen() throws IOException {
    deaf = new DatagramSocket(0, InetAddress.getLoopbackAddress());
  }

  @AfterEach
  void close() throws IOException {
    disconnect();
    deaf.close();
  }

  private void disconnect() throws IOException {
    for (Socket host : hosts) {
      host.close();
    }
    hosts.clear();
  }

  @Test
  void hostsThatCannotFitAreRefusedUntilOthersLeave() throws IOException {
    try (TriedBox tried = new TriedBox(CALM, ONE_GB_BOARD)) {
      fill(tried, Algorithm.FPW);
      Path file = tried.box.configFile();
      Files.writeString(file, Files.readString(file).replace(CALM, SMOOTHED));
      AdminClient.ask(tried.box.adminSocket(), "reload", "");

      for (int round = 1; round <= 2; round++) {
        long refusedBefore = tried.box.figure("frame_hosts_refused");
        int served = 0;
        for (int i = 0; i < MAX_HOSTS; i++) {
          served += connect(tried).getInputStream().read() < 0 ? 0 : 1;
        }
        assertThat(served).isBetween(4, MAX_HOSTS - 1);
        assertThat(tried.box.figure("frame_hosts_refused") - refusedBefore)
            .isEqualTo(MAX_HOSTS - served);
        assertThat(AdminClient.ask(tried.box.adminSocket(), "dump", ""))
            .hasSizeGreaterThan(3 << 20);
        assertThat(tried.box.figure("frame_hosts")).isEqualTo(served);
        disconnect();
        tried.awaitFigure("frame_hosts", 0);
      }

      awaitLog(tried, "refused a frame host .*: it needs \\d+ MiB of memory");
      assertThat(tried.box.figure("frame_hosts_dropped")).isZero();
    }
  }

  @Test
  void whenTheEntitiesComeLaterTheOldestHostsKeepTheirPlaces() throws IOException {
    try (TriedBox tried = new TriedBox(SMOOTHED, SMALLER_BOARD);
        FrameClient oldest = tried.connect()) {
      // From here on it gets frames only when it asks, so none pile up.
      TriedBox.newest(oldest);
      for (int i = 1; i < MAX_HOSTS; i++) {
        drain(connect(tried));
      }
      tried.awaitFigure("frame_hosts", MAX_HOSTS);

      fill(tried, Algorithm.RVB);

      assertThat(TriedBox.newest(oldest).entities()).hasSize(ENTITIES);
      awaitLog(tried, "disconnecting frame host frames-16 .*short of memory");
      assertThat(tried.box.status()).containsKey("host.frames-2.entities");
      assertThat(tried.box.figure("frame_hosts_dropped")).isPositive();
    }
  }

  @Test
  void variableRecordsCannotOverfillTheFrameBuffers() throws IOException {
    int entities = 4000;
    try (TriedBox tried = new TriedBox(CALM, LEAST_HEAP);
        FrameClient oldest = tried.connect()) {
      // A host that has asked once gets no frame until it asks again, and then all at once.
      TriedBox.newest(oldest);
      List<FrameClient> others = new ArrayList<>();
      for (int i = 1; i < 10; i++) {
        others.add(tried.connect());
        TriedBox.newest(others.get(i - 1));
      }
      fill(tried, entities, () -> new Paced(entities, 10_000, MemoryTest::withMostRecords));

      others.forEach(host -> host.request(Duration.ZERO));

      awaitLog(tried, "disconnecting frame host frames-10 .*short of memory");
      assertThat(TriedBox.newest(oldest).entities()).hasSize(entities);
      others.forEach(FrameClient::close);
    }
  }

  private static byte[] withMostRecords(long number) {
    byte[] pdu =
        Arrays.copyOf(Paced.state(EntityKey.of(1, 1, 1, 1) + number), EntityStatePdu.MAX_BYTES);
    pdu[EntityStatePdu.RECORD_COUNT] = (byte) EntityStatePdu.MAX_RECORDS;
    Pdu.putLength(pdu, 0, pdu.length);
    return pdu;
  }

  @Test
  void disHostsThatCannotFitAreSuspendedUntilTheEntitiesGo() throws IOException {
    String settings =
        "world.heartbeat_s = 1\n" + disHosts(4, "bundle = true\nbundle_bytes = 60000");
    try (TriedBox tried = new TriedBox(settings, LEAST_HEAP)) {
      TriedBox.eventually(
          () -> {
            tried.send(new Load(ENTITIES, ENTITIES, 1, Algorithm.RVB.number()));
            assertThat(tried.box.figure("dis_hosts")).isLessThan(5);
          });
      awaitLog(tried, "suspending DIS host cockpit: .*short of memory");

      tried.awaitFigure("entities", 0);
      awaitLog(tried, "resumed DIS host ");
      assertThat(tried.box.figure("host.host-0.pdus_generated")).as("removals").isPositive();
    }
  }

  @Test
  void queuesCannotOverfillTheHeap() throws IOException {
    String settings = "world.max_entities = 100\n" + disHosts(30, "max_packets_per_second = 1");
    try (TriedBox tried = new TriedBox(settings, LEAST_HEAP)) {
      TriedBox.eventually(
          () -> {
            tried.send(new Paced(300, 1000, MemoryTest::largePdu));
            assertThat(tried.box.figure("host.host-0.dropped_events")).isPositive();
          });
      awaitLog(tried, "suspending DIS host host-29: .*short of memory");
    }
  }

  private String disHosts(int count, String settings) {
    String host =
        "[[dis_host]]\nname = 'host-%d'\nlisten = '127.0.0.1:0'\nsend_to = '127.0.0.1:%d'\n%s\n";
    return IntStream.range(0, count)
        .mapToObj(number -> host.formatted(number, deaf.getLocalPort(), settings))
        .collect(Collectors.joining());
  }

  /** Events and others in turn, which wait in different queues. */
  private static byte[] largePdu(long serial) {
    int type = serial % 4 == 0 ? DATA : Pdu.FIRE;
    byte[] pdu = Arrays.copyOf(Wire.other(type, TriedBox.PROBE, TriedBox.PROBE, serial), 60_000);
    Pdu.putLength(pdu, 0, pdu.length);
    return pdu;
  }

  @Test
  void aDumpOfTheLargestRecorderFitsTheLeastHeap() throws IOException {
    try (TriedBox tried =
        new TriedBox("world.max_entities = 100\ndiagnosis.recorder_mib = 64\n", LEAST_HEAP)) {
      TriedBox.eventually(
          () -> {
            tried.send(new Paced(600, 3000, MemoryTest::largePdu));
            assertThat(tried.box.figure("bytes_received")).isGreaterThan(64 << 20);
          });

      assertThat(AdminClient.ask(tried.box.adminSocket(), "dump", "").length)
          .isGreaterThan(50 << 20);
      assertThat(tried.box.figure("dis_hosts")).isOne();
    }
  }

  private static void fill(TriedBox tried, Algorithm algorithm) {
    fill(tried, ENTITIES, () -> new Load(ENTITIES, ENTITIES, 1, algorithm.number()));
  }

  /** Sends again what the kernel dropped while the box was busy. */
  private static void fill(TriedBox tried, int entities, Supplier<DatagramStream> states) {
    TriedBox.eventually(
        () -> {
          tried.send(states.get());
          assertThat(tried.box.figure("entities")).isEqualTo(entities);
        });
  }

  private Socket connect(TriedBox tried) throws IOException {
    Socket host = new Socket();
    hosts.add(host);
    host.setSoTimeout(60_000);
    host.connect(tried.box.address("frames"));
    return host;
  }

  private static void drain(Socket host) {
    Threads.daemons("host")
        .newThread(
            () -> {
              try {
                host.getInputStream().transferTo(OutputStream.nullOutputStream());
              } catch (IOException closed) {
                // The box or the test has ended the connection.
              }
            })
        .start();
  }

  private static void awaitLog(TriedBox tried, String pattern) {
    TriedBox.eventually(
        () -> assertThat(String.join("\n", tried.box.log())).containsPattern(pattern));
  }
}
