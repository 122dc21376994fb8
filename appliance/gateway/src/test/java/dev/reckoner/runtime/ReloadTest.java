package dev.reckoner.runtime;

import static dev.reckoner.runtime.LiveNetwork.addressOf;
import static dev.reckoner.runtime.LiveNetwork.fire;
import static dev.reckoner.runtime.LiveNetwork.freePort;
import static dev.reckoner.runtime.LiveNetwork.receive;
import static dev.reckoner.runtime.LiveNetwork.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.client.FrameClient;
import dev.reckoner.config.Config;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.input.Addresses;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.net.DatagramSocket;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Hosts and listeners come and go in a running box, which keeps its world. */
@Timeout(90)
class ReloadTest {
  private static final String LAN = "lan.listen = '127.0.0.1:0'\n";
  private static final String HOST = "dis_host = [{ name = 'a', listen = '%s', send_to = '%s' }]\n";
  private static final byte[] PARKED = State.of(1).version(7).marking("PARKED").bytes();

  private final LiveNetwork network = new LiveNetwork();

  @AfterEach
  void stop() {
    network.close();
  }

  private static String markingOf(byte[] state) {
    return new String(state, EntityStatePdu.MARKING + 1, 6, StandardCharsets.US_ASCII);
  }

  @Test
  void aDisHostThatIsAddedOrMovedGetsWhatIsParked() throws IOException {
    DatagramSocket first = network.socket("127.0.0.1:0");
    DatagramSocket second = network.socket("127.0.0.1:0");
    Gateway gateway = network.start(LAN);
    send(first, Addresses.format(gateway.lanAddress()), PARKED);
    network.awaitFigure("entities", 1);

    String listen = "127.0.0.1:" + freePort();
    network.reload(LAN + HOST, listen, addressOf(first));
    assertThat(markingOf(receive(first))).isEqualTo("PARKED");
    send(first, listen, State.of(2).version(7).marking("OWNSHIP").bytes());
    network.awaitFigure("entities", 2);

    network.reload(LAN + HOST, listen, addressOf(second));
    assertThat(markingOf(receive(second))).isEqualTo("PARKED");
    assertThat(network.figure("host.a.entities")).as("less the host's own").isOne();

    network.reload(LAN);
    assertThat(network.figure("dis_hosts")).isZero();
    assertThat(gateway.figures().join()).containsEntry("hosts_departed", "a");
    assertThat(network.figure("entities")).isEqualTo(2);
    assertThat(addressOf(network.socket(listen))).as("the port, free again").isEqualTo(listen);
  }

  @Test
  void framePortsComeMoveAndGo() throws IOException {
    Gateway gateway = network.start(LAN);
    send(network.socket("127.0.0.1:0"), Addresses.format(gateway.lanAddress()), PARKED);
    network.awaitFigure("entities", 1);
    String map = "frame_host = [{ name = 'map', listen = '%s:0' }]";
    network.reload(LAN + map, "127.0.0.1");
    try (FrameClient stays = FrameClient.connect(gateway.address("frames"));
        FrameClient host = FrameClient.connect(gateway.address("map"))) {
      assertThat(host.next().size()).isOne();
      network.reload(LAN + map, "127.0.0.2");
      try (FrameClient later = FrameClient.connect(gateway.address("map"))) {
        assertThat(later.next().size()).isOne();
        assertThat(network.figure("frame_hosts")).isEqualTo(3);
        network.reload(LAN);
        assertThat(network.figure("frame_hosts")).isOne();
        assertThat(gateway.figures().join()).containsEntry("hosts_departed", "map,map-2");
      }
      assertThatThrownBy(
              () -> {
                while (true) {
                  host.next();
                }
              })
          .isInstanceOf(IOException.class);
      assertThat(stays.next().size()).isOne();
      assertThat(network.figure("frame_hosts_dropped")).isZero();
    }
  }

  @Test
  void aListenerThatStaysLosesNothingWhileOthersComeAndGo() throws IOException {
    DatagramSocket sender = network.socket("127.0.0.1:0");
    DatagramSocket exercise = network.socket("127.0.0.1:0");
    String stays = "127.0.0.1:" + freePort();
    network.start("lan.listen = '%s'", stays);
    int sent = 0;
    for (int round = 1; round <= 20; round++) {
      String comes = "127.0.0.1:" + freePort();
      for (int i = 0; i < 50; i++) {
        send(sender, stays, fire(++sent));
      }
      network.reload(
          "lan.listen = ['%s', '%s']\nlan.send_to = '%s'\n" + HOST,
          comes,
          stays,
          addressOf(exercise),
          "127.0.0.1:0",
          addressOf(sender));
      send(sender, comes, fire(++sent));
      network.awaitFigure("pdus_received", sent);
    }
  }

  @Test
  void aReloadThatCannotOpenAPortChangesNothing() throws IOException {
    DatagramSocket host = network.socket("127.0.0.1:0");
    DatagramSocket exercise = network.socket("127.0.0.1:0");
    String lan = "127.0.0.1:" + freePort();
    String listen = "127.0.0.1:" + freePort();
    String unused = "127.0.0.1:" + freePort();
    Gateway gateway =
        network.start(
            "lan = { listen = '%s', send_to = '%s' }\n" + HOST,
            lan,
            addressOf(exercise),
            listen,
            addressOf(host));
    Config before = gateway.config();
    assertThatThrownBy(() -> network.reload("lan.listen = ['%s', '%s']", unused, addressOf(host)))
        .hasMessageContainingAll("configuration:2: lan.listen:", "in use");
    assertThat(gateway.config()).isSameAs(before);
    send(exercise, lan, fire(1));
    assertThat(receive(host)).isEqualTo(fire(1));
    send(host, listen, fire(2));
    assertThat(receive(exercise)).isEqualTo(fire(2));
    assertThat(addressOf(network.socket(unused))).isEqualTo(unused);
  }
}
