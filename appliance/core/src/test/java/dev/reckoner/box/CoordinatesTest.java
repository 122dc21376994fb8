package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.geodesy.Place;
import dev.reckoner.math.Vector;
import dev.reckoner.testing.Needs;
import dev.reckoner.testing.State;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Rig.Audit.class)
class CoordinatesTest {
  private static void geodetic(Setup set) {
    set.coordinates = Coordinates.GEODETIC;
  }

  private static Consumer<Setup> local(double... origin) {
    return set -> {
      set.coordinates = Coordinates.LOCAL;
      set.origin = new Place(origin[0], origin[1], origin[2]);
    };
  }

  private static double[] position(HostEntity entity) {
    return new double[] {entity.x, entity.y, entity.z};
  }

  @Test
  void thePoleHasLatitude90AndHeight0() {
    Rig rig = new Rig(CoordinatesTest::geodetic);
    rig.lan(0, State.of(1).at(0, 0, 6_356_752.3142));
    assertThat(position(rig.only(1))).containsExactly(new double[] {90, 0, 0}, within(1e-4));
  }

  @Test
  void aLevelAircraftFacingNorthHasNoHeadingPitchOrRoll() {
    Rig rig = new Rig(CoordinatesTest::geodetic);
    double half = Math.sqrt(0.5);
    rig.lan(
        0,
        State.of(1)
            .at(0, 4_517_590.8788, 4_487_348.4089)
            .vector(EntityStatePdu.VELOCITY, -1e-4, -1e-3 * half, 1e-3 * half)
            .vector(EntityStatePdu.ORIENTATION, -Math.PI / 2, -Math.PI / 4, Math.PI));
    HostEntity entity = rig.only(0.05);
    assertThat(position(entity)).containsExactly(new double[] {45, 90, 0}, within(1e-4));
    assertThat(new float[] {entity.psi, entity.theta, entity.phi})
        .containsExactly(new float[3], within(2e-6f));
    assertThat(new float[] {entity.vx, entity.vy, entity.vz})
        .containsExactly(new float[] {1e-4f, 1e-3f, 0}, within(1e-9f));
  }

