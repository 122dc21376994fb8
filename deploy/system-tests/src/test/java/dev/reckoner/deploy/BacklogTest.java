package dev.reckoner.deploy;

import static dev.reckoner.deploy.Running.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real overflow of the kernel's backlog, on a LAN that also carries a switch's own frames. */
final class BacklogTest {
  private static final String BOX = "198.51.100.10";
  private static final int LLDP_FRAMES = 50;

  private static final String SEND_LLDP =
      """
      import socket
      port = socket.socket(socket.AF_PACKET, socket.SOCK_RAW)
      port.bind(("eth0", 0))
      for _ in range(%d):
          port.send(bytes.fromhex("0180c200000e 020000000001 88cc") + bytes(46))
      """
          .formatted(LLDP_FRAMES);

  /** Datagrams wait for the box to answer ARP, and then the kernel sends them all in one go. */
  private static final String QUEUE_BURST =
      """
      import pathlib, socket, sys
      ROOM, SO_SNDBUFFORCE = 1 << 28, 32
      arp = pathlib.Path("/proc/sys/net/ipv4/neigh/eth0")
      (arp / "unres_qlen_bytes").write_text(str(ROOM))
      (arp / "mcast_solicit").write_text("60")
      port = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
      port.setsockopt(socket.SOL_SOCKET, SO_SNDBUFFORCE, ROOM)
      for _ in range(int(sys.argv[2])):
          port.sendto(b"x", (sys.argv[1], 3000))
      """;

  @TempDir Path folder;

  @Test
  void everyDatagramIsReceivedOrCountedAndUnknownFramesAreNeither() throws IOException {
    String python = Needs.program("python3");
    try (Machine box = new Machine();
        Machine lan = new Machine()) {
      box.cable("lan0", lan, "eth0");
      // With no IPv6 address, neither end sends anything of its own.
      box.ip("link set lan0 arp off addrgenmode none");
      lan.ip("link set eth0 addrgenmode none");
      box.bringUp("lan0", BOX);
      lan.bringUp("eth0", "198.51.100.1");
      Running program = run(box);

      Shell.run(lan.inside(Shell.command(python, "-c", SEND_LLDP)));
      assertThat(
              Shell.run(
                  box.inside(
                      Shell.command(Needs.program("ip"), "-json", "-s", "link", "show", "lan0"))))
          .contains("\"dropped\":" + LLDP_FRAMES);
      long sentAtS = figure("uptime_s");
      eventually().until(() -> figure("uptime_s") > sentAtS + 2);
      assertThat(figure("kernel_drops")).isZero();

      long backlog =
          Long.parseLong(Shell.run("cat", "/proc/sys/net/core/netdev_max_backlog").strip());
      long sent = backlog + 2000;
      Shell.run(lan.inside(Shell.command(python, "-c", QUEUE_BURST, BOX, sent)));
      box.ip("link set lan0 arp on");
      eventually()
          .untilAsserted(
              () ->
                  assertThat(figure("datagrams_received") + figure("kernel_drops"))
                      .isEqualTo(sent));
      assertThat(figure("interface_drops")).isPositive();
      program.awaitLine("alarm kernel_drops raised");
    }
  }

  /** The box gets its own machine's /sys, read-only as in the service's sandbox. */
  private Running run(Machine box) throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("box.toml"),
            "admin.socket = '%s'\nlan.listen = '%s:3000'".formatted(folder.resolve("admin"), BOX));
    ProcessBuilder command =
        Jvm.command(Jvm.boxOptions(List.of()), Reckoner.class, "run", "-c", config.toString());
    command
        .command()
        .addAll(
            0,
            List.of(
                "unshare",
                "--mount",
                "sh",
                "-ec",
                "mount -rt sysfs sysfs /sys; exec \"$@\"",
                "sh"));
    Running program = box.start(command);
    program.awaitLine(" ready: ");
    return program;
  }

  private long figure(String key) {
    return ((Number) AdminClient.status(folder.resolve("admin")).get(key)).longValue();
  }
}
