package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.frame.Picture;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Hosts with the same settings share their poses, and each must still see exactly its own picture.
 */
@ExtendWith(Rig.Audit.class)
class SharedPosesTest {
  private static final int AZIMUTH = 4107;
  private static final int PARTS_APART = 32;
  private static final double STEP_S = 0.05;

  /** What a sender last said of an entity. Each part is a value and its rate. */
  private record Said(double atS, double y, double speed, List<double[]> parts) {
    static Said random(SplittableRandom random, double atS) {
      List<double[]> parts =
          Stream.generate(() -> new double[] {random.nextDouble(1, 3), random.nextInt(-1, 2) * 0.3})
              .limit(random.nextInt(4))
              .toList();
      return new Said(atS, random.nextDouble(20), random.nextInt(-1, 2), parts);
    }

    State state(int number) {
      State state = State.of(number).version(7).at(y).speed(speed);
      for (int i = 0; i < parts.size(); i++) {
        state
            .part(AZIMUTH + PARTS_APART * i, parts.get(i)[0])
            .part(AZIMUTH + PARTS_APART * i + 1, parts.get(i)[1]);
      }
      return state;
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.2})
  void hostsThatStallAndJoinAtRandomAllSeeWhatWasSent(double smoothingS) {
    SplittableRandom random = new SplittableRandom(1);
    Consumer<Setup> settings = set -> set.smoothingS = smoothingS;
    Rig rig = new Rig(settings);
    List<PictureSink> hosts = new ArrayList<>(List.of(rig.sink));
    Map<Integer, Said> said = new TreeMap<>();
    for (int step = 1; step <= 100; step++) {
      double nowS = step * STEP_S;
      if (step % 30 == 0) {
        hosts.add(new PictureSink(picture -> {}));
        rig.addFrameHost("late" + step, settings, hosts.get(hosts.size() - 1));
      }
      hosts.forEach(host -> host.setStalled(random.nextInt(3) == 0));
      for (int report = 0; report < 40; report++) {
        int number = random.nextInt(1, 500);
        Said latest = Said.random(random, nowS - 0.04);
        boolean ends = random.nextInt(8) == 0;
        rig.lan(latest.atS, ends ? latest.state(number).deactivated() : latest.state(number));
        said.compute(number, (unused, before) -> ends ? null : latest);
      }
      rig.at(nowS);
      for (PictureSink host : hosts) {
        if (!host.isBusy()) {
          assertShows(host.picture(), said, nowS, smoothingS == 0);
        }
      }
    }
    // These miss the frames in which the last corrections are taken up.
    hosts.forEach(host -> host.setStalled(!host.equals(rig.sink)));
    rig.at(7);
    hosts.forEach(host -> host.setStalled(false));
    rig.at(7.05);
    hosts.forEach(host -> assertShows(host.picture(), said, 7.05, true));
  }

  private static void assertShows(
      Picture picture, Map<Integer, Said> said, double nowS, boolean exactly) {
    assertThat(picture.size()).isEqualTo(said.size());
    picture.forEach(
        entity -> {
          Said last = said.get(EntityKey.number(entity.key));
          double elapsedS = nowS - last.atS;
          assertEquals(last.y + last.speed * elapsedS, entity.y, exactly ? 1e-6 : 30);
          assertEquals(2 * last.parts.size(), entity.parts.size());
          for (int i = 0; i < last.parts.size(); i++) {
            double[] part = last.parts.get(i);
            assertEquals(part[0] + part[1] * elapsedS, entity.parts.get(2 * i).value, 1e-5);
            assertEquals(part[1], entity.parts.get(2 * i + 1).value, 1e-6);
          }
        });
  }

  @Test
  void aHostIsNotHandedThePosesOfItsOwnEntities() {
    Rig rig = new Rig();
    PictureSink other = new PictureSink(picture -> {});
    rig.addFrameHost("other", set -> {}, other);
    for (int number = 1; number <= 6; number++) {
      byte[] state = State.of(number).speed(number).part(AZIMUTH, 0).part(AZIMUTH + 1, 1).bytes();
      if (number % 3 == 0) {
        rig.fromFrameHost(0.01, state);
      } else {
        rig.lan(0.01, state);
      }
    }
    assertThat(rig.numbers(1)).containsExactly(1, 2, 4, 5);
    assertThat(other.picture().entities())
        .extracting(entity -> Math.round(entity.y / 0.99))
        .containsExactly(1L, 2L, 3L, 4L, 5L, 6L);
  }

  @Test
  void aHostThatLooksAheadDoesNotJoltAnothersSmoothing() {
    Consumer<Setup> smoothed = set -> set.smoothingS = 1;
    Rig rig = new Rig(smoothed);
    PictureSink steady = new PictureSink(picture -> {});
    rig.addFrameHost("steady", smoothed, steady);
    rig.lan(0, State.of(1).at(0));
    rig.at(1);
    rig.lan(1.01, State.of(1).at(10));
    rig.requestFrame(1, Nanos.SECOND / 2);
    rig.requestFrame(2, Nanos.SECOND);
    rig.at(1.05);
    assertThat(steady.picture().entities().get(0).y).isBetween(0.01, 0.5);
  }

  @Test
  void aCorrectedAttitudeTurnsSmoothlyTheShortWayAndEndsExactly() {
    Rig rig = new Rig(set -> set.smoothingS = 0.5);
    rig.lan(0, State.of(1).vector(EntityStatePdu.ORIENTATION, 3, 0.2, 0.1));
    rig.lan(1.01, State.of(1).vector(EntityStatePdu.ORIENTATION, -3, 0.2, 0.1));
    double before = 3;
    for (int step = 1; step <= 10; step++) {
      double psi = (rig.only(1 + step * STEP_S).psi + 2 * Math.PI) % (2 * Math.PI);
      assertThat(psi).isStrictlyBetween(before, Math.min(before + 0.14, 2 * Math.PI - 3));
      before = psi;
    }
    HostEntity settled = rig.only(4);
    assertThat(new float[] {settled.psi, settled.theta, settled.phi})
        .containsExactly(new float[] {-3, 0.2f, 0.1f}, within(2e-6f));
  }
}
