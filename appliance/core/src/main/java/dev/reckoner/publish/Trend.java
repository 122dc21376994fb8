package dev.reckoner.publish;

import dev.reckoner.math.Vector;

/**
 * The recent samples of one vector, from which {@link ParabolaFit} finds its rates. It learns how
 * noisy they are, and takes jumps out of them, so that a teleport does not pass for speed.
 */
final class Trend {
  /**
   * What a kind of vector can be expected to do, in its own unit and seconds.
   *
   * @param mostRate a faster change between the first two samples is a jump
   * @param usualBend the second derivative that needs no second sample to bear it out
   */
  record Habit(double mostRate, double usualBend) {}

  /** A sample is its time, then x, y and z. */
  static final int STRIDE = 4;

  private static final int SAMPLES = 32;

  /** So many of the newest samples are all kept. Older ones are thinned, to reach further back. */
  private static final int DENSE_SAMPLES = 12;

  private static final double THINNED_STEP_S = 0.09;

  /** Samples closer than this say more about the host's scheduler than about the motion. */
  private static final double LEAST_STEP_S = 0.002;

  private static final double STILL_AFTER_S = 0.1;
  private static final double JUMP_SIGMAS = 6;
  private static final int NOISE_SAMPLES = 32;

  /** Two jumps in a row that agree to this cosine are a new rate. */
  private static final double SAME_WAY = 0.7;

  /** The newest first. */
  private final double[] samples = new double[SAMPLES * STRIDE];

  private final Vector miss = new Vector();

  /** The last sample's jump; zero if it made none. */
  private final Vector lastJump = new Vector();

  private Habit habit;
  private int count;
  private double nowS;
  private double changedAtS;
  private double noiseVariance;
  private int noiseSamples;

  Trend(Habit habit) {
    this.habit = habit;
  }

  /** Forgets every sample. */
  void reset(Habit newHabit) {
    habit = newHabit;
    count = noiseSamples = 0;
    nowS = changedAtS = noiseVariance = 0;
    lastJump.set(0, 0, 0);
  }

  Habit habit() {
    return habit;
  }

  void add(double stepS, Vector value, ParabolaFit fit) {
    nowS += stepS;
    if (count > 0 && nowS - samples[0] < LEAST_STEP_S) {
      return;
    }
    if (count > 0) {
      judge(value, fit);
    }
    boolean thins =
        count > DENSE_SAMPLES + 1
            && timeS(DENSE_SAMPLES) - timeS(DENSE_SAMPLES + 1) < THINNED_STEP_S;
    int moved = thins ? DENSE_SAMPLES : Math.min(count++, SAMPLES - 1);
    count = Math.min(count, SAMPLES);
    System.arraycopy(samples, 0, samples, STRIDE, moved * STRIDE);
    samples[0] = nowS;
    put(0, value);
  }

  /** Leaves the rates at the newest sample in {@code fit}. */
  ParabolaFit fit(ParabolaFit fit) {
    return fit.of(samples, count, noiseVariance);
  }

  /** Makes the earlier samples lead up to this one, if they do not. */
  private void judge(Vector value, ParabolaFit fit) {
    boolean wasStill = samples[0] - changedAtS >= STILL_AFTER_S;
    if (value.distanceSquaredTo(samples[1], samples[2], samples[3]) > 0) {
      changedAtS = nowS;
    } else if (nowS - changedAtS >= STILL_AFTER_S) {
      // Whatever led here is over, and every rate is exactly 0.
      for (int i = 0; i < count; i++) {
        put(i, value);
      }
      lastJump.set(0, 0, 0);
      return;
    }
    if (!isSurprising(value) && !wasStill) {
      lastJump.set(0, 0, 0);
      return;
    }
    double stepS = nowS - samples[0];
    fit(fit).changeAfter(stepS, miss);
    miss.set(
        value.x - samples[1] - miss.x,
        value.y - samples[2] - miss.y,
        value.z - samples[3] - miss.z);
    if (miss.dot(lastJump) > SAME_WAY * miss.length() * lastJump.length()) {
      count = 1;
      lastJump.set(0, 0, 0);
      return;
    }
    lastJump.set(miss);
    for (int at = 0; at < count * STRIDE; at += STRIDE) {
      samples[at + 1] += miss.x;
      samples[at + 2] += miss.y;
      samples[at + 3] += miss.z;
    }
  }

  /** Compares the value with the curve through the last three samples, and learns the noise. */
  private boolean isSurprising(Vector value) {
    int points = Math.min(count, 3);
    // The variance of the miss, in units of one sample's.
    double gain = 1;
    miss.set(0, 0, 0);
    for (int i = 0; i < points; i++) {
      double weight = 1;
      for (int other = 0; other < points; other++) {
        weight *= other == i ? 1 : (nowS - timeS(other)) / (timeS(i) - timeS(other));
      }
      int at = i * STRIDE;
      miss.x += weight * (value.x - samples[at + 1]);
      miss.y += weight * (value.y - samples[at + 2]);
      miss.z += weight * (value.z - samples[at + 3]);
      gain += weight * weight;
    }
    double stepS = nowS - samples[0];
    if (points == 1) {
      return miss.length() > habit.mostRate() * stepS;
    }
    double allowed =
        habit.usualBend() * stepS * stepS + JUMP_SIGMAS * Math.sqrt(noiseVariance * gain);
    if (points == 3) {
      double noise = Math.min(miss.length(), allowed);
      noiseSamples = Math.min(noiseSamples + 1, NOISE_SAMPLES);
      noiseVariance += (noise * noise / gain - noiseVariance) / noiseSamples;
    }
    return miss.length() > allowed;
  }

  private double timeS(int sample) {
    return samples[sample * STRIDE];
  }

  private void put(int sample, Vector value) {
    samples[sample * STRIDE + 1] = value.x;
    samples[sample * STRIDE + 2] = value.y;
    samples[sample * STRIDE + 3] = value.z;
  }
}
