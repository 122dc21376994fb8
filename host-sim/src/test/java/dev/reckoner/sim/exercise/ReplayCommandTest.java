package dev.reckoner.sim.exercise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.capture.PcapWriter;
import dev.reckoner.cli.Program;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(30)
class ReplayCommandTest {
  private static final long NEW_YEAR_2020_S = 1_577_836_800;
  private static final String FIRST = "0701160500000001000c0000";
  private static final String SECOND = "0601160500000002000c0000";

  private final StringWriter output = new StringWriter();
  private DatagramSocket socket;
  private Path capture;

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    socket.setSoTimeout(20_000);
    capture = folder.resolve("exercise.pcap");
    try (PcapWriter writer = new PcapWriter(Files.newOutputStream(capture))) {
      write(writer, 0, 123, "23" + "00".repeat(47));
      write(writer, 100, 3000, FIRST);
      write(writer, 102, 6993, SECOND);
    }
  }

  @AfterEach
  void closeSocket() {
    socket.close();
  }

  private static void write(PcapWriter writer, long seconds, int port, String hex)
      throws IOException {
    byte[] payload = HexFormat.of().parseHex(hex);
    writer.write(
        (NEW_YEAR_2020_S + seconds) * Nanos.SECOND,
        Endpoint.of(1, 1),
        Endpoint.of(2, port),
        payload,
        0,
        payload.length);
  }

  private int run(String... arguments) {
    PrintWriter writer = new PrintWriter(output, true);
    return Program.commandLine(new ReplayCommand())
        .setOut(writer)
        .setErr(writer)
        .execute(arguments);
  }

  private int replay(String options) {
    List<String> arguments = new ArrayList<>(List.of(options.split(" ", -1)));
    arguments.addAll(List.of(capture.toString(), "--to=127.0.0.1:" + socket.getLocalPort()));
    return run(arguments.toArray(String[]::new));
  }

  private static String receive(DatagramSocket socket) throws IOException {
    DatagramPacket packet = new DatagramPacket(new byte[100], 100);
    socket.receive(packet);
    return HexFormat.of().formatHex(packet.getData(), 0, packet.getLength());
  }

  @Test
  void sendsOnlyDisAndSendsItUnchangedIfRaw() throws IOException {
    assertThat(replay("--raw --speed 100")).isZero();
    assertThat(List.of(receive(socket), receive(socket))).containsExactly(FIRST, SECOND);
    assertThat(output.toString()).contains("Sent 2 datagrams", "not DIS: 1");
  }

  @Test
  void loopsOnePortUntilTheTimeIsUp() throws IOException {
    assertThat(replay("--raw --port 6993 --loop --speed 20 --seconds 1")).isZero();
    assertThat(List.of(receive(socket), receive(socket))).containsExactly(SECOND, SECOND);
  }

  @Test
  void theLimitEndsALongWait() {
    assertThat(replay("--speed 0.001 --seconds 0.5")).isZero();
    assertThat(output.toString()).contains("Sent 1 datagram");
  }

  @Test
  void portsGoToOneAddressUnlessTheyAreRouted() throws IOException {
    try (DatagramSocket radios = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      radios.setSoTimeout(20_000);
      assertThat(replay("--speed Infinity --route 6993=127.0.0.1:" + radios.getLocalPort()))
          .isZero();
      assertThat(List.of(receive(socket), receive(radios))).containsExactly(FIRST, SECOND);
      assertThat(output.toString()).doesNotContain("one address");
    }
    assertThat(replay("--speed Infinity")).isZero();
    assertThat(output.toString()).contains("Ports 3000, 6993 went to one address");
  }

  @Test
  void playsFromAClockTime() throws IOException {
    assertThat(replay("--raw --speed 100 --from 00:01:41Z")).isZero();
    assertThat(receive(socket)).isEqualTo(SECOND);
    assertThat(output.toString()).contains("Sent 1 datagram");
  }

  @Test
  void warnsOfACutFile() throws IOException {
    byte[] whole = Files.readAllBytes(capture);
    Files.write(capture, Arrays.copyOf(whole, whole.length - 1));
    assertThat(replay("--speed 100")).isZero();
    assertThat(output.toString()).contains("cut off after packet 2", "Sent 1 datagram");
  }

  @ParameterizedTest
  @CsvSource({
    "--speed 0,2,--speed",
    "--speed NaN,2,--speed",
    "--seconds -1,2,--seconds",
    "--ttl 256,2,--ttl",
    "--raw --mute,2,--raw",
    "--route 0=127.0.0.1:9,2,--route",
    "--route 3001,2,--route",
    "--from 103,1,'past the last DIS; the capture is 102.000 s long, from 20'",
    "--from 9 --until 9,1,not after the start",
    "--from lunch,1,has no bookmarks",
    "--port 70000,1,from 1 to 65535",
    "--port 9 --loop,1,no DIS to port 9",
    "--interface nonesuch,1,nonesuch"
  })
  void refusesInOneLine(String options, int exitCode, String cause) {
    assertThat(replay(options)).isEqualTo(exitCode);
    assertThat(output.toString()).hasLineCount(1).contains(cause);
  }

  @Test
  void hasNoDefaultDestination() {
    assertThat(run(capture.toString())).isEqualTo(2);
    assertThat(output.toString()).contains("--to");
  }
}
