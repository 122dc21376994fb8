package dev.reckoner.sim.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class UdpPlayerTest {
  private static final long HOUR = 3600 * Nanos.SECOND;

  /** One datagram at each time, holding its own index. */
  private static final class Numbered implements DatagramStream {
    private final long[] timesNanos;
    private int index = -1;

    Numbered(long... timesNanos) {
      this.timesNanos = timesNanos;
    }

    @Override
    public boolean next() {
      return ++index < timesNanos.length;
    }

    @Override
    public long timeNanos() {
      return timesNanos[index];
    }

    @Override
    public byte[] data() {
      return new byte[] {-1, (byte) index, -1};
    }

    @Override
    public int offset() {
      return 1;
    }

    @Override
    public int length() {
      return 1;
    }

    @Override
    public long source() {
      return Endpoint.UNKNOWN;
    }
  }

  private static DatagramSocket listen() throws IOException {
    DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    socket.setSoTimeout(20_000);
    return socket;
  }

  private static UdpPlayer playerTo(DatagramSocket socket) {
    return new UdpPlayer((InetSocketAddress) socket.getLocalSocketAddress());
  }

  private static byte[] receive(DatagramSocket socket) throws IOException {
    DatagramPacket packet = new DatagramPacket(new byte[16], 16);
    socket.receive(packet);
    return Arrays.copyOf(packet.getData(), packet.getLength());
  }

  @Test
  void sendsInOrderAndNeverEarly() throws IOException {
    try (DatagramSocket socket = listen()) {
      var result =
          playerTo(socket).play(new Numbered(0, 50 * Nanos.MILLISECOND, 100 * Nanos.MILLISECOND));

      assertThat(result.datagrams()).isEqualTo(3);
      assertThat(result.bytes()).isEqualTo(3);
      assertThat(result.elapsedNanos()).isGreaterThanOrEqualTo(100 * Nanos.MILLISECOND);
      for (int index = 0; index < 3; index++) {
        assertThat(receive(socket)).containsExactly(index);
      }
    }
  }

  @Test
  void aClosedPortIsNoError() throws IOException {
    UdpPlayer player;
    try (DatagramSocket socket = listen()) {
      player = playerTo(socket);
    }
    assertThat(player.play(new Numbered(new long[50])).datagrams()).isEqualTo(50);
  }

  @Test
  void anotherThreadEndsALongWait() throws IOException {
    try (DatagramSocket socket = listen()) {
      UdpPlayer player = playerTo(socket);
      var playing = CompletableFuture.supplyAsync(() -> player.play(new Numbered(0, HOUR)));
      assertThat(receive(socket)).containsExactly(0);
      player.stop();

      assertThat(playing.join().datagrams()).isEqualTo(1);
      assertThat(player.datagramsSent()).isEqualTo(1);
    }
  }
}
