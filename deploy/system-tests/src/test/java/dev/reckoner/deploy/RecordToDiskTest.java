package dev.reckoner.deploy;

import static dev.reckoner.deploy.Running.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.system.Tshark;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A real box that records to small file systems, in a mount namespace of the test's own. Each
 * datagram is the state of a new entity, whose number counts the datagrams.
 */
final class RecordToDiskTest {
  private static final String MOUNT_SMALL_DISK = "mount -t tmpfs -o size=4m disk disk";

  /** The box's own remarks are syslog packets. */
  private static final String REMARKS_PORT = "514";

  @TempDir Path folder;
  private Running holder;
  private DatagramSocket sender;
  private BoxProcess box;
  private int sent;

  @BeforeEach
  void makeNamespace() throws IOException {
    holder = Mounts.hold("mkdir disk", folder);
    sender = new DatagramSocket(0, InetAddress.getLoopbackAddress());
  }

  @AfterEach
  void removeNamespace() throws IOException {
    if (box != null) {
      box.close();
    }
    if (holder != null) {
      sender.close();
      holder.close();
    }
  }

  private String inside(String script) throws IOException {
    return Shell.run(Mounts.beside(holder, Shell.command("sh", "-ec", script)));
  }

  private String reckoner(String... arguments) throws IOException {
    return Shell.run(Mounts.beside(holder, Jvm.command(List.of(), Reckoner.class, arguments)));
  }

  private String settings(String name, String more) {
    return BoxProcess.LOOPBACK + "record.folder = '" + folder.resolve(name) + "'\n" + more;
  }

  private void start(String name, String more) throws IOException {
    box = BoxProcess.start(settings(name, more), command -> Mounts.beside(holder, command));
  }

  private void send(int datagrams, String port) throws IOException {
    long heard = box.figure("pdus_received") + box.figure("pdus_from_hosts");
    for (int i = 1; i <= datagrams; i++) {
      byte[] state = EntityStatePdu.create(6, EntityKey.of(1, 1, 1, ++sent), 0);
      sender.send(new DatagramPacket(state, state.length, box.address(port)));
      // The socket's buffer may be small, and the box may not be given a core for a while.
      if (i % 100 == 0 || i == datagrams) {
        long expected = heard + i;
        eventually()
            .until(() -> box.figure("pdus_received") + box.figure("pdus_from_hosts") == expected);
      }
    }
  }

  private void sendLarge(int datagrams) throws IOException {
    long heard = box.figure("datagrams_received");
    for (int i = 1; i <= datagrams; i++) {
      sender.send(new DatagramPacket(new byte[60_000], 60_000, box.address("lan")));
      long expected = heard + i;
      eventually().until(() -> box.figure("datagrams_received") == expected);
    }
  }

  private void awaitProblem(String words) {
    eventually()
        .untilAsserted(
            () -> {
              assertThat(box.status().get("record_problem")).asString().contains(words);
              assertThat(box.status().get("alarms")).asString().contains("recording");
            });
  }

  private void awaitAllWritten() {
    eventually()
        .untilAsserted(
            () ->
                assertThat(box.status())
                    .containsEntry("record_datagrams_waiting", 0)
                    .containsEntry("record_problem", ""));
  }

  /** These fields of each packet of a recording, as Wireshark reads its segments one by one. */
  private List<String> tshark(String name, String... fields)
      throws IOException, InterruptedException {
    Path copy = Files.createTempDirectory(folder, "copy");
    inside("cp " + name + "/*.pcap " + copy);
    List<String> lines = new ArrayList<>();
    try (Stream<Path> segments = Files.list(copy)) {
      for (Path segment : segments.sorted().toList()) {
        lines.addAll(Tshark.fields(segment, List.of(fields)));
      }
    }
    return lines;
  }

