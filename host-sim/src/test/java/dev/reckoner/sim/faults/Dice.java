package dev.reckoner.sim.faults;

import dev.reckoner.math.Nanos;
import java.util.SplittableRandom;

/** Every choice of a run, drawn from one seed. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  boolean chance(double share) {
    return random.nextDouble() < share;
  }

  /** Both ends are included. */
  int from(int least, int most) {
    return random.nextInt(least, most + 1);
  }

  int oneOf(int... choices) {
    return choices[random.nextInt(choices.length)];
  }

  double within(double most) {
    return random.nextDouble(-most, most);
  }

  long nanos(double leastS, double mostS) {
    return Nanos.ofSeconds(random.nextDouble(leastS, mostS));
  }

  long seed() {
    return random.nextLong();
  }
}
