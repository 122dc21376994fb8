package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.box.VirtualRun;
import dev.reckoner.config.Config;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.traffic.Traffic;
import dev.reckoner.sim.traffic.TrafficSettings;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The clients, fed a box's frames of version 1 whole, in pieces and damaged. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class RecordedFramesTest {
  private static final List<byte[]> FRAMES = new ArrayList<>();
  private static final List<List<String>> PICTURES = new ArrayList<>();

  // A minute with turrets, shots, stops and starts; then every entity times out.
  static {
    Box box = new Box(BoxSettings.DEFAULT);
    PictureSink reader = new PictureSink(picture -> PICTURES.add(Probe.linesOf(picture)));
    box.addFrameHost(
        "recorder",
        Config.parse("frames.rate_hz = 2").framePorts().get(0).settings(),
        MockBox.tap(reader, FRAMES),
        0);
    VirtualRun run = new VirtualRun(box);
    for (Traffic traffic = new Traffic(TrafficSettings.of(150, 3, 60).withIdentity(200, 6, 40_000));
        traffic.next(); ) {
      run.receiveFromLan(traffic);
    }
    run.runUntil(75 * Nanos.SECOND);
  }

  private static Socket connect(Probe probe) throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(probe.ask("connect", server.getLocalPort())).isEmpty();
      Socket socket = server.accept();
      socket.setTcpNoDelay(true);
      return socket;
    }
  }

  @ParameterizedTest
  @EnumSource
  void keepsTheSamePictureHoweverTheBytesArrive(Probe.Language language) throws Exception {
    assertThat(PICTURES.stream().flatMap(List::stream).map(line -> line.substring(0, 3)).distinct())
        .contains("rem", "pdu", "ent");
    SplittableRandom random = new SplittableRandom(1);
    try (Probe probe = new Probe(language);
        Socket box = connect(probe)) {
      int sent = 0;
      for (int i = 0; i < FRAMES.size(); i++) {
        byte[] frame = FRAMES.get(i);
        if (sent == 0) {
          sent = random.nextInt(random.nextBoolean() ? FrameFormat.HEADER_BYTES : frame.length);
          box.getOutputStream().write(frame, 0, sent);
        }
        assertThat(probe.ask("next", i % 2)).isEmpty();
        box.getOutputStream().write(frame, sent, frame.length - sent);
        sent =
            i + 1 < FRAMES.size() && random.nextBoolean()
                ? random.nextInt(FRAMES.get(i + 1).length)
                : 0;
        box.getOutputStream().write(FRAMES.get((i + 1) % FRAMES.size()), 0, sent);
        assertThat(probe.next().stream().sorted().toList())
            .as("frame %d", i)
            .isEqualTo(PICTURES.get(i));
      }
      box.shutdownOutput();
      assertThat(probe.next()).containsExactly("error the box closed the connection");
    }
  }

  @ParameterizedTest
  @EnumSource
  void sleepsThroughTheSegmentsOfAFrame(Probe.Language language) throws Exception {
    Needs.that(System.getProperty("os.name").equals("Linux"), "Linux");
    int frames = 10;
    int pieces = 20;
    try (Probe probe = new Probe(language);
        Socket box = connect(probe)) {
      OutputStream out = box.getOutputStream();
      CompletableFuture<Void> sending =
          CompletableFuture.runAsync(
              () -> {
                for (byte[] frame : FRAMES.subList(0, frames)) {
                  // At one validity time none is stale, however late the probe reads.
                  dribble(
                      MockBox.littleEndian(frame.clone())
                          .putLong(FrameFormat.HEADER_TIME, 0)
                          .array(),
                      pieces,
                      out);
                }
              });
      long sleeps = Long.parseLong(probe.ask("sleeps", frames).get(0));
      sending.join();
      // Once for the bytes promised, and once more if the frame is longer.
      assertThat(sleeps).isLessThanOrEqualTo(3L * frames);
    }
  }

  private static void dribble(byte[] frame, int pieces, OutputStream out) {
    try {
      for (int piece = 0; piece < pieces; piece++) {
        out.write(
            Arrays.copyOfRange(
                frame, frame.length * piece / pieces, frame.length * (piece + 1) / pieces));
        LockSupport.parkNanos(Nanos.MILLISECOND);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @ParameterizedTest
  @EnumSource
  void takesPosesInAnyOrder(Probe.Language language) throws Exception {
    Random random = new Random(3);
    try (Probe probe = new Probe(language);
        Socket box = connect(probe)) {
      for (int i = 0; i < FRAMES.size(); i++) {
        byte[] shuffled = FRAMES.get(i).clone();
        ByteBuffer frame = MockBox.littleEndian(shuffled);
        int posesAt = 96 + 16 * frame.getInt(40) + 56 * frame.getInt(44);
        List<Integer> order =
            new ArrayList<>(IntStream.range(0, frame.getInt(48)).boxed().toList());
        Collections.rotate(order, random.nextInt(3) * random.nextInt(70));
        Collections.shuffle(order.subList(0, i % 4 == 0 ? order.size() : order.size() / 8), random);
        for (int row = 0; row < order.size(); row++) {
          frame.put(posesAt + 56 * row, FRAMES.get(i), posesAt + 56 * order.get(row), 56);
        }
        box.getOutputStream().write(shuffled);
        assertThat(probe.next().stream().sorted().toList())
            .as("frame %d", i)
            .isEqualTo(PICTURES.get(i));
      }
    }
  }

  /** What the probe says of the second frame, sent in place of the recorded one. */
  private static List<String> afterTheFirst(Probe probe, byte[] frame) throws IOException {
    try (Socket box = connect(probe)) {
      box.getOutputStream().write(FRAMES.get(0));
      assertThat(probe.next()).isEqualTo(PICTURES.get(0));
      box.getOutputStream().write(frame);
      box.shutdownOutput();
      return probe.next();
    }
  }

  @ParameterizedTest
  @EnumSource
  void namesWhatIsWrongWithABadFrame(Probe.Language language) throws Exception {
    record Damage(int at, int value, String words) {}
    ByteBuffer good = MockBox.littleEndian(FRAMES.get(1));
    int posesAt = 96 + 56 * good.getInt(44);
    int partsAt = posesAt + 56 * good.getInt(48);
    try (Probe probe = new Probe(language)) {
      for (Damage damage :
          List.of(
              new Damage(4, 0x50545448, "not a Reckoner frame port"),
              new Damage(8, 3, "version"),
              new Damage(8, 0x30001, "axes"),
              new Damage(0, 88, "length"),
              new Damage(0, -8, "length"),
              new Damage(0, 100, "length"),
              new Damage(40, 1 << 28, "record count"),
              new Damage(48, -1, "record count"),
              new Damage(56, -1, "PDU"),
              new Damage(60, 0, "entity count"),
              new Damage(64, (1 << 20) + 1, "index limit"),
              new Damage(96, -1, "index past its limit"),
              new Damage(posesAt, 5000, "unknown index"),
              new Damage(partsAt + 4, 200, "part"),
              new Damage(partsAt, 1 << 24, "part"))) {
        byte[] frame = FRAMES.get(1).clone();
        MockBox.littleEndian(frame).putInt(damage.at, damage.value);
        assertThat(afterTheFirst(probe, frame))
            .as("%s", damage)
            .singleElement()
            .asString()
            .startsWith("error")
            .contains(damage.words);
        assertThat(probe.next()).singleElement().asString().startsWith("error");
      }
      assertThat(afterTheFirst(probe, FRAMES.get(1)))
          .containsExactlyInAnyOrderElementsOf(PICTURES.get(1));
    }
  }

  @ParameterizedTest
  @EnumSource
  void survivesRandomDamage(Probe.Language language) throws Exception {
    SplittableRandom random = new SplittableRandom(2);
    Set<String> outcomes = new HashSet<>();
    try (Probe probe = new Probe(language, language == Probe.Language.C)) {
      for (int round = 0; round < 200; round++) {
        byte[] frame = FRAMES.get(1).clone();
        for (int hits = random.nextInt(1, 20); hits > 0; hits--) {
          frame[random.nextInt(random.nextInt(10) == 0 ? 96 : frame.length)] =
              (byte) random.nextInt();
        }
        outcomes.add(afterTheFirst(probe, frame).get(0).substring(0, 5));
      }
    }
    assertThat(outcomes).containsExactlyInAnyOrder("frame", "error");
  }
}
