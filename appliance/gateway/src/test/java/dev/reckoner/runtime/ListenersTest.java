package dev.reckoner.runtime;

import static dev.reckoner.runtime.LiveNetwork.addressOf;
import static dev.reckoner.runtime.LiveNetwork.fire;
import static dev.reckoner.runtime.LiveNetwork.freePort;
import static dev.reckoner.runtime.LiveNetwork.receive;
import static dev.reckoner.runtime.LiveNetwork.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.box.Box;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.input.Addresses;
import dev.reckoner.net.Transport;
import dev.reckoner.testing.Needs;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.net.DatagramSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several ports, shared ports and loopback, through real sockets. */
@Timeout(90)
class ListenersTest {
  private final LiveNetwork network = new LiveNetwork();

  @AfterEach
  void stop() {
    network.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'127.0.0.1:%1$d'",
        "['127.0.0.1:%1$d', '127.255.255.255:%1$d']",
        "['127.0.0.1:%1$d', '127.0.0.2:%1$d']",
        "['127.255.255.255:%1$d', '0.0.0.0:%1$d', '127.0.0.1:%1$d']"
      })
  void repeatsCountEachTimeAndCopiesOnceAndEachKeepsItsDestination(String listen)
      throws IOException {
    Needs.that(Transport.NATIVE, "Linux");
    int port = freePort();
    Gateway gateway = network.start("lan.interface = 'lo'\nlan.listen = " + listen, port);
    List<String> destinations = new CopyOnWriteArrayList<>();
    gateway
        .call(
            box -> {
              box.setTap(
                  (batch, origin, nowNanos) ->
                      IntStream.range(0, batch.size())
                          .forEach(
                              i ->
                                  destinations.add(
                                      batch.data()[batch.offset(i) + 7]
                                          + " "
                                          + Endpoint.format(batch.destination(i)))));
              return box;
            })
        .join();
    DatagramSocket sender = network.socket("127.0.0.1:0");
    List<String> sent = new ArrayList<>();
    for (int i = 0; i < 150; i++) {
      String to = List.of("127.0.0.1:", "127.255.255.255:", "255.255.255.255:").get(i % 3) + port;
      send(sender, to, fire(i % 3));
      sent.add(i % 3 + " " + to);
    }
    network.awaitFigure("pdus_received", sent.size());
    assertThat(destinations).containsExactlyInAnyOrderElementsOf(sent);
  }

  @Test
  void aBurstThatOutgrowsTheSocketWhileTheBoxIsBusyArrivesWholeAndInOrder() throws Exception {
    Needs.that(Transport.NATIVE, "Linux");
    Gateway gateway =
        network.start("lan = { listen = '127.0.0.1:0', receive_buffer_bytes = 1048576 }");
    Needs.that(gateway.grantedBufferBytes() == 1 << 20, "a net.core.rmem_max of 1 MiB");
    String lan = Addresses.format(gateway.lanAddress());
    DatagramSocket sender = network.socket("127.0.0.1:0");
    List<Integer> heard = new ArrayList<>();
    CompletableFuture<Void> held = new CompletableFuture<>();
    CompletableFuture<Void> released = new CompletableFuture<>();
    int burst = 500;
    CompletableFuture<Box> tapped =
        gateway.call(
            box -> {
              box.setTap(
                  (batch, origin, nowNanos) -> {
                    IntStream.range(0, batch.size())
                        .forEach(i -> heard.add(Pdu.timestamp(batch.data(), batch.offset(i))));
                    if (heard.size() >= burst) {
                      held.complete(null);
                      released.join();
                    }
                  });
              // The first burst is all there before the box reads, and so finds the socket busy.
              IntStream.range(0, burst).forEach(i -> Uncheck.run(() -> send(sender, lan, fire(i))));
              return box;
            });
    tapped.join();
    held.join();
    int sent = burst;
    try {
      // The socket holds about 2,500.
      for (int round = 0; round < 10; round++) {
        for (int i = 0; i < burst; i++) {
          send(sender, lan, fire(sent++));
        }
        Thread.sleep(50);
      }
    } finally {
      released.complete(null);
    }
    network.awaitFigure("pdus_received", sent);
    assertThat(heard).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void hostsAtOneAddressAreToldApartByPort() throws IOException {
    DatagramSocket first = network.socket("127.0.0.1:0");
    DatagramSocket second = network.socket("127.0.0.1:0");
    DatagramSocket secondsSender = network.socket("127.0.0.1:0");
    String shared = "127.0.0.1:" + freePort();
    network.start(
        """
        lan.listen = '127.0.0.1:0'
        dis_host = [
          { name = 'a', listen = '%1$s', send_to = '%2$s' },
          { name = 'b', listen = '%1$s', send_to = '%3$s', from = '%4$s' },
        ]
        """,
        shared, addressOf(first), addressOf(second), addressOf(secondsSender));
    send(second, shared, fire(0));
    send(first, shared, fire(1));
    send(secondsSender, shared, fire(2));
    assertThat(receive(second)).isEqualTo(fire(1));
    assertThat(receive(first)).isEqualTo(fire(2));
    assertThat(network.figure("datagrams_from_no_host")).isOne();
  }

  @Test
  void ofHostsOnOnePortOnlyTheOneThatIsGoneHasFailures() throws IOException {
    Needs.that(Transport.NATIVE, "Linux");
    DatagramSocket alive = network.socket("127.0.0.2:0");
    Gateway gateway =
        network.start(
            """
            lan.listen = '127.0.0.1:0'
            dis_host = [
              { name = 'alive', listen = '127.0.0.1:%1$d', send_to = '%2$s' },
              { name = 'gone', listen = '127.0.0.1:%1$d', send_to = '127.0.0.3:%3$d' },
            ]
            """,
            freePort(), addressOf(alive), freePort());
    send(alive, Addresses.format(gateway.lanAddress()), fire(1));
    network.awaitFigure("host.gone.send_failures", 1);
    assertThat(receive(alive)).isEqualTo(fire(1));
    assertThat(network.figure("host.alive.send_failures")).isZero();
  }

  @Test
  void bundlesKeepRadioApartAndEveryPacketCountsTowardTheCap() throws IOException {
    DatagramSocket host = network.socket("127.0.0.1:0");
    DatagramSocket headset = network.socket("127.0.0.1:0");
    Gateway gateway =
        network.start(
            """
            lan.listen = '127.0.0.1:0'
            dis_host = [{ name = 'a', listen = '127.0.0.1:0', send_to = '%s', radio_send_to = '%s', bundle = true, max_packets_per_second = 100 }]
            """,
            addressOf(host), addressOf(headset));
    byte[] signal = State.other(Pdu.SIGNAL, 48, "5:5:5");
    send(
        host, Addresses.format(gateway.lanAddress()), State.join(fire(1), signal, fire(2), signal));
    int packets = 0;
    for (DatagramSocket socket : List.of(host, headset)) {
      byte[] got = new byte[0];
      byte[] wanted =
          socket.equals(host) ? State.join(fire(1), fire(2)) : State.join(signal, signal);
      for (; got.length < wanted.length; packets++) {
        got = State.join(got, receive(socket));
      }
      assertThat(got).isEqualTo(wanted);
    }
    assertThat(network.figure("host.a.packets")).isEqualTo(packets);
  }

  @Test
  void aSecondBoxCannotTakeTheUnicastOfTheFirst() throws IOException {
    int port = freePort();
    network.start("lan.listen = '127.0.0.1:%d'", port);
    try (LiveNetwork other = new LiveNetwork()) {
      assertThatThrownBy(() -> other.start("lan.listen = '127.0.0.1:%d'", port))
          .hasMessageContaining("the port is in use at this very address");
    }
  }

  @Test
  void aProgramThatDoesNotShareItsPortIsNamedAsTheCause() throws IOException {
    int port = network.socket("0.0.0.0:0").getLocalPort();
    for (String address : List.of("0.0.0.0", "127.0.0.1")) {
      assertThatThrownBy(() -> network.start("lan.listen = '%s:%d'", address, port))
          .hasMessageContainingAll(
              "configuration:2: lan.listen:", "does not share it", "SO_REUSEADDR");
    }
  }

  @Test
  void aHostCannotHaveWhatTheLanHears() {
    assertThatThrownBy(
            () ->
                network.start(
                    """
                    lan.listen = '0.0.0.0:%1$d'
                    dis_host = [{ name = 'a', listen = '127.0.0.1:%1$d', send_to = '127.0.0.1:9' }]
                    """,
                    freePort()))
        .hasMessageContainingAll(
            ":3: dis_host.listen:",
            "the same datagrams as 0.0.0.0:",
            "its own `interface` or port");
  }
}
