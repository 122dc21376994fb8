package dev.reckoner.sim.predict.fit;

import dev.reckoner.sim.model.TwoState;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Fits the two-state model to counts of PDUs in each second, as a hidden Markov model with Poisson
 * counts, by the Baum-Welch method. State 0 is low and state 1 is high.
 */
public final class TwoStateFit {
  private static final int MOST_ROUNDS = 200;
  private static final double SETTLED = 1e-4;
  private static final double TINY = 1e-6;
  private static final double STAY_S_IF_STEADY = 10;

  /** In PDUs a second, and the chance of leaving each state from one second to the next. */
  private final double[] rate = new double[2];

  private final double[] leave = {0.1, 0.1};

  // Expected totals under the current fit.
  private final double[] seconds = new double[2];
  private final double[] pdus = new double[2];
  private final double[] steps = new double[2];
  private final double[] changes = new double[2];

  private TwoStateFit() {}

  /** Takes one array of counts for each entity; together they must cover at least a second. */
  public static TwoState of(List<int[]> countsBySecond) {
    double mean = countsBySecond.stream().flatMapToInt(Arrays::stream).average().orElseThrow();
    TwoStateFit fit = new TwoStateFit();
    fit.rate[0] = 0.5 * mean + TINY;
    fit.rate[1] = 1.5 * mean + TINY;
    double moved = 1;
    for (int round = 0; round < MOST_ROUNDS && moved > SETTLED; round++) {
      moved = fit.improve(countsBySecond);
    }
    if (fit.rate[1] - fit.rate[0] < 0.1 * mean + TINY) {
      return new TwoState(mean, STAY_S_IF_STEADY, mean, STAY_S_IF_STEADY);
    }
    // From chances per second to the rates of a process that may change at any moment.
    double either = fit.leave[0] + fit.leave[1];
    double changesPerS = -Math.log(Math.max(1 - either, 0.01));
    double highShare = (mean - fit.rate[0]) / (fit.rate[1] - fit.rate[0]);
    highShare = Math.min(Math.max(highShare, 0.001), 0.999);
    return new TwoState(
        fit.rate[0],
        1 / (changesPerS * highShare),
        fit.rate[1],
        1 / (changesPerS * (1 - highShare)));
  }

  /** One round, which returns the largest share by which a parameter moved. */
  private double improve(List<int[]> countsBySecond) {
    Stream.of(seconds, pdus, steps, changes).forEach(totals -> Arrays.fill(totals, 0));
    countsBySecond.forEach(this::addExpectations);
    double moved = 0;
    for (int state = 0; state < 2; state++) {
      double newRate = pdus[state] / (seconds[state] + TINY) + TINY;
      double newLeave = Math.min(changes[state] / (steps[state] + TINY) + 100 * TINY, 1 - TINY);
      moved =
          Math.max(
              moved,
              Math.max(Math.abs(newRate / rate[state] - 1), Math.abs(newLeave / leave[state] - 1)));
      rate[state] = newRate;
      leave[state] = newLeave;
    }
    return moved;
  }

  private void addExpectations(int[] counts) {
    // Forward: the chance of the high state, given the counts so far.
    double[] high = new double[counts.length];
    double logRatio = Math.log(rate[1] / rate[0]);
    double prior = leave[0] / (leave[0] + leave[1]);
    for (int t = 0; t < counts.length; t++) {
      high[t] = prior / (prior + (1 - prior) * Math.exp(rate[1] - rate[0] - counts[t] * logRatio));
      prior = highNext(high[t]);
    }
    // Backward: the same chance given all the counts, and the chance of each change of state.
    for (int t = counts.length - 1; t >= 0; t--) {
      if (t < counts.length - 1) {
        double expected = highNext(high[t]);
        double rose = (1 - high[t]) * leave[0] * high[t + 1] / expected;
        double fell = high[t] * leave[1] * (1 - high[t + 1]) / (1 - expected);
        high[t] = high[t + 1] - rose + fell;
        add(steps, high[t], 1);
        changes[0] += rose;
        changes[1] += fell;
      }
      add(seconds, high[t], 1);
      add(pdus, high[t], counts[t]);
    }
  }

  private double highNext(double highNow) {
    return highNow * (1 - leave[1]) + (1 - highNow) * leave[0];
  }

  private static void add(double[] totals, double high, int amount) {
    totals[0] += (1 - high) * amount;
    totals[1] += high * amount;
  }
}
