package dev.reckoner.runtime;

import static org.awaitility.Awaitility.await;

import dev.reckoner.config.Config;
import dev.reckoner.dis.Pdu;
import dev.reckoner.input.Addresses;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A live box on loopback, and plain sockets around it. */
final class LiveNetwork implements AutoCloseable {
  private final List<DatagramSocket> sockets = new ArrayList<>();
  private Gateway gateway;

  private static Config config(String toml, Object... values) {
    return Config.parse(("frames.listen = '127.0.0.1:0'\n" + toml).formatted(values));
  }

  Gateway start(String toml, Object... values) {
    gateway = Gateway.start(config(toml, values));
    return gateway;
  }

  void reload(String toml, Object... values) {
    gateway.reconfigure(config(toml, values));
  }

  long figure(String key) {
    return ((Number) gateway.figures().join().get(key)).longValue();
  }

  void awaitFigure(String key, long value) {
    await().atMost(Duration.ofSeconds(30)).until(() -> figure(key), found -> found == value);
  }

  /** A socket that keeps its port to itself. */
  DatagramSocket socket(String address) throws IOException {
    DatagramSocket socket = new DatagramSocket(Addresses.parse(address));
    socket.setSoTimeout(30_000);
    sockets.add(socket);
    return socket;
  }

  static int freePort() throws IOException {
    try (DatagramSocket socket = new DatagramSocket(0)) {
      return socket.getLocalPort();
    }
  }

  static String addressOf(DatagramSocket socket) {
    return Addresses.format((InetSocketAddress) socket.getLocalSocketAddress());
  }

  static void send(DatagramSocket from, String to, byte[] datagram) throws IOException {
    from.send(new DatagramPacket(datagram, datagram.length, Addresses.parse(to)));
  }

  static byte[] receive(DatagramSocket socket) throws IOException {
    DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
    socket.receive(packet);
    return Arrays.copyOf(packet.getData(), packet.getLength());
  }

  static byte[] fire(int number) {
    return State.numbered(State.other(Pdu.FIRE, 96, "5:5:5"), number);
  }

  @Override
  public void close() {
    sockets.forEach(DatagramSocket::close);
    if (gateway != null) {
      gateway.close();
    }
  }
}
