package dev.reckoner.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.frame.Picture;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.sim.faults.Ledger;
import dev.reckoner.sim.traffic.UdpPlayer;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;

/** A real box on loopback with one capped DIS host, and what must be true after any trial. */
final class TriedBox implements AutoCloseable {
  static final int CAP = 1000;
  static final long PROBE = EntityKey.of(1, 999, 1, 1);

  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /** The heap that the box starts with, which garbage may fill, and the JVM itself. */
  private static final long MAX_RESIDENT_BYTES = (256 + 128) << 20;

  private static final int MAX_LOG_LINES_IN_10_S = 31;

  final BoxProcess box;

  /** The DIS host. It never reads, which a sender of datagrams cannot tell. */
  private final DatagramSocket host = new DatagramSocket(0, InetAddress.getLoopbackAddress());

  private final long startNanos = System.nanoTime();
  private final String settings;
  private Process process;

  TriedBox(String moreSettings, String... jvmOptions) throws IOException {
    settings =
        moreSettings
            + """

            [[dis_host]]
            name = "cockpit"
            listen = "127.0.0.1:0"
            send_to = "127.0.0.1:%d"
            max_packets_per_second = %d
            """
                .formatted(host.getLocalPort(), CAP);
    box = BoxProcess.start(BoxProcess.LOOPBACK + settings, jvmOptions);
    process = box.process();
  }

  /** Sends the stream to the LAN port, and returns how many datagrams went. */
  long send(DatagramStream stream) {
    return new UdpPlayer(box.address("lan")).play(stream).datagrams();
  }

  FrameClient connect() throws IOException {
    return FrameClient.connect(box.address("frames"));
  }

  static void eventually(ThrowingRunnable check) {
    await()
        .atMost(PATIENCE)
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .ignoreExceptionsInstanceOf(BadInputException.class)
        .untilAsserted(check);
  }

  void awaitFigure(String key, long value) {
    eventually(() -> assertThat(box.figure(key)).as(key).isEqualTo(value));
  }

  /** Waits until every datagram has been counted, as received or as dropped by the kernel. */
  void awaitAccountOf(long sent) {
    eventually(
        () ->
            assertThat(box.figure("datagrams_received") + box.figure("kernel_drops"))
                .isEqualTo(sent));
  }

  void signal(String name) throws IOException {
    run("sh", "-c", "kill -" + name + " " + process.pid());
  }

  /** Reloads with further settings, which take the place of those of the last reload. */
  void reloadWith(String tables) throws IOException {
    box.writeConfig(BoxProcess.LOOPBACK + settings + tables);
    AdminClient.ask(box.adminSocket(), "reload", "");
  }

  private static void run(String... command) throws IOException {
    assertThat(new ProcessBuilder(command).start().onExit().join().exitValue()).isZero();
  }

  void kill() {
    process.destroyForcibly().onExit().join();
  }

  /** Starts a killed box again, on the same ports and admin socket. */
  void restart(Map<String, String> environment) throws IOException {
    box.writeConfig(
        "lan.listen = '%s'\nframes.listen = '%s'\n"
                .formatted(
                    Addresses.format(box.address("lan")), Addresses.format(box.address("frames")))
            + settings);
    ProcessBuilder command =
        Jvm.command(
                Jvm.boxOptions(List.of()),
                Reckoner.class,
                "run",
                "--config",
                box.configFile().toString())
            .redirectErrorStream(true)
            .redirectOutput(laterLog().toFile());
    command.environment().putAll(environment);
    process = command.start();
    eventually(() -> assertThat(laterLog()).content().contains(" ready: "));
  }

  int ageS() {
    return (int) ((System.nanoTime() - startNanos) / Nanos.SECOND);
  }

  private Path laterLog() {
    return box.configFile().resolveSibling("log");
  }

  /** The box shows a new entity, its figures add up, and it has stayed small and quiet. */
  void assertWell() throws IOException {
    try (FrameClient client = connect()) {
      eventually(
          () -> {
            send(new Paced(1, 1, number -> Paced.state(PROBE)));
            assertThat(newest(client).entities()).anyMatch(entity -> entity.key == PROBE);
          });
    }
    Map<String, Object> status = box.status();
    Ledger.check(status);
    if (status.get("memory_resident_bytes") instanceof Number bytes) {
      assertThat(bytes.longValue()).isLessThan(MAX_RESIDENT_BYTES);
    }
    int seconds = ageS();
    assertThat(box.figure("host.cockpit.packets")).isLessThanOrEqualTo(CAP * (2L + seconds));
    List<String> log = Files.exists(laterLog()) ? Files.readAllLines(laterLog()) : box.log();
    assertThat(log)
        .hasSizeLessThan(10 + MAX_LOG_LINES_IN_10_S * (1 + seconds / 10))
        .noneMatch(line -> line.contains("Exception"));
  }

  /** The world as of now, past any frames that were waiting. */
  static Picture newest(FrameClient client) throws IOException {
    int request = client.request(Duration.ZERO);
    while (client.next().requestNumber() != request) {}
    return client.picture();
  }

  @Override
  public void close() throws IOException {
    kill();
    box.close();
    host.close();
  }
}
