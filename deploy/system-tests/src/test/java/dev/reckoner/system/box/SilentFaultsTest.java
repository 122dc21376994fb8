package dev.reckoner.system.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.dis.Pdu;
import dev.reckoner.input.Addresses;
import dev.reckoner.net.Transport;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.testing.Needs;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A real box says what is wrong with its hosts, in status, alarms, the log and {@code why}. */
@Timeout(120)
class SilentFaultsTest {
  private final DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());

  SilentFaultsTest() throws SocketException {}

  @AfterEach
  void closeSocket() {
    socket.close();
  }

  private void send(byte[] datagram, InetSocketAddress to) throws IOException {
    socket.send(new DatagramPacket(datagram, datagram.length, to));
  }

  private static String disHost(int port, String keys) {
    return BoxProcess.LOOPBACK
        + "[[dis_host]]\nname = 'old'\nlisten = '127.0.0.1:0'\nsend_to = '127.0.0.1:"
        + port
        + "'\n"
        + keys;
  }

  private static String ask(BoxProcess box, String command, String argument) {
    return new String(
        AdminClient.ask(box.adminSocket(), command, argument), StandardCharsets.UTF_8);
  }

  private static void awaitLog(BoxProcess box, String... words) {
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(
            () ->
                assertThat(box.log()).anyMatch(line -> Stream.of(words).allMatch(line::contains)));
  }

  @Test
  void aHostWithNothingListeningIsLostUntilItListens() throws IOException {
    Needs.that(Transport.NATIVE, "Linux");
    int port;
    try (DatagramSocket gone = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      port = gone.getLocalPort();
    }
    try (BoxProcess box = BoxProcess.start(disHost(port, "heartbeat_s = 3"))) {
      send(State.of(1).version(7).bytes(), box.address("lan"));
      awaitLog(box, "alarm lost_host raised", "127.0.0.1:" + port + ": nothing listens there");
      assertThat(box.figure("host.old.send_failures")).isPositive();
      assertThat(ask(box, "why", "1:1:1")).contains("old: unreachable").doesNotContain("delivered");
      try (DatagramSocket host = new DatagramSocket(port, InetAddress.getLoopbackAddress())) {
        host.receive(new DatagramPacket(new byte[200], 200));
        awaitLog(box, "alarm lost_host cleared");
        assertThat(ask(box, "why", "1:1:1")).contains("old: delivered");
      }
    }
  }

  @Test
  void aHostThatIsNotHeardHasNoOwnshipOrSharesAnIdRaisesAnAlarm() throws IOException {
    try (BoxProcess box =
        BoxProcess.start(
            disHost(socket.getLocalPort(), "interest = { range_m = 1000, ownship = '7:7:7' }"))) {
      AtomicInteger metres = new AtomicInteger();
      await()
          .until(
              () -> {
                send(
                    State.of(1).at(metres.incrementAndGet()).bytes(),
                    box.address(metres.get() % 2 == 0 ? "old" : "lan"));
                return box.figure("id_conflicts") > 0;
              });
      awaitLog(box, "alarm id_conflict raised", "1:1:1 from 127.0.0.1:");
      awaitLog(box, "alarm not_to_lan raised", "lan.send_to is not set");
      awaitLog(box, "alarm no_ownship raised", "host old", "7:7:7");
    }
  }

  @Test
  void anOperatorReleasesAHold() throws IOException {
    try (BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK + "world.heartbeat_s = 1")) {
      send(
          State.join(State.of(1).bytes(), State.other(Pdu.STOP_FREEZE, 40, "9:9:0", "1:1:0")),
          box.address("lan"));
      await().until(() -> box.figure("entities_held") == 1);
      assertThat(LiveBoxTest.reckoner("release", "--config=" + box.configFile()))
          .isEqualTo("0 Released 1 entity.");
      await().until(() -> box.figure("entities") == 0);
      assertThat(ask(box, "release", "1:1:1")).isEqualTo("1:1:1 is not held.\n");
    }
  }

  @Test
  void aHostOnTheBoxsMachineMaySendFromThePortThatTheyShare() throws IOException {
    Needs.that(Transport.NATIVE, "Linux");
    try (DatagramSocket host = new DatagramSocket(null)) {
      host.setReuseAddress(true);
      host.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String everybody = "127.255.255.255:" + host.getLocalPort();
      try (BoxProcess box =
          BoxProcess.start(
              BoxProcess.LOOPBACK
                  + "dis_host = [{ name = 'old', listen = 'ALL', send_to = '127.0.0.1:9' }]"
                      .replace("ALL", everybody))) {

        host.send(new DatagramPacket(State.of(2).bytes(), 144, Addresses.parse(everybody)));
        await().until(() -> box.figure("entities") == 1);
        assertThat(box.status()).containsEntry("pdus_from_hosts", 1).containsEntry("other_box", "");
      }
    }
  }
}
