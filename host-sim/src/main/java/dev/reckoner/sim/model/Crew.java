package dev.reckoner.sim.model;

import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Quaternion;
import dev.reckoner.math.Trig;
import dev.reckoner.math.Vector;
import dev.reckoner.sending.TrueState;
import java.util.SplittableRandom;

/** Steers a platform by random choices within its handling, and integrates it a leg at a time. */
final class Crew {
  private static final double GRAVITY_MPS2 = 9.80665;
  private static final double STEEPEST_CLIMB = 0.2;
  private static final double HEIGHT_RESPONSE_S = 10;
  private static final double SWAY_RADIANS_PER_S = 0.7;

  private final Handling handling;
  private final double radiusM;
  private final Vector centre;
  private final SplittableRandom random;
  private final LocalFrame place = new LocalFrame();
  private final Quaternion level = new Quaternion();

  private double heading, turnRate, speed, climb, swayPhase;
  private double wantedTurnRate, wantedSpeed, wantedHeightM, holdLeftS;

  /** Writes the state at time 0 to {@code first}. */
  Crew(Handling handling, Area area, long seed, TrueState first) {
    this.handling = handling;
    random = new SplittableRandom(seed);
    radiusM = area.radiusM();
    LocalFrame middle = area.centre();
    centre = middle.origin;
    double bearing = random.nextDouble(2 * Math.PI);
    double rangeM = radiusM * Math.sqrt(random.nextDouble());
    Vector offset = first.position.set(rangeM * Math.cos(bearing), rangeM * Math.sin(bearing), 0);
    middle.levelAttitude(level).rotate(offset);
    place.setEcef(centre.x + offset.x, centre.y + offset.y, centre.z + offset.z);
    place.setGeodetic(
        place.latitudeDegrees(), place.longitudeDegrees(), handling.heightM().draw(random));
    first.position.set(place.origin.x, place.origin.y, place.origin.z);
    heading = random.nextDouble(2 * Math.PI);
    swayPhase = random.nextDouble(2 * Math.PI);

    // Start part-way through a manoeuvre, so that the first seconds are like any others.
    choose();
    holdLeftS *= random.nextDouble();
    speed = wantedSpeed;
    turnRate = wantedTurnRate;
    describe(first);
  }

  /** Writes the state one leg after {@code from}. */
  void advance(TrueState from, TrueState to) {
    double dt = handling.legS();
    Vector p = from.position;
    Vector v = from.velocity;
    place.setEcef(p.x + v.x * dt, p.y + v.y * dt, p.z + v.z * dt);
    holdLeftS -= dt;
    if (holdLeftS <= 0) {
      choose();
    }
    double oldTurnRate = turnRate;
    turnRate =
        approach(
            turnRate, wantedTurnRate, handling.turnRadiansPerS() * dt / handling.turnResponseS());
    heading += 0.5 * (oldTurnRate + turnRate) * dt;
    speed = approach(speed, wantedSpeed, handling.accelerationMps2() * dt);
    double wantedClimb =
        approach(0, (wantedHeightM - place.heightM()) / HEIGHT_RESPONSE_S, STEEPEST_CLIMB * speed);
    climb = speed == 0 ? 0 : approach(climb, wantedClimb, handling.accelerationMps2() * dt);
    swayPhase += speed == 0 ? 0 : SWAY_RADIANS_PER_S * dt;
    describe(to);

    // The trapezium rule with its end correction, which keeps acceleration smooth between legs.
    double half = dt / 2;
    double twelfth = dt * dt / 12;
    to.position.set(
        p.x + half * (v.x + to.velocity.x) + twelfth * (from.acceleration.x - to.acceleration.x),
        p.y + half * (v.y + to.velocity.y) + twelfth * (from.acceleration.y - to.acceleration.y),
        p.z + half * (v.z + to.velocity.z) + twelfth * (from.acceleration.z - to.acceleration.z));
  }

  private void choose() {
    holdLeftS = handling.holdS().draw(random);
    wantedHeightM = handling.heightM().draw(random);
    wantedSpeed = random.nextDouble() < handling.haltShare() ? 0 : handling.speedMps().draw(random);
    double hardest = handling.turnRadiansPerS();
    double turn = Math.copySign(random.nextDouble(0.3, 1), random.nextDouble(-1, 1)) * hardest;
    wantedTurnRate = random.nextDouble() < handling.straightShare() ? 0 : turn;
    Vector here = place.origin;
    Vector home =
        place.toEastNorthUp(
            new Vector().set(centre.x - here.x, centre.y - here.y, centre.z - here.z));
    if (home.x * home.x + home.y * home.y > radiusM * radiusM) {
      double offCourse = Math.IEEEremainder(Trig.atan2(home.x, home.y) - heading, 2 * Math.PI);
      wantedTurnRate = approach(0, offCourse / holdLeftS, hardest);
    }
    if (wantedSpeed == 0) {
      wantedTurnRate = 0;
    }
  }

  /** Writes all but the position, in ECEF. The acceleration is that of the turn alone. */
  private void describe(TrueState state) {
    place.levelAttitude(level);
    double north = speed * Math.cos(heading);
    double east = speed * Math.sin(heading);
    level.rotate(state.velocity.set(north, east, -climb));
    level.rotate(state.acceleration.set(-east * turnRate, north * turnRate, 0));
    double pitch;
    double roll;
    if (handling.flies()) {
      pitch = Trig.atan2(climb, speed);
      roll = Trig.atan2(speed * turnRate, GRAVITY_MPS2);
    } else {
      pitch = 0.5 * handling.swayRadians() * Math.sin(1.3 * swayPhase);
      roll = handling.swayRadians() * Math.sin(swayPhase);
    }
    state.attitude.setProduct(level, state.attitude.setEuler(heading, pitch, roll));
  }

  private static double approach(double value, double wanted, double largestStep) {
    return Math.abs(wanted - value) <= largestStep
        ? wanted
        : value + Math.copySign(largestStep, wanted - value);
  }
}
