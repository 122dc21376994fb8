package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.Greeting;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.frame.Shot;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.testing.State;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a greeting gives a frame host, besides compact poses. */
class GreetingTest {
  private static final long HERE = Endpoint.of(0x0A00_0002, 40_000);
  private static final long ELSEWHERE = Endpoint.of(0x0A00_0003, 40_000);

  private final Box box = new Box(BoxSettings.DEFAULT);
  private final VirtualRun run = new VirtualRun(box);

  /** A host as the box's socket would show it. */
  private final class Host {
    final List<Shot> shots = new ArrayList<>();
    final PictureSink sink = new PictureSink(this::keep);
    final Picture picture = sink.picture();
    final FrameFeed feed;
    final HostMessages messages;
    int frames;
    int mostEntities;

    Host(FrameSettings settings, String port, long source) {
      feed = box.addFrameHost("host" + box.hosts().size(), settings, sink, run.nowNanos());
      feed.awaitGreeting(run.nowNanos());
      messages = new HostMessages(box, feed, port, source);
    }

    private void keep(Picture shown) {
      frames++;
      mostEntities = Math.max(mostEntities, shown.size());
      shots.addAll(shown.shots());
    }

    String say(byte[] message) {
      return messages.accept(ByteBuffer.wrap(message), run.nowNanos());
    }

    Host greet(Greeting.Detail detail, int window, long number, String name) {
      assertThat(say(new Greeting(detail, window, number, name).toBytes())).isNull();
      return this;
    }

    String sendReceipt(int sequence) {
      return say(message(24, 4).putInt(sequence).putInt(0).putLong(picture.timeNanos()).array());
    }

    void sendOwnship() {
      assertThat(say(message(152, 2).put(State.of("5:5:5").bytes()).array())).isNull();
    }

    long lagMs() {
      return feed.counters(run.nowNanos()).get(HostFigure.LAG_MS);
    }
  }

