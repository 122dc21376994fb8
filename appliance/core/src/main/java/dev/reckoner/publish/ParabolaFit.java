package dev.reckoner.publish;

import dev.reckoner.math.Vector;

/**
 * The rates of a {@link Trend} at its newest sample, by least squares over as many samples as one
 * parabola explains. That is the last four if they are exact, and seconds of them if they are
 * noisy. Reused for any number of trends.
 */
final class ParabolaFit {
  /** Beyond the first three, no sample is used that is older than this. */
  private static final double LONGEST_S = 2.5;

  /** A term is kept if its square is this many times its variance. */
  private static final double SIGNIFICANT = 4;

  /** The first derivative. */
  final Vector rate = new Vector();

  /** The second derivative. */
  final Vector bend = new Vector();

  // Sums of the change since the newest sample: plain, times t, and times t².
  private final Vector sum = new Vector();
  private final Vector sumT = new Vector();
  private final Vector sumTt = new Vector();
  private final Vector change = new Vector();
  private final Vector slope = new Vector();
  private final Vector curve = new Vector();

  // Sums of the powers of t, and of the squared changes.
  private double n, t1, t2, t3, t4, squares;

  ParabolaFit of(double[] samples, int count, double noiseVariance) {
    n = t1 = t2 = t3 = t4 = squares = 0;
    sum.set(0, 0, 0);
    sumT.set(sum);
    sumTt.set(sum);
    rate.set(sum);
    bend.set(sum);
    for (int at = 0; at < count * Trend.STRIDE; at += Trend.STRIDE) {
      double t = samples[at] - samples[0];
      if (n >= 3 && t < -LONGEST_S) {
        break;
      }
      change.set(
          samples[at + 1] - samples[1], samples[at + 2] - samples[2], samples[at + 3] - samples[3]);
      include(t);
      if (n == 2) {
        rate.addScaled(change, 1 / t);
      } else if (n > 2) {
        takeIfItFits(noiseVariance);
      }
    }
    return this;
  }

  /** How far the fitted curve moves in the given time. */
  void changeAfter(double seconds, Vector into) {
    into.set(0, 0, 0).addScaled(rate, seconds).addScaled(bend, seconds * seconds / 2);
  }

  private void include(double t) {
    n++;
    t1 += t;
    t2 += t * t;
    t3 += t * t * t;
    t4 += t * t * t * t;
    squares += change.dot(change);
    sum.addScaled(change, 1);
    sumT.addScaled(change, t);
    sumTt.addScaled(change, t * t);
  }

  /** Uses the orthogonal terms 1, t - mean and t² - lean × t - rest, so that each stands alone. */
  private void takeIfItFits(double noiseVariance) {
    double mean = t1 / n;
    double lineNorm = t2 - mean * t1;
    double lean = (t3 - mean * t2) / lineNorm;
    double rest = t2 / n - lean * mean;
    double curveNorm = t4 - lean * t3 - rest * t2;
    slope.set(sumT).addScaled(sum, -mean);
    curve.set(sumTt).addScaled(sumT, -lean).addScaled(sum, -rest);
    double byLine = slope.dot(slope) / lineNorm;
    double byCurve = curve.dot(curve) / curveNorm;
    double unexplained = squares - sum.dot(sum) / n - byLine - byCurve;
    boolean fits = n == 3 || unexplained <= (1.5 * (n - 3) + 4) * noiseVariance;
    if (!fits || !(curveNorm > 0)) {
      return;
    }
    boolean bends = byCurve > SIGNIFICANT * noiseVariance;
    boolean moves = bends || byLine > SIGNIFICANT * noiseVariance;
    bend.set(0, 0, 0).addScaled(curve, bends ? 2 / curveNorm : 0);
    rate.set(0, 0, 0).addScaled(slope, moves ? 1 / lineNorm : 0).addScaled(bend, -lean / 2);
  }
}
