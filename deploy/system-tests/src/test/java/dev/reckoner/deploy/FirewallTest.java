package dev.reckoner.deploy;

import static dev.reckoner.deploy.Running.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The example firewall, loaded by nft into a box that stands between a LAN and a host. */
final class FirewallTest {
  private static final String LAN = "198.51.100.1";
  private static final String BOX = "198.51.100.10";
  private static final String BOX_HOST_SIDE = "203.0.113.1";
  private static final int SSH = 22;

  @TempDir Path folder;

  private static final class Site implements AutoCloseable {
    final Machine lan = new Machine();
    final Machine box = new Machine();
    final Machine host = new Machine();

    Site(String lanPort, String hostPort) throws IOException {
      box.cable(lanPort, lan, "port");
      lan.ip(
          "link add switch type bridge mcast_query_interval 100 mcast_startup_query_interval 100");
      lan.ip("link set port master switch up");
      lan.bringUp("switch", LAN);
      lan.ip("route add default dev switch");
      box.bringUp(lanPort, BOX);
      box.cable(hostPort, host, "eth0");
      box.bringUp(hostPort, BOX_HOST_SIDE);
      host.bringUp("eth0", "203.0.113.2");
    }

    void closeTheBox() throws IOException {
      nft("--file", Needs.ROOT.resolve("deploy/examples/nftables.conf"));
    }

    String nft(Object... arguments) throws IOException {
      ProcessBuilder command = Shell.command(arguments);
      command.command().add(0, Needs.program("nft"));
      return Shell.run(box.inside(command));
    }

    @Override
    public void close() {
      List.of(lan, box, host).forEach(Machine::close);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "eth0,eth1,true",
    "end0,eth1,true",
    "wlan0,eth1,true",
    "eth10,eth1,true",
    "enp1s0,enx020000000001,false"
  })
  void onlyTheNamedHostPortReachesTheBoxsServices(String lanPort, String hostPort, boolean named)
      throws IOException {
    try (Site site = new Site(lanPort, hostPort)) {
      site.box
          .start(
              Shell.command(Needs.program("socat"), "-dd", "TCP4-LISTEN:" + SSH + ",fork", "PIPE"))
          .awaitLine("listening");
      assertThat(reachesSsh(site.lan, BOX)).as("before").isTrue();

      site.closeTheBox();

      assertThat(reachesSsh(site.lan, BOX)).isFalse();
      assertThat(reachesSsh(site.lan, BOX_HOST_SIDE)).isFalse();
      assertThat(reachesSsh(site.host, BOX_HOST_SIDE)).isEqualTo(named);
      assertThat(reachesSsh(site.box, "127.0.0.1")).isTrue();
    }
  }

  private static boolean reachesSsh(Machine from, String address) throws IOException {
    String target = "TCP4:" + address + ":" + SSH + ",connect-timeout=1";
    return Shell.attempt(from.inside(Shell.command("socat", "-u", "/dev/null", target))).exitCode()
        == 0;
  }

  @ParameterizedTest
  @CsvSource({
    "0.0.0.0," + BOX,
    "0.0.0.0,198.51.100.255",
    "0.0.0.0,255.255.255.255",
    Station.GROUP + "," + Station.GROUP
  })
  void disComesInAndTelemetryGoesOut(String listen, String destination) throws IOException {
    try (Site site = new Site("end0", "eth1")) {
      site.closeTheBox();
      Path brokerConfig =
          Files.writeString(
              folder.resolve("broker.conf"), "listener 1883 " + LAN + "\nallow_anonymous true\n");
      Running broker =
          site.lan.start(Shell.command(Needs.program("mosquitto"), "-v", "-c", brokerConfig));
      broker.awaitLine(" running");
      Path admin = folder.resolve("admin");
      Path config =
          Files.writeString(
              folder.resolve("box.toml"),
              """
              name = 'box'
              admin.socket = '%s'
              lan = { interface = 'end0', listen = '%s:3000' }
              mqtt.broker = 'tcp://%s:1883'
              """
                  .formatted(admin, listen, LAN));
      site.box
          .start(
              Jvm.command(
                  Jvm.boxOptions(List.of()), Reckoner.class, "run", "-c", config.toString()))
          .awaitLine(" ready: ");
      Station simulator = new Station(site.lan, "switch");

      eventually()
          .until(
              () -> {
                simulator.send(destination, EntityStatePdu.create(7, EntityKey.of(1, 1, 1, 1), 0));
                return AdminClient.status(admin).get("entities").equals(1);
              });
      broker.awaitLine("'reckoner/box/telemetry'");
    }
  }

  @Test
  void dhcpRepliesAndASwitchsIgmpQueriesComeIn() throws IOException {
    try (Site site = new Site("end0", "eth1")) {
      site.closeTheBox();
      Running client =
          site.box.start(Shell.command(Needs.program("socat"), "-u", "UDP4-RECV:68", "-"));
      String reply = "echo lease | socat -u - UDP4-SENDTO:" + BOX + ":68,sourceport=67";
      eventually()
          .until(
              () -> {
                Shell.run(site.lan.inside(Shell.command("sh", "-c", reply)));
                return client.lines().contains("lease");
              });

      // This chain comes after the firewall, and so counts only what that let through.
      site.nft(
          "add table ip after; add chain ip after input { type filter hook input priority 100; };"
              + " add rule ip after input igmp type membership-query counter");
      site.lan.ip("link set switch type bridge mcast_querier 1");
      eventually()
          .untilAsserted(
              () -> assertThat(site.nft("list table ip after")).containsPattern("packets [1-9]"));
    }
  }
}
