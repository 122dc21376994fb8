package dev.reckoner.sim.harm;

import dev.reckoner.sim.oracle.Flight;
import java.util.SplittableRandom;
import org.apache.commons.math3.geometry.euclidean.threed.Vector3D;

/** The truth about one entity. In a clash, two vehicles have the same key. */
final class Vehicle {
  /** Exercise, site, application and number, 16 bits each. */
  final long key;

  final int algorithm;
  final boolean hasTurret;
  private final double topSpeed;
  private Course path;
  private boolean frozen;
  boolean gone;
  boolean clashes;
  double frozenAtS = -1;
  int appearance;

  // What its present sender knows of it.
  Course reported;
  int reportedAppearance;
  double describedAtS;
  int clock;

  Vehicle(long key, SplittableRandom random, double nowS) {
    this.key = key;
    algorithm = random.nextInt(1, 10);
    hasTurret = random.nextInt(3) == 0;
    topSpeed =
        algorithm == Flight.STATIC ? 0 : new double[] {0, 5, 20, 300, 300}[random.nextInt(5)];
    Flight flight =
        new Flight(
            Flight.RVW,
            new Vector3D(6_378_137, 0, 0).add(anyWay(random, 20_000)),
            anyWay(random, topSpeed),
            Vector3D.ZERO,
            Flight.euler(
                random.nextDouble(-3, 3), random.nextDouble(-1.57, 1.57), random.nextDouble(-3, 3)),
            Vector3D.ZERO);
    path = new Course(nowS, flight, hasTurret ? random.nextDouble(0.1, 3) : 0, 0);
  }

  private static Vector3D anyWay(SplittableRandom random, double length) {
    return new Vector3D(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
        .normalize()
        .scalarMultiply(length);
  }

  int exercise() {
    return (int) (key >>> 48);
  }

  boolean isFast() {
    return topSpeed > 100;
  }

  boolean isFrozen() {
    return frozen;
  }

  Course at(double timeS) {
    return frozen ? path.still().redated(timeS) : path.at(timeS);
  }

  void manoeuvre(SplittableRandom random, double nowS) {
    if (frozen) {
      return;
    }
    Course now = path.at(nowS);
    boolean steady = topSpeed == 0 || random.nextBoolean();
    Flight was = now.flight();
    Vector3D toNewCourse = anyWay(random, topSpeed).subtract(was.velocity());
    path =
        new Course(
            nowS,
            new Flight(
                Flight.RVW,
                was.position(),
                was.velocity(),
                toNewCourse.scalarMultiply(steady ? 0 : 0.05),
                was.attitude(),
                anyWay(random, steady ? 0 : random.nextDouble(0.001, 0.2))),
            now.turret(),
            hasTurret && random.nextBoolean() ? random.nextDouble(-0.4, 0.4) : 0);
  }

  void setFrozen(boolean freeze, double nowS) {
    if (freeze != frozen) {
      path = freeze ? path.at(nowS) : path.redated(nowS);
      frozen = freeze;
      frozenAtS = nowS;
    }
  }
}
