package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.Greeting;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.geodesy.Place;
import dev.reckoner.interest.InterestSettings;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Vector;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.testing.State;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A compact host must have the picture that a host with whole poses has. */
class CompactFramesTest {
  private static final int SEEDS = Integer.getInteger("seeds", 3);
  private static final int FRAMES = 600;
  private static final long FRAME_NANOS = Nanos.SECOND / 60 + 1;

  private final Box box = new Box(new Setup(set -> set.maxEntities = 200).boxSettings());

  private static final class Host {
    final PictureSink sink = new PictureSink(picture -> {});
    final FrameFeed feed;

    Host(Box box, FrameSettings settings, boolean compact, long nowNanos) {
      feed = box.addFrameHost("host" + box.hosts().size(), settings, sink, nowNanos);
      if (compact) {
        box.greet(feed, Greeting.compact(), nowNanos);
      }
    }

    long figure(HostFigure figure) {
      return feed.counters(0).get(figure);
    }
  }

  static Stream<Arguments> ports() {
    return Stream.of(Coordinates.values())
        .flatMap(
            axes ->
                Stream.of(0.0, 0.5, 0.1, 4.0).map(smoothingS -> Arguments.of(axes, smoothingS)));
  }

  private static FrameSettings port(Coordinates axes, double smoothingS) {
    return new FrameSettings(
        60, axes, new Place(36, -117, 0), smoothingS, 50, InterestSettings.EVERYTHING);
  }

  @ParameterizedTest
  @MethodSource("ports")
  void compactPosesFollowWholeOnesInFewerBytes(Coordinates axes, double smoothingS) {
    for (int seed = 0; seed < SEEDS; seed++) {
      Box box = new Box(new Setup(set -> set.maxEntities = 200).boxSettings());
      AwkwardFleet fleet = new AwkwardFleet(seed, box);
      SplittableRandom random = new SplittableRandom(seed);
      Host whole = new Host(box, port(axes, smoothingS), false, 0);
      Host compact = new Host(box, port(axes, smoothingS), true, 0);
      // This one greets late, often stalls, and comes back now and then.
      Host fitful = new Host(box, port(axes, smoothingS), false, 0);
      for (int frame = 1; frame <= FRAMES; frame++) {
        long nowNanos = frame * FRAME_NANOS;
        fleet.report(nowNanos - random.nextLong(FRAME_NANOS / 2));
        if (frame % 250 == 0) {
          box.removeHost(fitful.feed);
          fitful = new Host(box, port(axes, smoothingS), false, nowNanos);
        } else if (frame % 250 == 3) {
          box.greet(fitful.feed, Greeting.compact(), nowNanos);
        }
        fitful.sink.setStalled(random.nextInt(3) == 0 || frame % 100 > 80);
        box.advance(nowNanos);
        String when = "seed " + seed + ", frame " + frame;
        assertSame(compact, whole, when);
        if (fitful.sink.picture().timeNanos() == whole.sink.picture().timeNanos()) {
          assertSame(fitful, whole, when + ", the fitful host");
        }
      }
      assertThat(whole.sink.picture().size()).isGreaterThan(60);
      assertThat(compact.figure(HostFigure.BYTES_SENT))
          .isLessThan(whole.figure(HostFigure.BYTES_SENT));
    }
  }

