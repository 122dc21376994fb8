package dev.reckoner.sim.model;

import java.util.SplittableRandom;

/** The bounds of a quantity that is drawn at random. */
public record Range(double least, double most) {
  public double draw(SplittableRandom random) {
    return least + (most - least) * random.nextDouble();
  }
}
