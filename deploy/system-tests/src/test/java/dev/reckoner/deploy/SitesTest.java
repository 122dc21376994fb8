package dev.reckoner.deploy;

import static dev.reckoner.deploy.Running.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.deploy.Site.Box;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.testing.Needs;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The usual sites of docs/configuration.md, as they stand there. */
final class SitesTest {
  private static final String LAN = "198.51.100.";
  private static final String HOSTS = "192.168.77.";
  private static final String LOOPBACK_BROADCAST = "127.255.255.255";
  private static final int COMMENT = 22;

  @TempDir Path folder;
  private Site site;
  private int serial;

  @BeforeEach
  void makeSite() {
    site = new Site(folder);
  }

  @AfterEach
  void removeSite() {
    site.close();
  }

  private static List<String> recipes(String heading) throws IOException {
    String page = Files.readString(Needs.ROOT.resolve("docs/configuration.md"));
    String section = page.split("\n### " + heading + "\n", -1)[1].split("\n##", -1)[0];
    return Pattern.compile("```toml\n(.*?)```", Pattern.DOTALL)
        .matcher(section)
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  private byte[] fire() {
    return State.numbered(State.other(Pdu.FIRE, 96, "5:5:5"), ++serial);
  }

  private byte[] signal() {
    return State.numbered(State.other(Pdu.SIGNAL, 48, "5:5:5"), ++serial);
  }

  private static void awaitHeard(Station station, byte[] datagram) {
    eventually().until(() -> !station.sourcesOf(datagram).isEmpty());
  }

  /** Returns once the path has carried a PDU of this type, and so all that was sent before it. */
  private void awaitPath(Station from, String address, Station to, int type) {
    byte[] sign = State.numbered(State.other(type, 96, "6:6:6"), ++serial);
    eventually()
        .pollInterval(Duration.ofMillis(300))
        .until(
            () -> {
              from.send(address, sign);
              return !to.sourcesOf(sign).isEmpty();
            });
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void onePc(boolean boxStartsFirst) throws IOException {
    Machine pc = site.machine();
    Box early = boxStartsFirst ? site.box(pc, recipes("One PC").get(0)) : null;
    Station exercise = new Station(pc, "lo", "0.0.0.0:3000", Station.GROUP);
    Station cockpit = new Station(pc, "lo", "0.0.0.0:3001", Station.GROUP);
    Box box = early == null ? site.box(pc, recipes("One PC").get(0)) : early;
    box.program().awaitLine("hears broadcasts but not unicast");

    byte[] theirs = fire();
    byte[] ours = fire();
    byte[] unicast = fire();
    exercise.send(LOOPBACK_BROADCAST, theirs);
    exercise.send("127.0.0.1", unicast);
    cockpit.send(LOOPBACK_BROADCAST, ours);
    awaitHeard(cockpit, theirs);
    awaitHeard(exercise, ours);
    awaitPath(exercise, LOOPBACK_BROADCAST, cockpit, COMMENT);
    awaitPath(cockpit, LOOPBACK_BROADCAST, exercise, COMMENT);
    // Each hears its own broadcast, and nothing comes round again.
    for (Station station : List.of(exercise, cockpit)) {
      assertThat(station.sourcesOf(theirs)).hasSize(1);
      assertThat(station.sourcesOf(ours)).hasSize(1);
    }
    assertThat(exercise.sourcesOf(unicast)).hasSize(1);
    assertThat(cockpit.sourcesOf(unicast)).isEmpty();
    assertThat(box.figure("pdus_echoed")).isZero();

    exercise.stop();
    // A station at another address of the port is in nobody's way.
    Station other = new Station(pc, "lo", "127.0.0.9:3000", Station.GROUP);
    awaitPath(other, "127.0.0.1", cockpit, COMMENT);
  }

  @Test
  void onePcWithAHostThatSendsUnicast() throws IOException {
    Machine pc = site.machine();
    Station exercise = new Station(pc, "lo", "0.0.0.0:3000", Station.GROUP);
    Station cockpit = new Station(pc, "lo", "127.0.0.1:3001", Station.GROUP);
    site.box(
        pc,
        recipes("One PC")
            .get(0)
            .replace("127.0.0.1:3001", "127.0.0.2:3001")
            .replace("127.255.255.255:3001", "127.0.0.1:3001"));
    awaitPath(exercise, LOOPBACK_BROADCAST, cockpit, Pdu.FIRE);
    awaitPath(cockpit, "127.0.0.2", exercise, Pdu.FIRE);
  }

  private Box boxBetween(Machine lan, Machine hosts, String recipe) throws IOException {
    Machine box = site.machine();
    site.plug(box, "eth0", LAN + 11, lan);
    site.plug(box, "eth1", HOSTS + 1, hosts);
    return site.box(box, recipes(recipe).get(0));
  }

  @Test
  void twoPorts() throws IOException {
    Machine lan = site.withSwitch(LAN + 1);
    Machine hosts = site.withSwitch(HOSTS + 2);
    Machine second = site.machine();
    site.plug(second, "eth0", HOSTS + 3, hosts);
    Station exercise = new Station(lan, "switch");
    Station radios = new Station(lan, "switch", "0.0.0.0:3002", Station.GROUP);
    Station cockpit = new Station(hosts, "switch");
    Station headset = new Station(hosts, "switch", "0.0.0.0:3002", Station.GROUP);
    Station tower = new Station(second, "eth0");
    Box box = boxBetween(lan, hosts, "Two ports");
    awaitPath(exercise, LAN + 255, tower, COMMENT);

    // From now on the box knows that the tower broadcasts, and so hears broadcasts.
    awaitPath(tower, HOSTS + 255, exercise, COMMENT);

    byte[] heardOnAir = signal();
    byte[] spoken = signal();
    byte[] bundledFire = fire();
    byte[] bundledSignal = signal();
    byte[] cockpits = fire();
    byte[] broadcast = fire();
    radios.send(LAN + 255, heardOnAir);
    headset.send(HOSTS + 1, spoken);
    cockpit.send(HOSTS + 1, cockpits);
    cockpit.send(HOSTS + 255, broadcast);
    awaitHeard(exercise, broadcast);
    tower.send(HOSTS + 1, State.join(bundledFire, bundledSignal));
    awaitHeard(radios, spoken);
    awaitHeard(radios, bundledSignal);
    awaitHeard(headset, heardOnAir);
    awaitHeard(headset, bundledSignal);
    awaitPath(exercise, LAN + 255, tower, COMMENT);
    awaitPath(exercise, LAN + 255, cockpit, COMMENT);
    assertThat(withoutComments(exercise))
        .containsExactlyInAnyOrder(bundledFire, cockpits, broadcast);
    assertThat(radios.heard()).containsExactlyInAnyOrder(spoken, bundledSignal);
    assertThat(withoutComments(cockpit)).containsExactly(bundledFire);
    assertThat(headset.heard()).containsExactlyInAnyOrder(heardOnAir, bundledSignal);
    // The tower hears the cockpit's broadcast through the switch, and must not get it again.
    assertThat(withoutComments(tower))
        .containsExactlyInAnyOrder(heardOnAir, spoken, cockpits, broadcast);

    // An entity follows the way that its last state took, and is never deactivated for changing it.
    awaitPath(tower, HOSTS + 255, exercise, COMMENT);
    for (String to : List.of("255", "1", "255", "1")) {
      byte[] state = State.of(1).version(7).marking("N" + ++serial).bytes();
      cockpit.send(HOSTS + to, state);
      awaitHeard(exercise, state);
      eventually().until(() -> statesHeardBy(tower).contains("N" + serial));
    }
    assertThat(statesHeardBy(tower)).hasSize(4);

    byte[] strangers = fire();
    Machine third = site.machine();
    site.plug(third, "eth0", HOSTS + 4, hosts);
    new Station(third, "eth0").send(HOSTS + 1, strangers);
    box.program().awaitLine(HOSTS + "4:3000 sends to " + HOSTS + "1:3000 on eth1, but is none of");
    assertThat(box.figure("datagrams_from_no_host")).isOne();
  }

  private static List<String> statesHeardBy(Station station) {
    return station.heard().stream()
        .filter(pdu -> pdu[2] == Pdu.ENTITY_STATE)
        .map(
            pdu ->
                new String(pdu, EntityStatePdu.MARKING + 1, 11, StandardCharsets.US_ASCII).trim())
        .toList();
  }

  private static List<byte[]> withoutComments(Station station) {
    return station.heard().stream().filter(pdu -> pdu[2] != COMMENT).toList();
  }

  @Test
  void multicast() throws IOException {
    Machine lan = site.withSwitch(LAN + 1);
    Machine hosts = site.withSwitch(HOSTS + 2);
    Shell.run(
        lan.inside(
            Shell.command(
                Needs.program("nft"),
                "add table ip t; add chain ip t c { type filter hook input priority 0; }; add rule ip t c udp dport 3000 ip ttl != 32 drop")));
    Station exercise = new Station(lan, "switch", "0.0.0.0:3000", "239.1.2.3");
    Station radios = new Station(lan, "switch", "0.0.0.0:3000", "239.1.2.4");
    Station cockpit = new Station(hosts, "switch");
    Box box = boxBetween(lan, hosts, "Multicast");
    awaitPath(exercise, "239.1.2.3", cockpit, COMMENT);
    awaitPath(radios, "239.1.2.4", cockpit, COMMENT);

    byte[] toBoth = fire();
    byte[] shot = fire();
    byte[] spoken = signal();
    exercise.send("239.1.2.3", toBoth);
    exercise.send("239.1.2.4", toBoth);
    cockpit.send(HOSTS + 255, shot);
    cockpit.send(HOSTS + 255, spoken);
    awaitHeard(exercise, shot);
    awaitHeard(radios, spoken);
    awaitPath(exercise, "239.1.2.4", cockpit, COMMENT);
    assertThat(exercise.heard()).containsExactly(shot);
    assertThat(radios.heard()).containsExactly(spoken);
    assertThat(withoutComments(cockpit)).containsExactly(toBoth);
    assertThat(box.figure("datagrams_heard_twice")).isOne();
  }

  @Test
  void twoSites() throws IOException {
    Machine northLan = site.withSwitch(LAN + 1);
    Machine southLan = site.withSwitch("192.0.2.1");
    Machine link = site.withSwitch("203.0.113.9");
    Station north = new Station(northLan, "switch");
    Station south = new Station(southLan, "switch");
    Machine northBox = site.machine();
    Machine southBox = site.machine();
    site.plug(northBox, "eth0", LAN + 11, northLan);
    site.plug(northBox, "eth1", "203.0.113.1", link);
    site.plug(southBox, "eth0", "192.0.2.11", southLan);
    site.plug(southBox, "eth1", "203.0.113.2", link);
    Box near = site.box(northBox, recipes("Two sites").get(0));
    Box far = site.box(southBox, recipes("Two sites").get(1));
    awaitPath(south, "192.0.2.255", north, COMMENT);
    awaitPath(north, LAN + 255, south, COMMENT);

    int entities = 300;
    for (int first = 0; first < entities; first += 10) {
      north.send(
          LAN + 255,
          State.join(
              IntStream.range(first, first + 10)
                  .mapToObj(i -> State.of(i + 1).version(7).bytes())
                  .toArray(byte[][]::new)));
    }
    byte[] reply = fire();
    south.send("192.0.2.255", reply);
    new Station(link, "switch", "0.0.0.0:3001", Station.GROUP).send("203.0.113.1", fire());
    eventually()
        .until(
            () ->
                withoutComments(south).stream().map(pdu -> Bytes.u16(pdu, 16)).distinct().count()
                    == entities);
    eventually().until(() -> near.figure("datagrams_from_no_host") == 1);
    awaitPath(south, "192.0.2.255", north, COMMENT);
    assertThat(withoutComments(south)).allMatch(pdu -> pdu.length == EntityStatePdu.BYTES);
    assertThat(withoutComments(north)).containsExactly(reply);
    assertThat(far.figure("entities")).isEqualTo(entities);
    assertThat(near.figure("host.south.packets") * 4).isLessThan(far.figure("pdus_from_hosts"));
  }
}
