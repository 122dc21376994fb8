package dev.reckoner.math;

/**
 * Turns quaternions into Euler angles, many at a time.
 *
 * <p>With u = (w - y) + i(z + x) and v = (w + y) + i(z - x), ψ is the argument of uv, φ is that of
 * u·conj(v), and cos θ is |u||v|. Unlike the usual arcsine, this stays exact as a rotation at
 * vertical pitch, so floats are enough. The work is split into small loops without branches,
 * because those are what the JIT vectorises.
 */
public final class EulerBatch {
  private static final float HALF_PI = (float) (Math.PI / 2);

  /** Keeps u and v off zero at exactly vertical pitch, where their product would lose the turn. */
  private static final float NUDGE = 1e-12f;

  public final float[] psi;
  public final float[] theta;
  public final float[] phi;

  private final float[] w, x, y, z;
  private final float[] uRe;
  private final float[] uIm;
  private final float[] vRe;
  private final float[] vIm;
  private final float[] cosTheta;
  private final float[] ratio;

  public EulerBatch(int capacity) {
    psi = new float[capacity];
    theta = new float[capacity];
    phi = new float[capacity];
    w = new float[capacity];
    x = new float[capacity];
    y = new float[capacity];
    z = new float[capacity];
    uRe = new float[capacity];
    uIm = new float[capacity];
    vRe = new float[capacity];
    vIm = new float[capacity];
    cosTheta = new float[capacity];
    ratio = new float[capacity];
  }

  public void set(int index, Quaternion attitude) {
    set(index, attitude.w, attitude.x, attitude.y, attitude.z);
  }

  public void set(int index, double w, double x, double y, double z) {
    this.w[index] = (float) w;
    this.x[index] = (float) x;
    this.y[index] = (float) y;
    this.z[index] = (float) z;
  }

  public Quaternion get(int index, Quaternion into) {
    return into.set(w[index], x[index], y[index], z[index]);
  }

  /** The array of every quaternion's w, x, y or z, for 0 to 3. */
  public float[] component(int part) {
    return part == 0 ? w : part == 1 ? x : part == 2 ? y : z;
  }

  /** Fills the first {@code count} angles from the quaternions set. */
  public void solve(int count) {
    differenceAndSum(w, y, NUDGE, uRe, vRe, count);
    differenceAndSum(z, x, 0, vIm, uIm, count);
    squaredLengths(uRe, uIm, psi, count);
    squaredLengths(vRe, vIm, phi, count);
    pitchRatios(psi, phi, cosTheta, ratio, count);
    twiceArctangents(ratio, theta, count);
    products(uRe, uIm, vRe, vIm, 1, ratio, psi, count);
    arguments(ratio, psi, cosTheta, count);
    products(uRe, uIm, vRe, vIm, -1, ratio, phi, count);
    arguments(ratio, phi, cosTheta, count);
  }

  private static void differenceAndSum(
      float[] a, float[] b, float nudge, float[] difference, float[] sum, int count) {
    for (int i = 0; i < count; i++) {
      float total = a[i] + b[i] + nudge;
      difference[i] = a[i] - b[i] + nudge;
      sum[i] = total;
    }
  }

  private static void squaredLengths(float[] re, float[] im, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = re[i] * re[i] + im[i] * im[i];
    }
  }

  /** The tangent of half the pitch, from |u|² = 1 - sin θ and |v|² = 1 + sin θ. */
  private static void pitchRatios(float[] uu, float[] vv, float[] cos, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      float c = (float) Math.sqrt(uu[i] * vv[i]) + 1e-21f;
      cos[i] = c;
      out[i] = (vv[i] - uu[i]) / (uu[i] + vv[i] + c + c);
    }
  }

  private static void products(
      float[] aRe,
      float[] aIm,
      float[] bRe,
      float[] bIm,
      float bImSign,
      float[] re,
      float[] im,
      int count) {
    for (int i = 0; i < count; i++) {
      float b = bIm[i] * bImSign;
      re[i] = aRe[i] * bRe[i] - aIm[i] * b;
      im[i] = aIm[i] * bRe[i] + aRe[i] * b;
    }
  }

  /** Replaces {@code im} by atan2(im, re) = ±(π/2 - 2 atan(re / (length + |im|))). */
  private static void arguments(float[] re, float[] im, float[] length, int count) {
    for (int i = 0; i < count; i++) {
      re[i] = re[i] / (length[i] + Math.abs(im[i]));
    }
    twiceArctangents(re, re, count);
    for (int i = 0; i < count; i++) {
      float sign = Math.max(-1f, Math.min(1f, im[i] * 1e37f + 1f));
      im[i] = sign * (HALF_PI - re[i]);
    }
  }

  /** 2 atan(t) for t within ±1, to 1.3e-7. */
  private static void twiceArctangents(float[] in, float[] out, int count) {
    for (int i = 0; i < count; i++) {
      float t = in[i];
      float s = t * t;
      float sum = 0.04756104f - s * 0.009119584f;
      sum = Fused.fmaf(sum, s, -0.11765951f);
      sum = Fused.fmaf(sum, s, 0.19737731f);
      sum = Fused.fmaf(sum, s, -0.2800658f);
      sum = Fused.fmaf(sum, s, 0.39933923f);
      sum = Fused.fmaf(sum, s, -0.6666362f);
      out[i] = t * Fused.fmaf(sum, s, 1.9999998f);
    }
  }
}
