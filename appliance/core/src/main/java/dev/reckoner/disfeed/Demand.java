package dev.reckoner.disfeed;

import dev.reckoner.math.Nanos;

/** What one kind of traffic asks of the cap, told apart into bursts and a load that lasts. */
final class Demand {
  static final int LASTING_S = 4;

  private static final int STEPS_PER_SECOND = 4;
  private static final long STEP_NANOS = Nanos.SECOND / STEPS_PER_SECOND;

  /** How far the mean of a steady load may be above its quietest second. */
  private static final double UNEVENNESS = 1.25;

  // In packets, the newest step first.
  private final double[] arrived = new double[LASTING_S * STEPS_PER_SECOND];
  private final double[] leftWaiting = new double[arrived.length];

  private double arriving;
  private long stepEndNanos;
  private double meanPerSecond;
  private double lastingPerSecond;

  void add(double packets) {
    arriving += packets;
  }

  /**
   * Call once a frame. What still waits is demand too, so a salvo that takes long to send lasts.
   */
  void advance(double packetsWaiting, long nowNanos) {
    if (nowNanos < stepEndNanos) {
      return;
    }
    long steps = 1 + (nowNanos - stepEndNanos) / STEP_NANOS;
    stepEndNanos += steps * STEP_NANOS;
    for (long step = Math.min(steps, arrived.length); step > 0; step--) {
      push(arrived, arriving / steps);
      push(leftWaiting, packetsWaiting);
    }
    arriving = 0;
    double total = 0;
    double least = Double.MAX_VALUE;
    for (int first = 0; first < arrived.length; first += STEPS_PER_SECOND) {
      double second = leftWaiting[first];
      for (int step = first; step < first + STEPS_PER_SECOND; step++) {
        second += arrived[step];
      }
      total += second;
      least = Math.min(least, second);
    }
    meanPerSecond = total / LASTING_S;
    lastingPerSecond = Math.min(meanPerSecond, UNEVENNESS * least);
  }

  double meanPerSecond() {
    return meanPerSecond;
  }

  private static void push(double[] steps, double newest) {
    System.arraycopy(steps, 0, steps, 1, steps.length - 1);
    steps[0] = newest;
  }

  /**
   * The rate that has held through each of the last few seconds. It is 0 a second after its end.
   */
  double lastingPerSecond() {
    return lastingPerSecond;
  }
}
