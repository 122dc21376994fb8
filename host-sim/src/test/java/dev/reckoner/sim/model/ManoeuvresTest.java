package dev.reckoner.sim.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.Timestamp;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.TrueState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ManoeuvresTest {
  private static final long TICK_NANOS = 10_000;

  @ParameterizedTest
  @EnumSource(Platform.class)
  void ratesAreTheDerivativesOfThePose(Platform platform) {
    Manoeuvres path = new Manoeuvres(platform, Area.DEFAULT, 7);
    TrueState now = new TrueState();
    TrueState next = new TrueState();
    for (long nanos = 0; nanos < 200 * Nanos.SECOND; nanos += 137 * Nanos.MILLISECOND) {
      path.at(nanos, now);
      path.at(nanos + TICK_NANOS, next);
      double dt = Nanos.toSeconds(TICK_NANOS);
      assertThat((next.position.x - now.position.x) / dt).isCloseTo(now.velocity.x, within(0.01));
      assertThat((next.velocity.y - now.velocity.y) / dt)
          .isCloseTo(now.acceleration.y, within(0.01));
      Vector rate = now.angularVelocity;
      Quaternion turn = new Quaternion().setRotationVector(rate.x * dt, rate.y * dt, rate.z * dt);
      assertThat(turn.setProduct(now.attitude, turn).angleTo(next.attitude) / dt).isLessThan(1e-4);
    }
  }

  @ParameterizedTest
  @EnumSource(Platform.class)
  void staysNearItsAreaAndWithinItsEnvelopeForHours(Platform platform) {
    Area area = new Area(-60, 179.9, 20_000);
    Manoeuvres path = new Manoeuvres(platform, area, 11);
    Vector centre = area.centre().origin;
    Handling handling = Handling.of(platform);
    TrueState state = new TrueState();
    for (long nanos = 0; nanos < 4 * Timestamp.HOUR_NANOS; nanos += 3100 * Nanos.MILLISECOND) {
      Vector p = path.at(nanos, state).position;
      assertThat(Math.sqrt(centre.distanceSquaredTo(p.x, p.y, p.z))).isLessThan(70_000);
      assertThat(new LocalFrame().setEcef(p.x, p.y, p.z).heightM())
          .isBetween(handling.heightM().least() * 0.8 - 0.5, handling.heightM().most() * 1.1 + 0.5);
      assertThat(state.velocity.length()).isLessThan(handling.speedMps().most() * 1.05);
      assertThat(state.acceleration.length()).isLessThan(9 * 9.81);
    }
  }

  @Test
  void thePathDoesNotDependOnTheTimesAskedFor() {
    Manoeuvres direct = new Manoeuvres(Platform.FIGHTER, Area.DEFAULT, 3);
    Manoeuvres roundabout = new Manoeuvres(Platform.FIGHTER, Area.DEFAULT, 3);
    for (double seconds : new double[] {10, 10.4, 50}) {
      long nanos = Nanos.ofSeconds(seconds);
      roundabout.at(nanos + Nanos.ofSeconds(seconds == 10 ? 30 : 0.45), new TrueState());
      assertThat(roundabout.at(nanos, new TrueState()))
          .usingRecursiveComparison()
          .isEqualTo(direct.at(nanos, new TrueState()));
    }
  }
}
