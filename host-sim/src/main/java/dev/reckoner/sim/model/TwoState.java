package dev.reckoner.sim.model;

import dev.reckoner.math.Nanos;
import java.util.SplittableRandom;

/** The distribution model: an entity with no position, which is by turns quiet and busy. */
public record TwoState(double lowRateHz, double lowMeanS, double highRateHz, double highMeanS) {
  public double highShare() {
    return highMeanS / (lowMeanS + highMeanS);
  }

  /** One entity, which starts in either state as often as it would be found there. */
  public final class Source {
    private final SplittableRandom random;
    private boolean high;
    private double changeAtS;

    public Source(SplittableRandom random) {
      this.random = random;
      high = random.nextDouble() < highShare();
      changeAtS = stayS();
    }

    private double stayS() {
      return (high ? highMeanS : lowMeanS) * random.nextExponential();
    }

    /** Whether the frame at this time sends a PDU. */
    public boolean sends(long nanos, double frameRateHz) {
      while (Nanos.toSeconds(nanos) >= changeAtS) {
        high = !high;
        changeAtS += stayS();
      }
      return random.nextDouble() * frameRateHz < (high ? highRateHz : lowRateHz);
    }
  }
}