  @Test
  void headingPitchAndRollAreTakenAgainstTheLocalLevel() {
    // On the equator at Greenwich, ECEF x is up, y east and z north: this nose points east and up.
    for (Consumer<Setup> axes : List.of(CoordinatesTest::geodetic, local(0, 0, 0))) {
      Rig rig = new Rig(axes);
      rig.lan(
          0,
          State.of(1).vector(EntityStatePdu.ORIENTATION, Math.PI / 2 - 0.2, 0, -Math.PI / 2 + 0.3));
      HostEntity entity = rig.only(1);
      assertThat(new float[] {entity.psi, entity.theta, entity.phi})
          .containsExactly(new float[] {1.5707964f, 0.2f, 0.3f}, within(2e-6f));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void velocitiesAndAttitudesAgreeWithPlainMatricesAnywhere(boolean isGeodetic) {
    SplittableRandom random = new SplittableRandom(3);
    Rig rig = new Rig(isGeodetic ? CoordinatesTest::geodetic : local(-33, -151, 0));
    List<double[][]> expected = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      double latitude = isGeodetic ? random.nextDouble(-90, 90) : -33;
      double longitude = isGeodetic ? random.nextDouble(-180, 180) : -151;
      Vector at = new LocalFrame().setGeodetic(latitude, longitude, i % 10 == 0 ? 2e7 : 500).origin;
      double[] angles = random.doubles(3, -1.5, 1.5).toArray();
      double[][] body = axes(2 * angles[0], angles[1], 2 * angles[2]);
      rig.lan(
          0,
          State.of(i)
              .at(at.x, at.y, at.z)
              .algorithm(2)
              .vector(
                  EntityStatePdu.VELOCITY, 1e-3 * body[0][0], 1e-3 * body[0][1], 1e-3 * body[0][2])
              .vector(EntityStatePdu.ORIENTATION, 2 * angles[0], angles[1], 2 * angles[2]));
      double[][] level = axes(Math.toRadians(longitude), -Math.toRadians(latitude + 90), 0);
      expected.add(
          Stream.of(body)
              .map(
                  axis ->
                      Stream.of(level)
                          .mapToDouble(
                              other -> axis[0] * other[0] + axis[1] * other[1] + axis[2] * other[2])
                          .toArray())
              .toArray(double[][]::new));
    }
    List<HostEntity> entities = rig.at(0.05).entities();
    for (int i = 0; i < expected.size(); i++) {
      HostEntity got = entities.get(i);
      double[][] body = axes(got.psi, got.theta, got.phi);
      for (int axis = 0; axis < 3; axis++) {
        assertThat(body[axis]).containsExactly(expected.get(i)[axis], within(2e-6));
      }
      assertThat(new double[] {1e3 * got.vy, 1e3 * got.vx, -1e3 * got.vz})
          .containsExactly(expected.get(i)[0], within(1e-6));
    }
  }

  /** The body's x, y and z axes after turns about z, y and x. */
  private static double[][] axes(double psi, double theta, double phi) {
    double[] x = {
      Math.cos(psi) * Math.cos(theta), Math.sin(psi) * Math.cos(theta), -Math.sin(theta)
    };
    double[] wing = {-Math.sin(psi), Math.cos(psi), 0};
    double[] belly = {
      Math.cos(psi) * Math.sin(theta), Math.sin(psi) * Math.sin(theta), Math.cos(theta)
    };
    double[] y = new double[3];
    double[] z = new double[3];
    for (int i = 0; i < 3; i++) {
      y[i] = wing[i] * Math.cos(phi) + belly[i] * Math.sin(phi);
      z[i] = belly[i] * Math.cos(phi) - wing[i] * Math.sin(phi);
    }
    return new double[][] {x, y, z};
  }

  @Test
  void placesNearTheEarthsCentreAreFiniteAndLeadBackToThemselves() {
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 20_000; trial++) {
      double reachM = trial == 0 ? 0 : Math.pow(10, random.nextDouble(-3, 7));
      double x = reachM * random.nextDouble(-1, 1);
      double z = trial % 5 == 0 ? 0 : reachM * random.nextDouble(-1, 1);
      LocalFrame place = new LocalFrame().setEcef(x, 0, z);
      Vector back =
          new LocalFrame()
              .setGeodetic(place.latitudeDegrees(), place.longitudeDegrees(), place.heightM())
              .origin;
      // Within 43 km of the centre several normals pass through a point, and none is well defined.
      assertThat(Math.sqrt(back.distanceSquaredTo(x, 0, z)))
          .as("%s %s", x, z)
          .isLessThan(Math.hypot(x, z) > 100_000 ? 1e-3 : 100_000);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "48.1 11.6 500", "-90 0 0", "90 -135 2000", "0 180 0"})
  void agreesWithGeographicLib(String origin) throws IOException {
    SplittableRandom random = new SplittableRandom(2);
    List<String> places =
        new ArrayList<>(
            List.of(
                "90 0 0",
                "-90 0 100",
                "89.9999999 50 0",
                "0 180 -400",
                "0 -179.9999999 0",
                "12 34 35786000"));
    for (int i = 0; i < 300; i++) {
      places.add(
          String.format(
              Locale.ROOT,
              "%.9f %.9f %.3f",
              random.nextDouble(-90, 90),
              random.nextDouble(-180, 180),
              Math.pow(10, random.nextDouble(6)) - 5000));
    }
    List<double[]> ecef = cartConvert(places, "");
    List<double[]> expected =
        origin.isEmpty()
            ? places.stream().map(CoordinatesTest::numbers).toList()
            : cartConvert(places, " -l " + origin);
    Rig rig = new Rig(origin.isEmpty() ? CoordinatesTest::geodetic : local(numbers(origin)));
    for (int i = 0; i < places.size(); i++) {
      rig.lan(0, State.of(i).at(ecef.get(i)[0], ecef.get(i)[1], ecef.get(i)[2]));
    }
    List<HostEntity> entities = rig.at(1).entities();
    for (int i = 0; i < places.size(); i++) {
      double[] got = position(entities.get(i));
      double[] wanted = expected.get(i);
      double[] miss = {got[0] - wanted[0], got[1] - wanted[1], got[2] - wanted[2]};
      if (origin.isEmpty()) {
        miss[0] *= 111_320;
        miss[1] = Math.IEEEremainder(miss[1], 360) * 111_320 * Math.cos(Math.toRadians(wanted[0]));
      }
      assertThat(miss).as(places.get(i)).containsExactly(new double[3], within(2e-4));
    }
  }

  private static List<double[]> cartConvert(List<String> places, String options)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(Needs.program("CartConvert"), "--input-string", String.join(";", places)));
    command.addAll(List.of(("-p 9" + options).split(" ", -1)));
    try (BufferedReader output =
        new ProcessBuilder(command).start().inputReader(StandardCharsets.UTF_8)) {
      return output.lines().map(CoordinatesTest::numbers).toList();
    }
  }

  private static double[] numbers(String line) {
    return Stream.of(line.split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
  }
}
