package dev.reckoner.publish;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.publish.PublishRig.Connection;
import dev.reckoner.publish.PublishRig.Heard;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random hosts that manoeuvre, jump, pause, end and reconnect, as a receiver on the LAN sees them.
 */
class PublishPropertiesTest {
  private static final double TICK_S = 0.01;
  private static final int HOSTS = 4;

  private final PublishRig rig = new PublishRig();
  private final Map<Integer, Heard> newest = new HashMap<>();
  private SplittableRandom random;
  private int heard;
  private int poses;

  /** A host with one entity, which moves along y and turns about z. */
  private final class Host {
    final int number;
    final int ticksPerFrame = List.of(1, 2, 10, 100).get(random.nextInt(4));
    final int given = random.nextInt(8);
    final int algorithm = random.nextInt(1, 6);
    final double thresholdM = random.nextDouble(0.1, 5);
    final double clockS = random.nextDouble(-1e6, 1e6);
    Connection connection = rig.new Connection();
    double y, speed, acceleration, heading, turnRate;
    double quietUntilS;
    double posedAtS = Double.NEGATIVE_INFINITY;
    boolean described;

    Host(int number) {
      this.number = number;
    }

    void move() {
      if (random.nextInt(300) == 0) {
        acceleration = random.nextInt(-2, 3) * 20;
        turnRate = random.nextInt(-2, 3) * 0.4;
      }
      y += (speed + acceleration * TICK_S / 2) * TICK_S + (random.nextInt(3000) == 0 ? 1000 : 0);
      speed += acceleration * TICK_S;
      heading = Math.IEEEremainder(heading + turnRate * TICK_S, 2 * Math.PI);
    }

    void frame(double nowS) {
      double luck = random.nextDouble() / (ticksPerFrame * TICK_S);
      if (luck < 0.02) {
        quietUntilS = nowS + random.nextDouble(20);
      } else if (luck < 0.04) {
        connection.send(nowS, Own.end(number));
        forget();
      } else if (luck < 0.06) {
        connection.leave(nowS);
        connection = rig.new Connection();
        forget();
      } else {
        publish(nowS);
      }
    }

    private void forget() {
      described = false;
      posedAtS = Double.NEGATIVE_INFINITY;
    }

    private void publish(double nowS) {
      if (!described) {
        connection.send(
            nowS, Own.description(number).algorithm(algorithm).thresholds(thresholdM, 0, 0));
        described = true;
      }
      connection.send(
          nowS,
          Own.pose(number, clockS + nowS, Own.X0, y, 0)
              .orientation(heading, 0, 0)
              .velocity(0, speed, 0)
              .acceleration(0, acceleration, 0)
              .angularVelocity(0, 0, turnRate)
              .u8(8, given));
      posedAtS = nowS;
      poses++;
      Heard last = listen().get(number);
      Kinematics k = last.motion();
      double t = algorithm == 1 ? 0 : nowS - last.stampS();
      assertThat(Math.abs(k.y + (k.vy + k.ay * t / 2) * t - y))
          .as("metres")
          .isLessThan(thresholdM + 0.01);
      assertThat(Math.abs(Math.IEEEremainder(k.psi + k.r * t - heading, 2 * Math.PI)))
          .as("radians")
          .isLessThan(Math.toRadians(3.01));
    }

    void checkPresence(double nowS) {
      Heard last = listen().get(number);
      boolean present = last != null && !last.isFinal();
      if (Math.abs(nowS - posedAtS - 10) > 0.025) {
        assertThat(present).as("present at %s s", nowS).isEqualTo(nowS - posedAtS < 10);
      }
      assertThat(present ? nowS - last.atS : 0).as("seconds unheard").isLessThan(5.07);
    }
  }

  private Map<Integer, Heard> listen() {
    for (; heard < rig.lan.size(); heard++) {
      newest.put(
          EntityKey.number(EntityStatePdu.key(rig.lan.get(heard).pdu, 0)), rig.lan.get(heard));
    }
    return newest;
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("seeds", 8));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eachEntityIsThereJustWhileItIsPublishedAndWithinItsThresholds(int seed) {
    random = new SplittableRandom(seed);
    List<Host> hosts = IntStream.rangeClosed(1, HOSTS).mapToObj(Host::new).toList();
    for (int tick = 0; tick < 12_000; tick++) {
      double nowS = tick * TICK_S;
      rig.runUntil(nowS);
      for (Host host : hosts) {
        host.move();
        if (tick % host.ticksPerFrame == 0 && nowS >= host.quietUntilS) {
          host.frame(nowS);
        }
        host.checkPresence(nowS);
      }
    }
    assertThat(poses).isGreaterThan(200);
  }
}
