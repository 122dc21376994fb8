package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.hostmodel.TappedSink;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** One connection on loopback, through which a test plays the box with made-up frame times. */
final class MockBox implements AutoCloseable {
  static final long PERIOD_NANOS = Nanos.SECOND / 60;

  private final Socket socket;
  private final ByteBuffer greeting;
  private final List<Long> timesNanos = new ArrayList<>();
  private int entities;
  private int receipt = -1;

  /** Takes the next connection, and its greeting. */
  MockBox(ServerSocket server) throws IOException {
    socket = server.accept();
    socket.setTcpNoDelay(true);
    socket.setSoTimeout(20_000);
    greeting = littleEndian(message());
  }

  /** Port 0 stands for any. */
  static ServerSocket listen(int port) throws IOException {
    ServerSocket server = new ServerSocket(port, 1, InetAddress.getLoopbackAddress());
    server.setSoTimeout(20_000);
    return server;
  }

  /** Has the probe connect with these options. No later connection is taken. */
  static MockBox of(Probe probe, String... options) throws IOException {
    try (ServerSocket server = listen(0)) {
      probe.tell("connect", (server.getLocalPort() + " " + String.join(" ", options)).strip());
      return new MockBox(server);
    }
  }

  /** Keeps a copy of each frame that a box in this process sends, to be played to a probe. */
  static TappedSink tap(PictureSink sink, List<byte[]> frames) {
    return new TappedSink(
        sink,
        frame -> {
          byte[] bytes = new byte[frame.remaining()];
          frame.get(bytes);
          frames.add(bytes);
        });
  }

  static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  ByteBuffer greeting() {
    return greeting;
  }

  /** Waits for the host's next message. */
  byte[] message() throws IOException {
    byte[] length = socket.getInputStream().readNBytes(4);
    assertThat(length).as("the connection stands").hasSize(4);
    return State.join(
        length, socket.getInputStream().readNBytes(littleEndian(length).getInt() - 4));
  }

  boolean hasMessage() throws IOException {
    return socket.getInputStream().available() > 0;
  }

  /** Takes the receipts that have come, and says whether they allow another frame. */
  boolean windowIsOpen() throws IOException {
    while (hasMessage()) {
      byte[] message = message();
      int sequence = littleEndian(message).getInt(8);
      assertThat(sequence - receipt).as("frames since the last receipt").isGreaterThanOrEqualTo(8);
      assertThat(message)
          .isEqualTo(new Fields().u32(24, 4, sequence, 0).i64(timesNanos.get(sequence)).bytes());
      receipt = sequence;
    }
    return timesNanos.size() <= receipt + greeting.getInt(12);
  }

  /** The bytes of the connection's next frame. */
  byte[] number(MadeFrame frame, long timeNanos) {
    entities += frame.growth();
    timesNanos.add(timeNanos);
    return frame.bytes(timesNanos.size() - 1, timeNanos, entities);
  }

  void send(MadeFrame frame, long timeNanos) throws IOException {
    write(number(frame, timeNanos));
  }

  void write(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  /** Ends the connection, as a box that stops does. */
  void hangUp() throws IOException {
    socket.shutdownOutput();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
