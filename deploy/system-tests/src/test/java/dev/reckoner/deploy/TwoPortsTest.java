package dev.reckoner.deploy;

import static dev.reckoner.deploy.Running.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An exercise LAN, boxes with two ports and their hosts, with UDP port 3000 on both sides. */
final class TwoPortsTest {
  private static final String EXERCISE = "198.51.100.1";
  private static final String LAN_BROADCAST = "198.51.100.255";
  private static final String BOX_HOST_SIDE = "203.0.113.1";
  private static final String HOST = "203.0.113.2";
  private static final String HOST_BROADCAST = "203.0.113.255";
  private static final int FRAME_PORT = 3100;

  @TempDir Path folder;
  private final List<Machine> machines = new ArrayList<>();
  private Machine lan;
  private Station exercise;
  private int serial;

  /** A box and the host behind it. */
  private final class Rig {
    final int number = machines.size();
    final String lanAddress = "198.51.100." + (10 + number);
    final String switchPort = "port" + number;
    final Path adminSocket = folder.resolve("admin" + number);
    final Machine box = machine();
    final Machine hostMachine = machine();
    Station host;

    Rig() throws IOException {
      // A new namespace starts with this machine's setting, and a box has the package's.
      Properties kernel = new Properties();
      kernel.load(
          new StringReader(
              Files.readString(Needs.ROOT.resolve("deploy/system/sysctl.d/60-reckoner.conf"))));
      Shell.run(
          box.inside(
              Shell.command(
                  "sh",
                  "-c",
                  "echo $0 >/proc/sys/net/ipv4/ip_forward",
                  kernel.get("net.ipv4.ip_forward"))));
      cableToLan();
      box.cable("host0", hostMachine, "eth0");
      hostMachine.bringUp("eth0", HOST);
    }

    void cableToLan() throws IOException {
      box.cable("lan0", lan, switchPort);
      lan.ip("link set " + switchPort + " master switch up");
    }

    Rig linksUp() throws IOException {
      box.bringUp("lan0", lanAddress);
      box.bringUp("host0", BOX_HOST_SIDE);
      host = new Station(hostMachine, "eth0");
      return this;
    }

    /** Runs a box that sends to these addresses, and listens for the same kind. */
    Rig run(String toLan, String toHost) throws IOException {
      Path config = folder.resolve("box" + number + ".toml");
      Files.writeString(
          config,
          """
          admin.socket = '%s'
          [lan]
          interface = "lan0"
          listen = "%s:3000"
          send_to = "%s:3000"
          [frames]
          interface = "host0"
          listen = "%s:%d"
          [[dis_host]]
          name = "cockpit"
          interface = "host0"
          listen = "%s:3000"
          send_to = "%s:3000"
          """
              .formatted(
                  adminSocket,
                  toLan.equals(Station.GROUP) ? toLan : "0.0.0.0",
                  toLan,
                  BOX_HOST_SIDE,
                  FRAME_PORT,
                  toHost.equals(Station.GROUP) ? toHost : BOX_HOST_SIDE,
                  toHost));
      box.start(
              Jvm.command(
                  Jvm.boxOptions(List.of()), Reckoner.class, "run", "-c", config.toString()))
          .awaitLine(" ready: ");
      return this;
    }

    long figure(String key) {
      return ((Number) AdminClient.status(adminSocket).get(key)).longValue();
    }

    void awaitFigure(String key, long value) {
      eventually().untilAsserted(() -> assertThat(figure(key)).as(key).isEqualTo(value));
    }

    /** Sends new events each way until one gets through; so all that went before has arrived. */
    void awaitTrafficBothWays(String toLan, String toHost) {
      awaitPassage(exercise, toLan, host);
      awaitPassage(host, toHost, exercise);
    }
  }

  @BeforeEach
  void buildLan() throws IOException {
    lan = machine();
    lan.ip("link add switch address 02:00:00:00:00:01 type bridge mcast_snooping 0");
    lan.bringUp("switch", EXERCISE);
    exercise = new Station(lan, "switch");
  }

  @AfterEach
  void removeMachines() {
    machines.forEach(Machine::close);
  }

