package dev.reckoner.math;

import static dev.reckoner.math.Fused.fma;

/** Loops over whole arrays, each small enough for the JIT to vectorise. */
public final class Loops {
  private Loops() {}

  public static void narrow(double[] in, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = (float) in[i];
    }
  }

  /** The arctangent of each value within ±1, to 7e-13. The arrays must differ. */
  public static void arctangents(double[] in, double[] out, int count) {
    for (int i = 0; i < count; i++) {
      double s = in[i] * in[i];
      double sum = fma(-0.0002298732192649144, s, 0.0019134096206882404);
      sum = fma(sum, s, -0.007488921541058431);
      sum = fma(sum, s, 0.018605161249678544);
      sum = fma(sum, s, -0.03373537416662979);
      sum = fma(sum, s, 0.04925430280372021);
      sum = fma(sum, s, -0.06300643063943734);
      out[i] = fma(sum, s, 0.07589444926186133);
    }
    for (int i = 0; i < count; i++) {
      double s = in[i] * in[i];
      double sum = fma(out[i], s, -0.0907035790634458);
      sum = fma(sum, s, 0.11108320079881703);
      sum = fma(sum, s, -0.14285473213258715);
      sum = fma(sum, s, 0.1999998810151117);
      sum = fma(sum, s, -0.3333333305713201);
      out[i] = in[i] * fma(sum, s, 0.9999999999808452);
    }
  }
}
