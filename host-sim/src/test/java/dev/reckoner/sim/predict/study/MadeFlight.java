package dev.reckoner.sim.predict.study;

import java.util.Locale;
import java.util.SplittableRandom;

/** A made-up journey, flown in small steps, that can be written at any rate and rounding. */
final class MadeFlight {
  enum Kind {
    CIRCLE,
    WEAVE,
    AIRLINER,
    FIGHTER,
    CAR
  }

  private static final int STEPS_PER_SECOND = 200;
  private static final int SECONDS = 400;
  private static final double METRES_PER_DEGREE = 111_200;

  private final double[][] places = new double[STEPS_PER_SECOND * SECONDS + 1][];

  MadeFlight(Kind kind, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double latitude = random.nextDouble(-65, 65);
    double longitude = random.nextDouble(-170, 170);
    double height = random.nextDouble(500, 9000);
    double course = random.nextDouble(2 * Math.PI);
    double mps = kind == Kind.CAR ? random.nextDouble(8, 25) : random.nextDouble(60, 280);
    double mostMps2 =
        kind == Kind.FIGHTER ? 40 : kind == Kind.CAR ? 2.5 : Math.exp(random.nextDouble(-3, 2));
    double periodS = random.nextDouble(30, 150);
    double dt = 1.0 / STEPS_PER_SECOND;
    double sideMps2 = 0;
    double climbMps = 0;
    double wantedMps2 = 0;
    double wantedClimbMps = 0;
    double nextChangeS = 0;
    for (int i = 0; i < places.length; i++) {
      places[i] = new double[] {latitude, longitude, height};
      if (i * dt >= nextChangeS) {
        nextChangeS += kind == Kind.AIRLINER ? random.nextDouble(20, 70) : random.nextDouble(6, 25);
        wantedMps2 = random.nextBoolean() ? 0 : random.nextDouble(-mostMps2, mostMps2);
        wantedClimbMps = kind == Kind.CIRCLE ? 0 : random.nextDouble(-0.04, 0.04) * mps;
      }
      sideMps2 =
          switch (kind) {
            case CIRCLE -> mostMps2;
            case WEAVE -> mostMps2 * Math.sin(2 * Math.PI * i * dt / periodS);
            default -> sideMps2 + (wantedMps2 - sideMps2) * dt / 2;
          };
      climbMps += (wantedClimbMps - climbMps) * dt / 8;
      course += sideMps2 / mps * dt;
      latitude += mps * Math.cos(course) * dt / METRES_PER_DEGREE;
      longitude +=
          mps * Math.sin(course) * dt / METRES_PER_DEGREE / Math.cos(Math.toRadians(latitude));
      height += climbMps * dt;
    }
  }

  String csv(double hz, int decimals, int heightDecimals) {
    StringBuilder text = new StringBuilder("time,latitude,longitude,height\n");
    String format = "%.3f,%." + decimals + "f,%." + decimals + "f,%." + heightDecimals + "f\n";
    for (int i = 0; i < places.length; i += (int) (STEPS_PER_SECOND / hz)) {
      double[] p = places[i];
      text.append(
          String.format(Locale.ROOT, format, (double) i / STEPS_PER_SECOND, p[0], p[1], p[2]));
    }
    return text.toString();
  }
}
