package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.frame.Coordinates;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Range, bearing, elevation and closure. The oracle knows only where a latitude, longitude and
 * height lie; it finds east, north and up by stepping that way, and closure by letting time pass.
 */
final class ContactTest {
  private static final double[] STILL = {0, 0, 0};

  /** A place as latitude, longitude and height, and a velocity as east, north and up. */
  private static final class Mover {
    final double[] place;
    final double[] velocity;

    Mover(double[] place, double[] velocity) {
      this.place = place;
      this.velocity = velocity;
    }

    double[] ecef() {
      return ecefOf(place);
    }

    /** East, north or up, in ECEF. */
    double[] direction(int axis) {
      double[] step = vector(i -> i == (axis == 2 ? 2 : 1 - axis) ? (i == 2 ? 1e3 : 0.01) : 0);
      double[] chord = plus(ecefOf(plus(place, 1, step)), -1, ecefOf(plus(place, -1, step)));
      return vector(i -> chord[i] / length(chord));
    }

    double[] ecefVelocity() {
      return vector(i -> dot(velocity, vector(axis -> direction(axis)[i])));
    }
  }

  static double[] ecefOf(double[] place) {
    double a = 6_378_137;
    double b = 6_356_752.314_245;
    double latitude = Math.toRadians(place[0]);
    double longitude = Math.toRadians(place[1]);
    double reduced = Math.atan2(b * Math.sin(latitude), a * Math.cos(latitude));
    double out = a * Math.cos(reduced) + place[2] * Math.cos(latitude);
    double up = b * Math.sin(reduced) + place[2] * Math.sin(latitude);
    return new double[] {out * Math.cos(longitude), out * Math.sin(longitude), up};
  }

  private static double[] vector(IntToDoubleFunction component) {
    return IntStream.range(0, 3).mapToDouble(component).toArray();
  }

  private static double[] plus(double[] a, double times, double[] b) {
    return vector(i -> a[i] + times * b[i]);
  }

  private static double dot(double[] a, double[] b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }

  private static double length(double[] a) {
    return Math.sqrt(dot(a, a));
  }

  private static String xyz(double[] v) {
    return v[0] + "," + v[1] + "," + v[2];
  }

  private static Mover near(
      double latitude, double longitude, double degrees, SplittableRandom random) {
    return new Mover(
        new double[] {
          Math.max(-89.9, Math.min(89.9, latitude + random.nextDouble(-degrees, degrees))),
          Math.IEEEremainder(longitude + random.nextDouble(-degrees, degrees), 360),
          random.nextDouble(-100, 20_000)
        },
        vector(i -> random.nextInt(-300, 300)));
  }

  /** The position and the velocity as a port of these axes has them. */
  private static double[][] inAxes(Coordinates axes, Mover mover, Mover origin) {
    double[] offset = plus(mover.ecef(), -1, origin.ecef());
    return switch (axes) {
      case ECEF -> new double[][] {mover.ecef(), mover.ecefVelocity()};
      case GEODETIC -> new double[][] {mover.place, mover.velocity};
      case LOCAL ->
          new double[][] {
            vector(axis -> dot(offset, origin.direction(axis))),
            vector(axis -> dot(mover.ecefVelocity(), origin.direction(axis)))
          };
    };
  }

  @EachClient
  void contactsAreRightInEveryKindOfAxes(Probe.Language language) throws Exception {
    SplittableRandom random = new SplittableRandom(5);
    Mover origin = new Mover(new double[] {36, -117, 0}, STILL);
    double[][] regions = {{36, -117}, {0, 180}, {89, 0}, {-60, 20}};
    try (Probe probe = new Probe(language)) {
      for (Coordinates axes : Coordinates.values()) {
        try (MockBox box = MockBox.of(probe, "whole")) {
          box.send(new MadeFrame().axes(axes).add(0, 1).pose(0, STILL, STILL), 0);
          probe.next();
          for (int round = 0; round < 40; round++) {
            double[] region = regions[round % regions.length];
            Mover own = near(region[0], region[1], 1, random);
            Mover other = near(own.place[0], own.place[1], round % 3 == 0 ? 30 : 0.2, random);
            double[][] from = inAxes(axes, own, origin);
            double[][] to = inAxes(axes, other, origin);
            box.send(new MadeFrame().axes(axes).pose(0, to[0], to[1]), round);
            probe.next();
            check(
                Probe.reals(probe.line("contact", "1 1:1:1 " + xyz(from[0]) + " " + xyz(from[1]))),
                own,
                other,
                axes == Coordinates.LOCAL ? origin : own);
            assertThat(Probe.reals(probe.line("contact", "1 1:1:1 " + xyz(to[0]) + " 1,2,3")))
                .as("at no range")
                .containsExactly(new double[4], within(0.0));
          }
        }
      }
    }
  }

  private static void check(double[] contact, Mover own, Mover other, Mover northAt) {
    double[] line = plus(other.ecef(), -1, own.ecef());
    double[] drift = plus(other.ecefVelocity(), -1, own.ecefVelocity());
    double bearing = contact[1];
    double elevation = contact[2];
    double[] pointed = {
      Math.sin(bearing) * Math.cos(elevation),
      Math.cos(bearing) * Math.cos(elevation),
      Math.sin(elevation)
    };
    assertThat(contact[0]).as("range").isCloseTo(length(line), within(1e-3));
    assertThat(bearing).isBetween(0.0, 2 * Math.PI);
    assertThat(elevation).isBetween(-Math.PI / 2, Math.PI / 2);
    assertThat(pointed)
        .as("the direction of the bearing and elevation")
        .containsExactly(
            vector(axis -> dot(line, northAt.direction(axis)) / length(line)), within(1e-6));
    assertThat(contact[3])
        .as("closure")
        .isCloseTo(
            (length(plus(line, -1e-3, drift)) - length(plus(line, 1e-3, drift))) / 2e-3,
            within(1e-3));
  }
}