  @ParameterizedTest
  @MethodSource("ports")
  void soDoThoseOfAHostThatTimesItsOwnFrames(Coordinates axes, double smoothingS) {
    AwkwardFleet fleet = new AwkwardFleet(7, box);
    SplittableRandom random = new SplittableRandom(7);
    Host whole = new Host(box, port(axes, smoothingS), false, 0);
    Host compact = new Host(box, port(axes, smoothingS), true, 0);
    long leadNanos = 0;
    for (int frame = 1; frame <= FRAMES; frame++) {
      long nowNanos = frame * FRAME_NANOS;
      fleet.report(nowNanos);
      leadNanos = random.nextInt(30) == 0 ? random.nextLong(-10, 10) * Nanos.SECOND / 3 : leadNanos;
      if (frame > 20 && random.nextInt(4) > 0) {
        whole.feed.request(frame, leadNanos);
        compact.feed.request(frame, leadNanos);
      }
      box.advance(nowNanos);
      assertSame(compact, whole, "frame " + frame);
    }
    assertThat(compact.sink.picture().requestNumber()).isGreaterThan(FRAMES - 20);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5})
  void entitiesThatReportVeryOftenCostNoMoreThanWholePoses(int framesApart) {
    Host whole = new Host(box, port(Coordinates.GEODETIC, 0.5), false, 0);
    Host compact = new Host(box, port(Coordinates.GEODETIC, 0.5), true, 0);
    for (int frame = 1; frame <= FRAMES; frame++) {
      for (int number = 1; number <= 50 && frame % framesApart == 0; number++) {
        State state =
            State.of(number)
                .algorithm(4)
                .speed(100)
                .vector(EntityStatePdu.ANGULAR_VELOCITY, 0.1, 0.2, 0.3);
        byte[] pdu = state.part(4107, frame).part(4108, 1).bytes();
        box.receiveFromLan(pdu, 0, pdu.length, Rig.SOURCE, frame * FRAME_NANOS);
      }
      box.advance(frame * FRAME_NANOS);
    }
    assertThat(compact.figure(HostFigure.BYTES_SENT))
        .isLessThan(whole.figure(HostFigure.BYTES_SENT));
  }

  private void assertSame(Host compact, Host whole, String when) {
    Picture wanted = whole.sink.picture();
    List<HostEntity> got = compact.sink.picture().entities();
    List<HostEntity> right = wanted.entities();
    assertThat(compact.sink.picture().timeNanos()).isEqualTo(wanted.timeNanos());
    assertThat(got).as(when).hasSameSizeAs(right);
    for (int i = 0; i < got.size(); i++) {
      String fault = difference(got.get(i), right.get(i), wanted.coordinates());
      if (!fault.isEmpty()) {
        fail("%s, entity %s: %s", when, EntityKey.format(right.get(i).key), fault);
      }
    }
  }

  private String difference(HostEntity got, HostEntity right, Coordinates axes) {
    Vector at = inMetres(got, axes);
    Vector rightAt = inMetres(right, axes);
    double metres = Math.sqrt(at.distanceSquaredTo(rightAt.x, rightAt.y, rightAt.z));
    double speed =
        new Vector().set(got.vx - right.vx, got.vy - right.vy, got.vz - right.vz).length();
    double turn =
        new Quaternion()
            .setEuler(got.psi, got.theta, got.phi)
            .angleTo(new Quaternion().setEuler(right.psi, right.theta, right.phi));
    double radians =
        Math.max(
            Math.max(turn, apart(got.psi, right.psi)),
            Math.max(apart(got.theta, right.theta), apart(got.phi, right.phi)));
    if (!(metres <= 1e-3 && radians <= 4e-6 && speed <= 0.02)) {
      return "%g m, %g rad and %g m/s out, at %g, %g, %g with pitch %g"
          .formatted(metres, radians, speed, right.x, right.y, right.z, right.theta);
    }
    if (leavesRange(got.psi, right.psi, 3.141593)
        || leavesRange(got.phi, right.phi, 3.141593)
        || (axes == Coordinates.GEODETIC && leavesRange(got.y, right.y, 180))) {
      return "an angle has not wrapped";
    }
    for (int i = 0; i < right.parts.size(); i++) {
      HostEntity.Part part = got.parts.get(i);
      HostEntity.Part rightPart = right.parts.get(i);
      if (!Arrays.equals(part.record, rightPart.record)
          || !(Math.abs(part.value - rightPart.value) <= 4e-6)) {
        return "part " + i + " is " + part.value + ", not " + rightPart.value;
      }
    }
    return got.key == right.key && got.held == right.held ? "" : "another description";
  }

  private static boolean leavesRange(double got, double right, double limit) {
    return Math.abs(got) > Math.max(limit, Math.abs(right));
  }

  private static double apart(double angle, double other) {
    return Math.abs(Math.IEEEremainder(angle - other, 2 * Math.PI));
  }

  private static Vector inMetres(HostEntity entity, Coordinates axes) {
    return axes == Coordinates.GEODETIC
        ? new LocalFrame().setGeodetic(entity.x, entity.y, entity.z).origin
        : new Vector().set(entity.x, entity.y, entity.z);
  }
}