  @Test
  void anExerciseOutlastsAKillAndAFullDisk() throws IOException, InterruptedException {
    Needs.program("tshark");
    Instant startTime = Instant.now();
    inside(MOUNT_SMALL_DISK);
    String more =
        """
        world.heartbeat_s = 600
        dis_host = [{ name = 'old', listen = '127.0.0.1:0', send_to = '127.0.0.1:%d' }]
        """
            .formatted(sender.getLocalPort());
    start("disk/exercise", more);
    List<Integer> ports = new ArrayList<>(Collections.nCopies(300, box.address("lan").getPort()));
    send(300, "lan");
    awaitAllWritten();
    box.process().destroyForcibly().waitFor();
    box.close();

    start("disk/exercise", more);
    inside("cat /dev/zero >disk/filler || true");
    send(300, "lan");
    awaitProblem("No space left on device");
    eventually().until(() -> box.figure("record_datagrams_waiting") == 0);
    int lost = (int) box.figure("record_datagrams_lost");
    assertThat(box.log())
        .anyMatch(line -> line.matches(".*alarm recording raised.*No space left.*"));
    inside("rm disk/filler");
    awaitAllWritten();
    assertThat(reckoner("mark", "-c", box.configFile().toString(), "room again"))
        .contains("\"room again\"");
    send(300, "lan");
    ports.addAll(Collections.nCopies(600, box.address("lan").getPort()));
    ports.addAll(Collections.nCopies(10, box.address("old").getPort()));
    send(10, "old");
    box.process().toHandle().destroy();
    assertThat(box.process().waitFor()).isZero();

    assertThat(lost).isBetween(250, 300);
    List<Integer> kept =
        IntStream.rangeClosed(1, 910).filter(n -> n <= 600 - lost || n > 600).boxed().toList();
    List<String> packets =
        tshark(
            "disk/exercise",
            "ip.src",
            "udp.srcport",
            "ip.dst",
            "udp.dstport",
            "udp.payload",
            "frame.time_epoch");
    List<String[]> datagrams =
        packets.stream()
            .map(line -> line.split("\t", -1))
            .filter(fields -> !fields[1].equals(REMARKS_PORT))
            .toList();
    assertThat(datagrams)
        .map(fields -> String.join(" ", Arrays.copyOf(fields, 5)))
        .isEqualTo(
            kept.stream()
                .map(
                    n ->
                        "127.0.0.1 %d 127.0.0.1 %d %s"
                            .formatted(
                                sender.getLocalPort(),
                                ports.get(n - 1),
                                HexFormat.of()
                                    .formatHex(
                                        EntityStatePdu.create(6, EntityKey.of(1, 1, 1, n), 0))))
                .toList());
    assertThat(datagrams.stream().map(fields -> Double.parseDouble(fields[5])).toList())
        .isSorted()
        .allMatch(
            time ->
                time >= startTime.getEpochSecond() && time <= Instant.now().getEpochSecond() + 1);
    assertThat(String.join("\n", tshark("disk/exercise", "_ws.col.Info")))
        .containsPattern("(?s)lost " + lost + ": No space left on device.*room again");

    double lastS =
        Double.parseDouble(datagrams.get(datagrams.size() - 1)[5])
            - Double.parseDouble(datagrams.get(0)[5]);
    String picture =
        reckoner(
            "inspect",
            "disk/exercise",
            "-c",
            box.configFile().toString(),
            "--json",
            "--at=" + (lastS + 0.1));
    assertThat(Pattern.compile("\"id\": ?\"1:1:(\\d+)\"").matcher(picture).results())
        .map(found -> Integer.parseInt(found.group(1)))
        .containsExactlyInAnyOrderElementsOf(kept);
  }

