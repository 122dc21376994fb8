package dev.reckoner.deploy;

import static dev.reckoner.deploy.Running.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.deploy.Site.Box;
import dev.reckoner.dis.Pdu;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Boxes that are set up as in two-ports.toml, with one switch for the LAN and one for the hosts.
 */
final class HostNetworkTest {
  private static final String LAN = "198.51.100.";
  private static final String HOSTS = "203.0.113.";
  private static final String EVERYBODY = "255";

  @TempDir Path folder;
  private Site site;
  private Machine lan;
  private Machine hosts;
  private Station exercise;
  private Station host;
  private int serial;

  @BeforeEach
  void buildNetworks() throws IOException {
    site = new Site(folder);
    lan = site.withSwitch(LAN + 1);
    hosts = site.withSwitch(HOSTS + 2);
    exercise = new Station(lan, "switch");
    host = new Station(hosts, "switch");
  }

  @AfterEach
  void removeMachines() {
    site.close();
  }

  private Box box(int number, String listen, String toHost) throws IOException {
    Machine box = site.machine();
    site.plug(box, "eth0", LAN + (10 + number), lan);
    site.plug(box, "eth1", HOSTS + number, hosts);
    return site.box(
        box,
        """
        lan = { interface = "eth0", send_to = "%s:3000" }
        dis_host = [{ name = "cockpit", listen = "%s", send_to = "%s:3000" }]
        """
            .formatted(LAN + EVERYBODY, listen, toHost));
  }

  private byte[] fire() {
    return State.numbered(State.other(Pdu.FIRE, 96, "5:5:5"), ++serial);
  }

  @ParameterizedTest
  @CsvSource({"255, 255", "2, 2", "2, 9"})
  void twoBoxesPutNothingBackOnTheLanAndAHostsFireOnce(String firstFeeds, String secondFeeds)
      throws IOException {
    Box first = box(1, HOSTS + "1:3000", HOSTS + firstFeeds);
    Box second = box(7, HOSTS + "7:3000", HOSTS + secondFeeds);
    eventually()
        .until(
            () -> {
              for (int i = 0; i < 20; i++) {
                exercise.send(LAN + EVERYBODY, State.of(i).speed(300).bytes());
                exercise.send(LAN + EVERYBODY, fire());
              }
              return first.figure("entities") == 20 && second.figure("entities") == 20;
            });
    List<byte[]> fires = List.of(fire(), fire(), fire());
    for (byte[] fire : fires) {
      host.send(HOSTS + EVERYBODY, fire);
      eventually().until(() -> !exercise.sourcesOf(fire).isEmpty());
    }

    assertThat(second.program().awaitLine("alarm other_box raised"))
        .containsAnyOf(LAN + "11:", HOSTS + "1:");
    // Each heartbeat that the boxes send is another chance for a loop.
    eventually().until(() -> first.figure("host.cockpit.pdus_generated") >= 20);
    assertThat(exercise.sourcesOf(any -> true)).hasSameSizeAs(fires).containsOnly(LAN + 11);
    assertThat(second.figure("datagrams_to_lan")).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "0.0.0.0:3001, 192.0.2.9, Network is unreachable",
    HOSTS + "1:3000, 192.0.2.9, it does not answer",
    HOSTS + "1:3000, " + HOSTS + "9, it does not answer"
  })
  void aHostWithNoRouteOrThatIsSwitchedOffIsLost(String listen, String address, String cause)
      throws IOException {
    Box box = box(1, listen, address);
    eventually()
        .until(
            () -> {
              exercise.send(LAN + EVERYBODY, State.of(1).version(7).bytes());
              return box.figure("entities") == 1;
            });
    assertThat(box.program().awaitLine("alarm lost_host raised"))
        .contains(address + ":3000: " + cause);
    assertThat(box.figure("host.cockpit.send_failures")).isPositive();
  }
}