  private static ByteBuffer message(int length, int type) {
    return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN).putInt(length).putInt(type);
  }

  private Host connect(String port, long source, long number, String name) {
    return new Host(FrameSettings.DEFAULT, port, source)
        .greet(Greeting.Detail.COMPACT, 0, number, name);
  }

  private void runFor(double seconds) {
    run.runUntil(run.nowNanos() + Nanos.ofSeconds(seconds));
  }

  private void lan(byte[] pdu) {
    run.receiveFromLan(pdu, 0, pdu.length, Rig.SOURCE, run.nowNanos());
  }

  @Test
  void aHostThatComesBackIsNotShownItsOwnEntityButEveryOtherHostIs() {
    Host first = connect("frames", HERE, 1, "cockpit");
    first.sendOwnship();
    Host twin = connect("frames", HERE, 2, "cockpit");
    runFor(0.5);
    box.removeHost(first.feed);
    List<Host> others =
        List.of(
            twin,
            connect("frames", HERE, 3, "map"),
            connect("frames", ELSEWHERE, 1, "cockpit"),
            connect("other", HERE, 1, "cockpit"));
    Host restarted = connect("frames", HERE + 1, 4, "cockpit");
    runFor(0.5);

    assertThat(restarted.frames).isGreaterThan(25);
    assertThat(restarted.mostEntities).isZero();
    assertThat(others)
        .allMatch(host -> host.picture.size() == 1 && host.sink.abandonedBecause() == null);
  }

  @Test
  void aHostWhoseOldConnectionLingersTakesItsPlace() {
    Host before = connect("frames", HERE, 7, "");
    before.sendOwnship();
    Host after = connect("frames", HERE + 1, 7, "");
    runFor(0.5);

    assertThat(before.sink.abandonedBecause()).contains("connected again");
    assertThat(after.mostEntities).isZero();
  }

  @Test
  void theFirstFrameWaitsATenthOfASecondForAGreeting() {
    Host silent = new Host(FrameSettings.DEFAULT, "frames", HERE);
    Host prompt = connect("frames", HERE, 0, "");
    runFor(0.09);
    assertThat(silent.frames).isZero();
    assertThat(prompt.frames).isEqualTo(6);
    assertThat(prompt.picture.periodNanos()).isEqualTo(16_666_666);
    runFor(0.02);
    assertThat(silent.frames).isOne();
  }

  @Test
  void aWindowHoldsFramesBackAndLosesNoPdu() {
    Host host =
        new Host(FrameSettings.DEFAULT, "frames", HERE).greet(Greeting.Detail.WHOLE, 4, 0, "");
    runFor(1);
    lan(State.other(Pdu.FIRE, 96, "1:1:1"));
    // A full socket would end the connection by now, but a host may pause with an empty one.
    runFor(59);
    assertThat(host.frames).isEqualTo(4);
    assertThat(host.lagMs()).isEqualTo(60_000);

    assertThat(host.sendReceipt(1)).isNull();
    runFor(1);
    assertThat(host.frames).isEqualTo(6);
    assertThat(host.shots).hasSize(1);
    assertThat(host.picture.timeNanos()).isGreaterThan(60 * Nanos.SECOND);

    for (int i = 0; i < 3; i++) {
      assertThat(host.sendReceipt(host.picture.sequence())).isNull();
      runFor(0.025);
    }
    assertThat(host.lagMs()).isBetween(0L, 17L);
  }

  @Test
  void messagesThatCannotBeRightAreRefused() {
    Host host = connect("frames", HERE, 0, "");
    runFor(0.05);
    assertThat(host.sendReceipt(host.frames)).contains("not sent");
    assertThat(host.sendReceipt(2)).isNull();
    assertThat(host.sendReceipt(1)).contains("out of order");
    assertThat(host.say(Greeting.compact().toBytes())).contains("second greeting");
    assertThat(host.say(message(56, 3).putChar((char) 3).array())).contains("version");
  }

  @Test
  void shotsComeInThePortsAxes() {
    FrameSettings local = new Setup(set -> set.coordinates = Coordinates.LOCAL).frameSettings();
    FrameSettings geodetic =
        new Setup(set -> set.coordinates = Coordinates.GEODETIC).frameSettings();
    Host near = new Host(local, "local", HERE).greet(Greeting.Detail.WHOLE, 0, 0, "");
    Host far = new Host(geodetic, "geodetic", HERE).greet(Greeting.Detail.COMPACT, 0, 0, "");
    ByteBuffer fire =
        ByteBuffer.wrap(State.other(Pdu.FIRE, 96, "1:2:3", "4:5:6", "7:8:9", "1:2:77"));
    fire.putDouble(40, State.X0 + 100).putLong(64, EntityType.of(2, 1, 225, 1, 2, 3, 4));
    fire.putLong(72, 0x03E8_0064_0002_0005L).putFloat(84, 30).putFloat(92, 900);
    ByteBuffer hit =
        ByteBuffer.wrap(State.other(Pdu.DETONATION, 104, "1:2:3", "4:5:6", "0:0:0", "1:2:77"));
    hit.putFloat(44, -5).putDouble(48, State.X0).putDouble(56, 20).put(100, (byte) 1);
    lan(fire.array());
    lan(State.other(Pdu.SIGNAL, 64, "1:1:1"));
    lan(hit.array());
    runFor(0.1);

    long firer = EntityKey.of(1, 1, 2, 3);
    long target = EntityKey.of(1, 4, 5, 6);
    assertThat(near.shots)
        .usingRecursiveComparison()
        .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-6, Double.class)
        .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-6, Float.class)
        .isEqualTo(
            List.of(
                new Shot(
                    false,
                    firer,
                    target,
                    EntityKey.of(1, 7, 8, 9),
                    77,
                    0,
                    0,
                    0,
                    100,
                    30,
                    0,
                    0,
                    900,
                    EntityType.of(2, 1, 225, 1, 2, 3, 4),
                    1000,
                    100,
                    2,
                    5),
                new Shot(
                    true,
                    firer,
                    target,
                    EntityKey.of(1, 0, 0, 0),
                    77,
                    1,
                    20,
                    0,
                    0,
                    0,
                    -5,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0)));
    assertThat(far.shots.get(0).z()).isCloseTo(100, within(1e-6));
    assertThat(far.shots.get(1).y()).isCloseTo(Math.toDegrees(20 / State.X0), within(1e-10));
  }

  @ParameterizedTest
  @CsvSource({"ECEF, 4", "ECEF, 8", "GEODETIC, 8", "LOCAL, 7", "LOCAL, 9", "GEODETIC, 2"})
  void theAccelerationIsThatOfThePoses(Coordinates axes, int algorithm) {
    FrameSettings port = new Setup(set -> set.coordinates = axes).frameSettings();
    Host host = new Host(port, "frames", HERE).greet(Greeting.Detail.COMPACT_WITH_RATES, 0, 0, "");
    Host whole = new Host(port, "frames", HERE).greet(Greeting.Detail.WHOLE, 0, 0, "");
    lan(
        State.of(1)
            .algorithm(algorithm)
            .speed(100)
            .vector(EntityStatePdu.ACCELERATION, 3, 0, -4)
            .vector(EntityStatePdu.ANGULAR_VELOCITY, 0.1, 0, 0.2)
            .bytes());
    runFor(0.05);
    HostEntity got = host.picture.entities().get(0);
    HostEntity shown = whole.picture.entities().get(0);
    for (int step = 0; step < 100; step++) {
      Vector before = new Vector().set(shown.vx, shown.vy, shown.vz);
      runFor(0.05);
      Vector given = new Vector().set(got.ax, got.ay, got.az);
      assertThat((double) got.ageS)
          .isCloseTo(Nanos.toSeconds(host.picture.timeNanos()), within(1e-4));
      runFor(0.05);
      double squared =
          given.distanceSquaredTo(
              (shown.vx - before.x) / 0.1,
              (shown.vy - before.y) / 0.1,
              (shown.vz - before.z) / 0.1);
      assertThat(Math.sqrt(squared)).isLessThan(0.01 * given.length() + 0.01);
    }
    boolean rotates = algorithm == 4 || algorithm == 7 || algorithm == 8;
    assertThat(new float[] {got.p, got.q, got.r})
        .containsExactly(rotates ? 0.1f : 0, 0, rotates ? 0.2f : 0);
  }
}
