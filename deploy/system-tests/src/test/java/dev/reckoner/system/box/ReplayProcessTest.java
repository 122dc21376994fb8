package dev.reckoner.system.box;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.capture.CaptureReader;
import dev.reckoner.input.Addresses;
import dev.reckoner.math.Nanos;
import dev.reckoner.recording.RecordingWriter;
import dev.reckoner.recording.WhenFull;
import dev.reckoner.sim.ReckonerSim;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.sim.replay.Inspected;
import dev.reckoner.sim.replay.OpenDisReceiver;
import dev.reckoner.sim.report.Console;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Replays a recording's folder by the real clock: to a socket, to a box, and in a terminal. */
@Timeout(180)
class ReplayProcessTest {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final int ENTITIES = 12;

  @TempDir static Path scratch;

  private static Path recording() {
    return scratch.resolve("recording");
  }

  /** Ten minutes, with bookmarks at 200 s and 400 s. */
  @BeforeAll
  static void record() throws IOException {
    Path capture = scratch.resolve("exercise.pcap");
    assertThat(
            Console.run("traffic --seconds 600 --entities " + ENTITIES + " --out", capture).exit())
        .isZero();
    Files.createDirectory(recording());
    try (CaptureReader in = CaptureReader.open(capture);
        RecordingWriter out = new RecordingWriter(recording(), "test", 1L << 30, WhenFull.STOP)) {
      List<String> marks = new ArrayList<>(List.of("contact", "withdrawal"));
      for (long markNanos = 200 * Nanos.SECOND; in.next(); ) {
        long startNanos = in.startEpochNanos().orElseThrow();
        if (!marks.isEmpty() && in.timeNanos() > markNanos) {
          out.mark(startNanos + markNanos, marks.remove(0));
          markNanos *= 2;
        }
        out.write(
            startNanos + in.timeNanos(),
            in.source(),
            in.destination(),
            in.data(),
            in.offset(),
            in.length());
      }
    }
  }