  @Test
  void theBareMountPointIsNeverWrittenAndAReturningDiskIs() throws IOException {
    start("disk/exercise", "record.removable = true");
    awaitProblem("no disk is mounted");
    assertThat(folder.resolve("disk")).isEmptyDirectory();

    inside("mount -t tmpfs -o ro disk disk");
    awaitProblem("Read-only file system");
    inside("mount -o remount,rw disk");
    awaitAllWritten();
    send(10, "lan");
    awaitAllWritten();
    assertThat(box.figure("record_datagrams")).isEqualTo(10);

    // From here on, the box has only its memory of the mount to go by.
    box.writeConfig(settings("disk/exercise", ""));
    AdminClient.ask(box.adminSocket(), "reload", "");
    send(10, "lan");
    awaitAllWritten();
    inside("umount --lazy disk");
    awaitProblem("no longer mounted at " + folder.resolve("disk"));
    send(10, "lan");
    assertThat(folder.resolve("disk")).isEmptyDirectory();

    inside(MOUNT_SMALL_DISK);
    awaitAllWritten();
    assertThat(box.figure("record_datagrams") + box.figure("record_datagrams_lost")).isEqualTo(30);
    assertThat(inside("ls disk/exercise")).contains(".pcap");
  }

  @Test
  void aPlainFolderIsMadeAndMadeAgainAndItsCapCanBeRaised() throws IOException {
    start("new/deeper", "record.max_gb = 0.001");
    send(10, "lan");
    awaitAllWritten();
    inside("mv new moved");
    eventually().until(() -> Files.isDirectory(folder.resolve("new/deeper")));
    sendLarge(20);
    awaitProblem("cap");
    assertThat(PathUtils.sizeOfDirectory(folder.resolve("new"))).isBetween(500_000L, 1_000_000L);

    box.writeConfig(settings("new/deeper", ""));
    AdminClient.ask(box.adminSocket(), "reload", "");
    awaitAllWritten();
    assertThat(box.figure("record_datagrams") + box.figure("record_datagrams_lost")).isEqualTo(30);
  }

  /** The box's /run stands for the system's disk, of which it leaves a twentieth. */
  @ParameterizedTest
  @ValueSource(strings = {"stop", "delete_oldest"})
  void theSystemsOwnDiskIsNotFilled(String whenFull) throws IOException {
    inside("mount -t tmpfs -o size=100m run /run; head -c 93M /dev/zero >/run/filler");
    start("/run/exercise", "record.when_full = '" + whenFull + "'");
    for (int i = 0; i < 4; i++) {
      sendLarge(25);
      eventually()
          .until(
              () ->
                  box.figure("record_datagrams_waiting") == 0
                      || !box.status().get("record_problem").equals(""));
    }

    if (whenFull.equals("stop")) {
      awaitProblem("the system's own disk is full");
    } else {
      assertThat(box.figure("record_datagrams")).isEqualTo(100);
    }
    assertThat(Integer.parseInt(inside("du -sk /run/exercise | cut -f1").strip()))
        .isBetween(1000, 4000);
  }

  @Test
  void aFrozenDiskHoldsUpNoStartFrameStatusReloadOrStop() throws IOException, InterruptedException {
    Needs.that(Files.exists(Path.of("/dev/loop-control")), "loop devices");
    String freeze = Needs.program("fsfreeze");
    inside(
        "truncate -s 16M image; "
            + Needs.program("mkfs.ext4")
            + " -q image; mount -o loop image disk");
    inside(freeze + " --freeze disk");
    try {
      start("disk/exercise", "");
      send(10, "lan");
      awaitProblem("has hung");
      try (FrameClient host = FrameClient.connect(box.address("frames"))) {
        assertThat(host.next().entities()).isNotEmpty();
      }
      box.writeConfig(settings("elsewhere", ""));
      AdminClient.ask(box.adminSocket(), "reload", "");
      eventually().until(() -> box.figure("record_datagrams") == 10);
      box.process().toHandle().destroy();
      eventually().until(() -> box.log().stream().anyMatch(line -> line.endsWith(" stopped")));
    } finally {
      // Linux keeps a process that has ended until its last thread is out of the frozen disk.
      inside(freeze + " --unfreeze disk");
    }
    assertThat(box.process().waitFor()).isZero();
  }
}
