package dev.reckoner.sim.harm;

import dev.reckoner.sim.harm.Course.Xyz;
import java.util.SplittableRandom;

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
    algorithm = random.nextInt(2, 6);
    hasTurret = random.nextInt(3) == 0;
    topSpeed = new double[] {0, 5, 20, 300, 300}[random.nextInt(5)];
    Xyz place = new Xyz(6_378_137, 0, 0).plus(direction(random), 20_000);
    path =
        new Course(
            nowS,
            place,
            Xyz.ZERO.plus(direction(random), topSpeed),
            Xyz.ZERO,
            random.nextDouble(-3, 3),
            0,
            hasTurret ? random.nextDouble(0.1, 3) : 0,
            0);
  }

  private static Xyz direction(SplittableRandom random) {
    Xyz any = new Xyz(random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
    return Xyz.ZERO.plus(any, 1 / any.length());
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
    Xyz toNewCourse = Xyz.ZERO.plus(direction(random), topSpeed).plus(now.velocity(), -1);
    path =
        new Course(
            nowS,
            now.position(),
            now.velocity(),
            Xyz.ZERO.plus(toNewCourse, steady ? 0 : 0.05),
            now.yaw(),
            steady ? 0 : random.nextDouble(-0.2, 0.2),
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