  @Test
  void anOpenDisReceiverAgreesWithInspectFromABookmarkAtFourTimes() throws IOException {
    List<byte[]> datagrams = new ArrayList<>();
    try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      Console replay =
          Console.run(
              "replay --from contact --until 206 --speed 4 --to 127.0.0.1:" + socket.getLocalPort(),
              recording());
      assertThat(replay.exit()).as(replay.err()).isZero();
      socket.setSoTimeout(20_000);
      for (int left = Integer.parseInt(replay.out().split(" ", 3)[1]); left > 0; left--) {
        DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
        socket.receive(packet);
        datagrams.add(Arrays.copyOf(packet.getData(), packet.getLength()));
      }
    }
    OpenDisReceiver receiver = OpenDisReceiver.byStamps(datagrams);
    // Not at round times, where a state can lie so near that its stamp may round to either side.
    List<JsonNode> pictures = Inspected.picturesAt(recording(), List.of(204.012, 205.512));
    receiver.assertAgrees(1.003, pictures.get(0), 1, 3);
    receiver.assertAgrees(1.378, pictures.get(1), 1, 3);
    assertThat(receiver.pictureAt(2)).hasSizeGreaterThanOrEqualTo(ENTITIES);
  }

  @Test
  void keysSteerItInATerminalWhichIsRestoredOnEveryWayOut() throws IOException {
    try (BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK);
        Shell shell = new Shell()) {
      String replay =
          sim(
              "replay",
              recording().toString(),
              "--from=100",
              "--deactivate",
              "--to",
              Addresses.format(box.address("lan")));
      shell.type(
          "modes=$(stty -g); check() { [ $modes = $(stty -g) ] && echo restored-$1; }\n", "");

      shell.type(replay + "\n", "/ 9:59  1x");
      await().atMost(PATIENCE).until(() -> box.figure("entities") >= ENTITIES);
      shell.type(" ", "paused");
      shell.type("n", " 3:20 / ");
      shell.type("n", "withdrawal");
      shell.type("\033[D", " 6:30 / ");
      shell.type("\033[A", " 7:30 / ");
      shell.type("pp", " 3:20 / ");
      shell.type("++ ", " 4x");
      shell.type("---", " 0.5x");
      shell.type("q", "Sent ");
      shell.type("check quit\n", "restored-quit");
      await().atMost(PATIENCE).until(() -> box.figure("entities") == 0);

      shell.type(replay + "\n", "/ 9:59  1x");
      shell.type("\032", "Stopped");
      shell.type("check suspended\n", "restored-suspended");
      shell.type("fg\n", "/ 9:59  1x");
      await().atMost(PATIENCE).until(() -> box.figure("entities") >= ENTITIES);
      shell.type("\003", "Sent ");
      shell.type("check interrupted\n", "restored-interrupted");
      await().atMost(PATIENCE).until(() -> box.figure("entities") == 0);

      assertThat(
              shell.type(replay + " --seconds 1 & wait; check background\n", "restored-background"))
          .contains("Sent ")
          .doesNotContain("pause", "Stopped");
      assertThat(box.status()).containsAllEntriesOf(Map.of("pdus_malformed", 0, "pdus_late", 0));
    }
  }

  @Test
  void multicastLeavesWithTheChosenTtl() throws IOException, InterruptedException {
    Needs.program("ip");
    Needs.program("python3");
    List<String> isolated =
        List.of(Needs.program("unshare"), "--map-root-user", "--net", "sh", "-c");
    Needs.that(
        new ProcessBuilder(with(isolated, "true")).start().waitFor() == 0, "network namespaces");
    // 12 is IP_RECVTTL, with which the kernel gives the TTL of each packet's header.
    String listener =
        """
        import socket, subprocess, sys
        for command in sys.argv[1:]:
            with socket.socket(type=socket.SOCK_DGRAM) as s:
                s.bind(("239.1.2.3", 3000))
                s.setsockopt(0, socket.IP_ADD_MEMBERSHIP, bytes([239, 1, 2, 3, 127, 0, 0, 1]))
                s.setsockopt(0, 12, 1)
                s.settimeout(10)
                subprocess.run(command, shell=True, check=True, stdout=sys.stderr)
                print(int.from_bytes(s.recvmsg(1, 64)[1][0][2], sys.byteorder))
        """;
    String to = " --to 239.1.2.3:3000 --interface lo --seconds 0.5";
    String replay = sim("replay", recording().toString()) + to;
    String traffic = sim("traffic") + to;
    Process run =
        new ProcessBuilder(
                with(
                    isolated,
                    "PATH=$PATH:/usr/sbin; ip link set lo up && exec python3 -c \"$@\"",
                    "sh",
                    listener,
                    replay,
                    replay + " --ttl 5",
                    traffic,
                    traffic + " --ttl 1"))
            .redirectError(scratch.resolve("ttl.log").toFile())
            .start();
    assertThat(new String(run.getInputStream().readAllBytes(), UTF_8).lines())
        .as(Files.readString(scratch.resolve("ttl.log")))
        .containsExactly("32", "5", "32", "1");
  }

  private static List<String> with(List<String> command, String... more) {
    List<String> all = new ArrayList<>(command);
    all.addAll(List.of(more));
    return all;
  }

  /** A shell's words for a run of the simulator. They are too long to type, so a file has them. */
  private static String sim(String... arguments) throws IOException {
    String words =
        Jvm.command(List.of(), ReckonerSim.class, arguments).command().stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(Collectors.joining(" "));
    return "sh '"
        + Files.writeString(
            Files.createTempFile(scratch, "sim", ".sh"), "exec " + words + " \"$@\"")
        + "'";
  }

  /** An interactive shell, with job control, in a pseudo-terminal. */
  private static final class Shell implements AutoCloseable {
    private final Path screen = scratch.resolve("screen.txt");
    private final Process script;

    /** Unlike bash, dash does not itself restore the terminal after a job. */
    Shell() throws IOException {
      ProcessBuilder builder =
          new ProcessBuilder(
              Needs.program("script"),
              "-qec",
              // A build that runs in the background ignores Ctrl-C, and so would its children.
              "exec env --default-signal=INT " + Needs.program("dash") + " -i",
              "/dev/null");
      builder.environment().put("TERM", "xterm");
      script = builder.redirectErrorStream(true).redirectOutput(screen.toFile()).start();
    }

    /** Types, waits until this appears, and returns all that has appeared meanwhile. */
    String type(String keys, String expected) throws IOException {
      int seen = Files.readString(screen).length();
      script.getOutputStream().write(keys.getBytes(UTF_8));
      script.getOutputStream().flush();
      await()
          .atMost(PATIENCE)
          .untilAsserted(
              () -> assertThat(Files.readString(screen).substring(seen)).contains(expected));
      return Files.readString(screen).substring(seen);
    }

    @Override
    public void close() {
      script.descendants().forEach(ProcessHandle::destroyForcibly);
      script.destroyForcibly();
    }
  }
}
