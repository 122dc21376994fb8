package dev.reckoner.system.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import dev.reckoner.capture.CaptureReader;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.math.Nanos;
import dev.reckoner.net.Transport;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.testing.Needs;
import dev.reckoner.testing.State;
import edu.nps.moves.dis.DeadReckoningParameter;
import edu.nps.moves.dis.EntityStatePdu;
import edu.nps.moves.dis.FirePdu;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.net.SocketException;
import java.net.StandardSocketOptions;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The real process, over loopback. */
@Timeout(90)
class LiveBoxTest {
  private static final String FRAMES = "frames.listen = '127.0.0.1:0'\n";

  private final DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());

  LiveBoxTest() throws SocketException {}

  @AfterEach
  void closeSocket() {
    socket.close();
  }

  private void send(byte[] datagram, InetSocketAddress to) throws IOException {
    socket.send(new DatagramPacket(datagram, datagram.length, to));
  }

  private byte[] receive() throws IOException {
    DatagramPacket packet = new DatagramPacket(new byte[1 << 16], 1 << 16);
    socket.receive(packet);
    return Arrays.copyOf(packet.getData(), packet.getLength());
  }

  private static Picture until(FrameClient client, Predicate<Picture> done) throws IOException {
    while (!done.test(client.next())) {
      assertThat(client.picture().sequence()).isLessThan(3000);
    }
    return client.picture();
  }

  /** Runs {@code reckoner} in its own process; returns its exit code, a space and its output. */
  static String reckoner(String... arguments) throws IOException {
    Process process =
        Jvm.command(Jvm.boxOptions(List.of()), Reckoner.class, arguments)
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return process.onExit().join().exitValue() + " " + output.strip();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void pdusFromOpenDisBecomeReckonedPosesAtEveryHost(boolean nio) throws IOException {
    var state = new EntityStatePdu();
    state.setExerciseID((short) 3);
    state.getEntityID().setSite(1);
    state.getEntityID().setApplication(2);
    state.getEntityID().setEntity(3);
    state.getMarking().setCharacters("VIPER1".getBytes(StandardCharsets.US_ASCII));
    state.getEntityLocation().setX(6_400_000);
    state.getEntityLinearVelocity().setY(200);
    DeadReckoningParameter reckoning = state.getDeadReckoningParameters();
    reckoning.setDeadReckoningAlgorithm((short) 4);
    reckoning.getEntityLinearAcceleration().setZ(8);
    reckoning.getEntityAngularVelocity().setZ(0.01f);
    byte[] fire = new FirePdu().marshal();
    byte[] largest = State.other(20, 65_000);

    try (BoxProcess box =
            BoxProcess.start(BoxProcess.LOOPBACK, "-Dio.netty.transport.noNative=" + nio);
        FrameClient first = FrameClient.connect(box.address("frames"));
        FrameClient second = FrameClient.connect(box.address("frames"))) {
      assertThat(box.log()).anyMatch(line -> line.contains(nio ? "NIO" : "epoll"));
      double beforeS = Nanos.toSeconds(first.next().timeNanos());
      second.next();
      for (byte[] datagram : List.of(state.marshal(), fire, largest)) {
        send(datagram, box.address("lan"));
      }
      for (FrameClient client : List.of(first, second)) {
        List<byte[]> others = new ArrayList<>();
        Picture picture =
            until(
                client,
                each -> {
                  others.addAll(each.pdus());
                  return others.size() == 2 && each.entities().get(0).y > 50;
                });
        assertThat(others).containsExactly(fire, largest);
        HostEntity entity = picture.entities().get(0);
        double flownS = entity.y / 200;
        assertThat(entity.key).isEqualTo(EntityKey.of(3, 1, 2, 3));
        assertThat(entity.marking()).isEqualTo("VIPER1");
        assertThat(flownS).isLessThan(Nanos.toSeconds(picture.timeNanos()) - beforeS);
        assertThat(new double[] {entity.x, entity.z, entity.vz, entity.psi})
            .containsExactly(
                new double[] {6_400_000, 4 * flownS * flownS, 8 * flownS, 0.01 * flownS},
                within(1e-4));
        long atNanos = picture.timeNanos();
        assertThat(client.next().entities().get(0).y)
            .isCloseTo(
                200 * (flownS + Nanos.toSeconds(picture.timeNanos() - atNanos)), within(1e-6));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "239.1.2.3, 239.1.2.3",
    "127.255.255.255, 127.255.255.255",
    "0.0.0.0, 127.255.255.255"
  })
  void hearsMulticastAndBroadcastOnLoopback(String listen, String destination) throws IOException {
    Needs.that(Transport.NATIVE, "Linux");
    socket.setOption(StandardSocketOptions.IP_MULTICAST_IF, NetworkInterface.getByName("lo"));
    try (BoxProcess box =
        BoxProcess.start(FRAMES + "lan = { listen = '" + listen + ":0', interface = 'lo' }")) {
      send(State.of(1).bytes(), new InetSocketAddress(destination, box.address("lan").getPort()));
      await().until(() -> box.figure("entities") == 1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"239.1.2.3", "127.255.255.255"})
  void twoBoxesOnOneMachineShareALanAndMakeNoLoop(String lan) throws IOException {
    Needs.that(Transport.NATIVE, "Linux");
    int port = socket.getLocalPort();
    socket.close();
    String toml =
        FRAMES
            + "lan = { listen = 'LAN', send_to = 'LAN', interface = 'lo' }"
                .replace("LAN", lan + ":" + port);
    try (BoxProcess near = BoxProcess.start(toml);
        BoxProcess far = BoxProcess.start(toml);
        FrameClient sender = FrameClient.connect(near.address("frames"));
        FrameClient receiver = FrameClient.connect(far.address("frames"))) {
      sender.send(State.of(1).bytes());
      until(receiver, picture -> picture.size() == 1);
      await().until(() -> near.figure("datagrams_from_self") == 1);
      assertThat(near.figure("pdus_received")).isZero();
      assertThat(far.status())
          .containsEntry("pdus_received", 1)
          .containsEntry("datagrams_to_lan", 0);
      assertThat(near.figure("host.frames.entities")).isZero();
    }
  }

  @Test
  void countsEveryDatagramThatTheKernelDrops() throws IOException {
    Needs.that(Transport.NATIVE, "Linux");
    try (BoxProcess box =
        BoxProcess.start(BoxProcess.LOOPBACK + "lan.receive_buffer_bytes = 65536")) {
      signal(box, "STOP");
      for (int i = 0; i < 5000; i++) {
        send(State.of(1).bytes(), box.address("lan"));
      }
      signal(box, "CONT");
      await().until(() -> box.figure("pdus_received") + box.figure("kernel_drops") == 5000);
      assertThat(box.figure("kernel_drops")).isGreaterThan(1000);
    }
  }

  private static void signal(BoxProcess box, String name) throws IOException {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + box.process().pid())
                .start()
                .onExit()
                .join()
                .exitValue())
        .isZero();
  }

  @Test
  void saysSoWhenItGetsLessBufferThanItAskedFor() throws IOException {
    Path limit = Path.of("/proc/sys/net/core/rmem_max");
    Needs.that(
        Files.exists(limit) && Long.parseLong(Files.readAllLines(limit).get(0)) < 1 << 29,
        "Linux, with a limit on socket buffers");
    try (BoxProcess box =
        BoxProcess.start(BoxProcess.LOOPBACK + "lan.receive_buffer_bytes = 536870912")) {
      assertThat(box.log()).anyMatch(line -> line.contains("and got " + read(limit)));
    }
  }

  private static String read(Path file) {
    return Uncheck.get(() -> Files.readAllLines(file).get(0));
  }

  @Test
  void hostsOfBothKindsReachTheLanAndEachOther() throws IOException {
    String here = "'127.0.0.1:" + socket.getLocalPort() + "'";
    try (DatagramSocket lan = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        BoxProcess box =
            BoxProcess.start(
                BoxProcess.LOOPBACK
                    + "lan.send_to = '127.0.0.1:"
                    + lan.getLocalPort()
                    + "'\ndis_host = [{ name = 'old', listen = '127.0.0.1:0', send_to = "
                    + here
                    + " }]");
        FrameClient client = FrameClient.connect(box.address("frames"))) {
      byte[] fromFrameHost = State.other(Pdu.FIRE, 96, "5:5:5");
      byte[] fromDisHost = State.of("6:6:6").speed(100).bytes();
      client.send(fromFrameHost);
      assertThat(receive()).isEqualTo(fromFrameHost);
      send(fromDisHost, box.address("old"));
      for (byte[] expected : List.of(fromFrameHost, fromDisHost)) {
        DatagramPacket packet = new DatagramPacket(new byte[200], 200);
        lan.receive(packet);
        assertThat(Arrays.copyOf(packet.getData(), packet.getLength())).isEqualTo(expected);
        send(expected, box.address("lan"));
      }
      await().until(() -> box.figure("pdus_echoed") == 2);
      int number = client.request(Duration.ofSeconds(5));
      assertThat(until(client, picture -> picture.requestNumber() == number).entities().get(0).y)
          .isGreaterThan(500);
      assertThat(client.poll(200 * Nanos.MILLISECOND)).isFalse();
      assertThat(box.figure("host.old.packets")).isOne();
    }
  }

  @Test
  void aHostThatSendsNonsenseIsDisconnectedAndTheOthersCarryOn() throws IOException {
    try (BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK);
        FrameClient good = FrameClient.connect(box.address("frames"));
        Socket bad =
            new Socket(box.address("frames").getAddress(), box.address("frames").getPort())) {
      bad.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
      await()
          .until(
              () ->
                  box.log().stream()
                      .anyMatch(
                          line ->
                              line.contains("disconnecting")
                                  && line.contains("impossible length")));
      send(State.of(1).bytes(), box.address("lan"));
      until(good, picture -> picture.size() == 1);
      assertThat(box.figure("frame_hosts")).isOne();
    }
  }

  @Test
  void theOperatorsCommandsWork(@TempDir Path folder) throws IOException {
    try (BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK);
        FrameClient client = FrameClient.connect(box.address("frames"))) {
      String config = "--config=" + box.configFile();
      send(State.of(1).version(7).marking("VIPER1").bytes(), box.address("lan"));
      send(new byte[] {9}, box.address("lan"));
      until(client, picture -> picture.size() == 1);
      assertThat(reckoner("status", config, "--json"))
          .startsWith("0 {")
          .contains("\"entities\":1,", "\"pdus_malformed\":1,");

      box.writeConfig(BoxProcess.LOOPBACK + "frames.interest.forces = [2]");
      assertThat(reckoner("reload", config)).startsWith("0 ");
      box.writeConfig(BoxProcess.LOOPBACK + "frames.interest.force = [1]");
      assertThat(reckoner("reload", config))
          .startsWith("1 ")
          .contains("frames.interest.force: unknown key");
      box.writeConfig(BoxProcess.LOOPBACK + "world.max_entities = 5");
      assertThat(reckoner("reload", config))
          .startsWith("1 ")
          .contains("world.max_entities needs a restart");
      assertThat(reckoner("why", "viper1", config)).contains("1:1:1", "frames: filtered by forces");

      Path dump = folder.resolve("dump.pcap");
      assertThat(reckoner("dump", dump.toString(), config)).startsWith("0 ");
      assertThat(reckoner("dump", dump.toString(), config)).startsWith("1 ").contains("exists");
      try (CaptureReader recorded = CaptureReader.open(dump)) {
        assertThat(
                recorded.next()
                    && recorded.length() == 144
                    && recorded.next()
                    && recorded.length() == 1)
            .isTrue();
        assertThat(Endpoint.port(recorded.source())).isEqualTo(socket.getLocalPort());
      }
    }
  }

  @Test
  void aPortInUseOrAMissingBoxGetsOneClearLine(@TempDir Path folder) throws IOException {
    String taken = "127.0.0.1:" + socket.getLocalPort();
    Path file =
        Files.writeString(
            folder.resolve("box.toml"),
            FRAMES
                + "lan.listen = '"
                + taken
                + "'\nadmin.socket = '"
                + folder.resolve("admin")
                + "'");
    assertThat(reckoner("run", "--config", file.toString()))
        .isEqualTo(
            "1 reckoner: "
                + file
                + ":2: lan.listen: cannot listen on "
                + taken
                + ": the port is in use at this very address, where only one program can get unicast; use another port, or have both programs share a broadcast address or a group");
    assertThat(reckoner("status", "--config", file.toString()))
        .startsWith("1 reckoner: no box answers")
        .hasLineCount(1);
  }
}
