package dev.reckoner.reckoning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.math.Nanos;
import dev.reckoner.math.Vector;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeadReckonerTest {
  private static final double POSITION_M = 1e-3;
  private static final double ATTITUDE_RAD = 2e-6;

  private final DeadReckoner reckoner = new DeadReckoner();
  private final Poses poses = new Poses();

  private void reckon(Kinematics report, double seconds) {
    Motion motion = new Motion();
    // A motion is reused, so nothing of an earlier report may linger.
    motion.set(randomReport(new SplittableRandom(1), 8), 0);
    motion.set(report, 5);
    reckoner.reckon(motion, 5 + Nanos.ofSeconds(seconds), poses);
    // The frame feed's way must give the very same pose.
    MotionTable table = new MotionTable(1, false);
    table.put(0, motion);
    table.reckon(
        5 + Nanos.ofSeconds(seconds),
        (ids, batch, count) -> assertThat(values(batch, 0)).containsExactly(values(poses, 0)));
  }

  @Test
  void matchesTheSharedVectors() throws IOException {
    List<String> rows =
        Files.readAllLines(Needs.shared("dead-reckoning-vectors.csv")).stream()
            .filter(row -> Character.isDigit(row.charAt(0)))
            .toList();
    assertThat(rows).hasSizeGreaterThan(100);
    for (String row : rows) {
      String[] cells = row.split(",", -1);
      Kinematics report = new Kinematics();
      EntityStatePdu.read(HexFormat.of().parseHex(cells[2]), 0, report);
      reckon(report, Double.parseDouble(cells[1]));
      double[] expected = Arrays.stream(cells, 3, 15).mapToDouble(Double::parseDouble).toArray();
      assertPose(0, expected, row);
    }
  }

  @ParameterizedTest
  @EnumSource(Algorithm.class)
  void matchesNumericalIntegration(Algorithm algorithm) {
    SplittableRandom random = new SplittableRandom(algorithm.number());
    for (int trial = 0; trial < 150; trial++) {
      Kinematics report = randomReport(random, algorithm.number());
      double seconds = trial % 10 == 0 ? 144 : random.nextDouble(12);
      reckon(report, seconds);
      double[] expected = Integrator.integrate(report, seconds);
      assertPose(0, expected, algorithm + " trial " + trial);
      Vector velocity = new Vector().set(expected[12], expected[13], expected[14]);
      assertThat(Math.sqrt(velocity.distanceSquaredTo(poses.vx[0], poses.vy[0], poses.vz[0])))
          .isLessThan(2e-4 + 3e-7 * velocity.length());
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, -1, 0.999999, -0.9999999})
  void pitchesThroughTheVertical(double quarterTurns) {
    Kinematics report = new Kinematics();
    report.algorithm = 4;
    report.psi = 0.7f;
    report.q = 0.5f;
    double seconds = quarterTurns * Math.PI;
    reckon(report, seconds);
    assertPose(0, Integrator.integrate(report, seconds), "vertical");
  }

  @ParameterizedTest
  @ValueSource(floats = {0, 1e-9f, 1e-20f})
  void bodyVelocityWithoutATurnGoesAlongTheNose(float turnRate) {
    Kinematics report = new Kinematics();
    report.algorithm = 8;
    report.psi = (float) (Math.PI / 2);
    report.vx = 100;
    report.r = turnRate;
    reckon(report, 1);
    assertThat(new double[] {poses.x[0], poses.y[0], poses.z[0]})
        .containsExactly(new double[] {0, 100, 0}, within(1e-5));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 10, 255})
  void anAlgorithmWithNoModelDoesNotMove(int algorithm) {
    Kinematics report = randomReport(new SplittableRandom(3), algorithm);
    reckon(report, 5);
    assertPose(0, Integrator.integrate(report, 0), "unknown");
  }

  @Test
  void aTableKeepsEachIdsMotionThroughChurn() {
    SplittableRandom random = new SplittableRandom(2);
    MotionTable table = new MotionTable(2000, false);
    Map<Integer, Motion> expected = new HashMap<>();
    for (int step = 0; step < 20_000; step++) {
      int id = random.nextInt(2000);
      if (random.nextInt(4) == 0) {
        table.remove(id);
        expected.remove(id);
      } else {
        Motion motion = expected.computeIfAbsent(id, unused -> new Motion());
        motion.set(randomReport(random, random.nextInt(10)), step);
        table.put(id, motion);
      }
    }
    assertThat(table.size()).isEqualTo(expected.size());
    table.reckon(
        Nanos.SECOND,
        (ids, batch, count) -> {
          for (int i = 0; i < count; i++) {
            reckoner.reckon(expected.remove(ids[i]), Nanos.SECOND, poses);
            assertThat(values(batch, i)).containsExactly(values(poses, 0));
          }
        });
    assertThat(expected).isEmpty();
  }

  private static double[] values(Poses of, int i) {
    return new double[] {
      of.x[i], of.y[i], of.z[i], of.vx[i], of.vy[i], of.vz[i], of.psi[i], of.theta[i], of.phi[i]
    };
  }

  private static Kinematics randomReport(SplittableRandom random, int algorithm) {
    Kinematics report = new Kinematics();
    report.algorithm = algorithm;
    report.x = random.nextDouble(-7e6, 7e6);
    report.y = random.nextDouble(-7e6, 7e6);
    report.z = random.nextDouble(-7e6, 7e6);
    report.vx = random.nextFloat(-2000, 2000);
    report.vy = random.nextFloat(-300, 300);
    report.vz = random.nextFloat(-300, 300);
    report.ax = random.nextFloat(-90, 90);
    report.ay = random.nextFloat(-90, 90);
    report.az = random.nextFloat(-90, 90);
    report.psi = random.nextFloat(-7, 7);
    report.theta =
        random.nextInt(4) == 0
            ? (float) Math.copySign(Math.PI / 2, report.psi)
            : random.nextFloat(-1.6f, 1.6f);
    report.phi = random.nextFloat(-4, 4);
    float scale =
        random.nextInt(8) == 0
            ? 0
            : (float)
                Math.pow(
                    10,
                    random.nextInt(3) == 0
                        ? random.nextDouble(-13, 0)
                        : random.nextDouble(-2, 0.5));
    report.p = scale * random.nextFloat(-1, 1);
    report.q = scale * random.nextFloat(-1, 1);
    report.r = scale * random.nextFloat(-1, 1);
    return report;
  }

  /** {@code expected} is the position, then the world-to-body matrix by rows. */
  private void assertPose(int i, double[] expected, String label) {
    double missM =
        Math.sqrt(
            new Vector()
                .set(expected[0], expected[1], expected[2])
                .distanceSquaredTo(poses.x[i], poses.y[i], poses.z[i]));
    assertThat(missM).as(label).isLessThan(POSITION_M);
    double[] matrix = Integrator.worldToBody(poses.psi[i], poses.theta[i], poses.phi[i]);
    double squares = 0;
    for (int k = 0; k < 9; k++) {
      squares += Math.pow(matrix[k] - expected[3 + k], 2);
    }
    assertThat(Math.sqrt(squares / 2)).as(label).isLessThan(ATTITUDE_RAD);
  }
}