  @ParameterizedTest
  @CsvSource({
    LAN_BROADCAST + "," + HOST_BROADCAST,
    "255.255.255.255," + HOST,
    Station.GROUP + "," + Station.GROUP
  })
  void twoBoxesCarryEachPduOnceAndNothingLoops(String toLan, String toHost) throws IOException {
    lan.ip("route add default dev switch");
    Rig first = new Rig().linksUp().run(toLan, toHost);
    Rig second = new Rig().linksUp().run(toLan, toHost);
    String toBox = toHost.equals(HOST) ? BOX_HOST_SIDE : toHost;
    first.awaitTrafficBothWays(toLan, toBox);
    second.awaitTrafficBothWays(toLan, toBox);
    byte[] lanState = state(1);
    byte[] lanEvent = event();
    byte[] hostState = state(2);
    byte[] hostEvent = event();

    exercise.send(toLan, lanState);
    exercise.send(toLan, lanEvent);
    first.host.send(toBox, hostState);
    first.host.send(toBox, hostEvent);
    eventually().until(() -> !first.host.sourcesOf(isStateOf(1)).isEmpty());
    eventually().until(() -> !second.host.sourcesOf(isStateOf(2)).isEmpty());
    first.awaitTrafficBothWays(toLan, toBox);
    second.awaitTrafficBothWays(toLan, toBox);

    assertThat(exercise.sourcesOf(isStateOf(2))).containsExactly(first.lanAddress);
    assertThat(exercise.sourcesOf(hostState)).containsExactly(first.lanAddress);
    assertThat(exercise.sourcesOf(hostEvent)).containsExactly(first.lanAddress);
    assertThat(exercise.sourcesOf(isStateOf(1))).isEmpty();
    assertThat(exercise.sourcesOf(lanEvent)).isEmpty();
    assertThat(first.host.sourcesOf(isStateOf(2))).isEmpty();
    assertThat(first.host.sourcesOf(hostEvent)).isEmpty();
    assertThat(second.host.sourcesOf(hostEvent)).containsExactly(BOX_HOST_SIDE);
    for (Rig rig : List.of(first, second)) {
      assertThat(rig.host.sourcesOf(lanEvent)).containsExactly(BOX_HOST_SIDE);
      assertThat(rig.host.sourcesOf(any -> true)).containsOnly(BOX_HOST_SIDE);
      assertThat(rig.figure("entities")).isEqualTo(2);
    }
  }

  @Test
  void theLanReachesNeitherTheHostNorTheHostSidePorts() throws IOException {
    Rig rig = new Rig().linksUp().run(LAN_BROADCAST, HOST);
    lan.ip("route add 203.0.113.0/24 via " + rig.lanAddress);
    rig.hostMachine.ip("route add default via " + BOX_HOST_SIDE);
    byte[] forHost = event();
    byte[] forHostPort = event();

    exercise.send(HOST, forHost);
    exercise.send(BOX_HOST_SIDE, forHostPort);
    awaitPassage(exercise, LAN_BROADCAST, rig.host);

    assertThat(rig.host.sourcesOf(forHost)).isEmpty();
    assertThat(rig.figure("pdus_from_hosts")).isZero();
    assertThat(exercise.canConnect(rig.lanAddress, FRAME_PORT)).isFalse();
    assertThat(exercise.canConnect(BOX_HOST_SIDE, FRAME_PORT)).isFalse();
    assertThat(rig.host.canConnect(BOX_HOST_SIDE, FRAME_PORT)).isTrue();
  }

  @ParameterizedTest
  @CsvSource({LAN_BROADCAST + "," + HOST_BROADCAST, Station.GROUP + "," + Station.GROUP})
  void recoversFromLinksThatComeLateGoDownOrAreReplaced(String toLan, String toHost)
      throws IOException {
    Rig rig = new Rig().run(toLan, toHost);
    rig.awaitFigure("ports_down", 3);
    rig.linksUp().awaitTrafficBothWays(toLan, toHost);

    // A pulled cable.
    lan.ip("link set " + rig.switchPort + " down");
    rig.host.send(toHost, event());
    lan.ip("link set " + rig.switchPort + " up");
    rig.awaitTrafficBothWays(toLan, toHost);

    // A network manager takes the addresses away with the link.
    for (String port : List.of("lan0", "host0")) {
      rig.box.ip("link set " + port + " down");
      rig.box.ip("address flush dev " + port);
    }
    rig.awaitFigure("ports_down", 3);
    rig.box.bringUp("lan0", rig.lanAddress);
    rig.box.bringUp("host0", BOX_HOST_SIDE);
    rig.awaitTrafficBothWays(toLan, toHost);

    // A USB adapter that is plugged in again is a new interface with the old name.
    rig.box.ip("link delete lan0");
    rig.cableToLan();
    rig.box.bringUp("lan0", rig.lanAddress);
    rig.awaitTrafficBothWays(toLan, toHost);

    rig.awaitFigure("ports_down", 0);
    assertThat(rig.host.canConnect(BOX_HOST_SIDE, FRAME_PORT)).isTrue();
  }

  private void awaitPassage(Station from, String address, Station to) {
    int firstSerial = serial + 1;
    eventually()
        .until(
            () -> {
              if (!to.sourcesOf(
                      heard ->
                          Pdu.type(heard, 0) == Pdu.FIRE && Pdu.timestamp(heard, 0) >= firstSerial)
                  .isEmpty()) {
                return true;
              }
              from.send(address, event());
              return false;
            });
  }

  private Machine machine() throws IOException {
    Machine machine = new Machine();
    machines.add(machine);
    return machine;
  }

  private static byte[] state(int number) {
    byte[] pdu = EntityStatePdu.create(7, EntityKey.of(1, 1, number, number), 0);
    EntityStatePdu.putLocation(pdu, EntityStatePdu.LOCATION, 6_378_137, 0, 0);
    return pdu;
  }

  private static Predicate<byte[]> isStateOf(int number) {
    return heard ->
        Pdu.type(heard, 0) == Pdu.ENTITY_STATE
            && EntityKey.number(EntityStatePdu.key(heard, 0)) == number;
  }

  /** A Fire PDU unlike any before it. */
  private byte[] event() {
    return ByteBuffer.allocate(96)
        .put(new byte[] {7, 1, Pdu.FIRE, 2})
        .putInt(++serial)
        .putShort((short) 96)
        .array();
  }
}
