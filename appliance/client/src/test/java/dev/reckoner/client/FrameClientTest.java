package dev.reckoner.client;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.Greeting;
import dev.reckoner.math.Nanos;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The client against a socket on loopback, through which the test plays the box. */
@Timeout(30)
class FrameClientTest {
  private InetSocketAddress address;
  private FrameClient client;
  private Socket box;

  @BeforeEach
  void connect() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = (InetSocketAddress) server.getLocalSocketAddress();
      client = FrameClient.connect(address);
      box = server.accept();
      box.getInputStream().skipNBytes(Greeting.BYTES);
    }
  }

  @AfterEach
  void close() throws IOException {
    client.close();
    box.close();
  }

  /** A frame that describes the given number of entities, and puts each at x = its index. */
  private static byte[] frame(int sequence, int entities) {
    int posesAt = FrameFormat.HEADER_BYTES + entities * FrameFormat.DESCRIPTION_BYTES;
    int bytes = posesAt + entities * FrameFormat.POSE_BYTES;
    ByteBuffer frame =
        ByteBuffer.allocate(bytes)
            .order(LITTLE_ENDIAN)
            .putInt(FrameFormat.HEADER_LENGTH, bytes)
            .putInt(FrameFormat.HEADER_MAGIC, FrameFormat.MAGIC)
            .putChar(FrameFormat.HEADER_VERSION, (char) FrameFormat.VERSION)
            .putInt(FrameFormat.HEADER_SEQUENCE, sequence)
            .putInt(FrameFormat.HEADER_DESCRIPTIONS, entities)
            .putInt(FrameFormat.HEADER_POSES, entities)
            .putInt(FrameFormat.HEADER_ENTITIES, entities)
            .putInt(FrameFormat.HEADER_INDEX_LIMIT, entities);
    for (int index = 0; index < entities; index++) {
      int poseAt = posesAt + index * FrameFormat.POSE_BYTES;
      frame.putInt(FrameFormat.HEADER_BYTES + index * FrameFormat.DESCRIPTION_BYTES, index);
      frame.putInt(poseAt, index).putDouble(poseAt + FrameFormat.POSE_POSITION, index);
    }
    return frame.array();
  }

  @Test
  void aFrameIsAppliedOnlyOnceItIsWhole() throws IOException {
    byte[] frame = frame(0, 3);
    box.getOutputStream().write(frame, 0, frame.length - 1);
    assertThat(client.poll(20 * Nanos.MILLISECOND)).isFalse();
    assertThat(client.picture().size()).isZero();
    box.getOutputStream().write(frame, frame.length - 1, 1);
    assertThat(client.next().entities())
        .extracting(entity -> entity.x)
        .containsExactly(0.0, 1.0, 2.0);
  }

  @Test
  void framesThatCameTogetherAreAppliedOneAtATime() throws IOException {
    box.getOutputStream()
        .write(
            ByteBuffer.allocate(2 * FrameFormat.HEADER_BYTES)
                .order(LITTLE_ENDIAN)
                .put(frame(0, 0))
                .put(frame(1, 0))
                .array());
    assertThat(client.next().sequence()).isZero();
    assertThat(client.next().sequence()).isOne();
    assertThat(client.poll(0)).isFalse();
  }

  @Test
  void aListenerLearnsEachFramesLength() throws IOException {
    List<Integer> lengths = new ArrayList<>();
    client.onFrameLength(lengths::add);
    box.getOutputStream().write(frame(0, 0));
    box.getOutputStream().write(frame(1, 2));
    client.next();
    client.next();
    assertThat(lengths).containsExactly(96, 96 + 2 * 112);
  }

  @Test
  void aFrameMayBeLargerThanEveryBuffer() throws Exception {
    FutureTask<Void> writing =
        new FutureTask<>(
            () -> {
              box.getOutputStream().write(frame(0, 100_000));
              return null;
            });
    new Thread(writing).start();
    assertThat(client.next().size()).isEqualTo(100_000);
    writing.get();
  }

  @Test
  void requestsAndDatagramsReachTheBoxInOrder() throws IOException {
    assertThat(client.request(Duration.ofMillis(25))).isOne();
    client.send(new byte[] {7, 8, 9});
    ByteBuffer request =
        ByteBuffer.allocate(16).order(LITTLE_ENDIAN).putInt(16).putInt(1).putInt(1).putInt(25_000);
    ByteBuffer datagram =
        ByteBuffer.allocate(11).order(LITTLE_ENDIAN).putInt(11).putInt(2).put(new byte[] {7, 8, 9});
    assertThat(box.getInputStream().readNBytes(16)).isEqualTo(request.array());
    assertThat(box.getInputStream().readNBytes(11)).isEqualTo(datagram.array());
  }

  @Test
  void whatTheLinkCannotCarryIsRefused() {
    assertThatThrownBy(() -> client.request(Duration.ofSeconds(11)))
        .hasMessageContaining("within 10 s");
    assertThatThrownBy(() -> client.send(new byte[Pdu.MAX_DATAGRAM_BYTES + 1]))
        .hasMessageContaining("at most");
  }

  @Test
  void theLastFrameIsStillAppliedWhenTheBoxHasClosed() throws IOException {
    box.getOutputStream().write(frame(0, 1));
    box.close();
    assertThat(client.next().size()).isOne();
    assertThatThrownBy(client::next).isInstanceOf(EOFException.class);
  }

  @Test
  void anotherServiceOnThePortIsToldFromABox() throws IOException {
    box.getOutputStream().write(new byte[FrameFormat.HEADER_BYTES]);
    assertThatThrownBy(client::next).hasMessageContaining("not a Reckoner frame port");
  }

  @Test
  void anInterruptEndsTheWait() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(client::next).isInstanceOf(InterruptedIOException.class);
  }

  @Test
  void aHostThatDrawsAfterNoFrameSeesFinishedPoses() throws IOException {
    for (int sequence = 0; sequence < Arrivals.WINDOW - 1; sequence++) {
      box.getOutputStream().write(frame(sequence, 0));
    }
    box.getOutputStream().write(frameWithAPiece(Arrivals.WINDOW - 1));
    assertThat(client.poll(200 * Nanos.MILLISECOND)).isFalse();
    assertThat(client.picture().entities()).extracting(entity -> entity.x).containsExactly(5.0);
  }

  /** A frame whose one entity stands at x = 5, by a run that takes the place of its pose. */
  private static byte[] frameWithAPiece(int sequence) {
    return ByteBuffer.wrap(frame(sequence, 1))
        .order(LITTLE_ENDIAN)
        .putInt(FrameFormat.HEADER_POSES, 0)
        .putInt(FrameFormat.HEADER_RUN_BYTES, 48)
        .position(FrameFormat.HEADER_BYTES + FrameFormat.DESCRIPTION_BYTES)
        .put(new byte[] {1, 1, 0, 1, 40, 0, 1, 0})
        .putInt(0)
        .putDouble(5)
        .array();
  }

  @Test
  void aLatitudeThatTheBoxWouldRefuseIsNotSent() throws IOException {
    byte[] geodetic = frame(0, 0);
    geodetic[FrameFormat.HEADER_COORDINATES] = 1;
    box.getOutputStream().write(geodetic);
    client.next();
    assertThatThrownBy(() -> client.publish(new OwnEntity("1:2:3").position(-117, 36, 0)))
        .hasMessageContaining("latitude");
    assertThatThrownBy(() -> client.publish(new OwnEntity("1:2:3")))
        .hasMessageContaining("no position");
    assertThat(box.getInputStream().available()).isZero();
  }

  @Test
  void aClosedClientDoesNotReconnect() throws IOException {
    FrameClient patient = FrameClient.connect(address, ClientOptions.DEFAULT.withReconnect(true));
    assertThat(patient.poll(0)).isTrue();
    assertThat(patient.lastLoss().orElseThrow()).hasMessage("connection refused");
    patient.close();
    assertThatThrownBy(patient::next).hasMessage("the client is closed");
  }

  @Test
  void aClosedPortIsReportedInPlainWords() {
    assertThatThrownBy(() -> FrameClient.connect(address)).hasMessage("connection refused");
  }
}
