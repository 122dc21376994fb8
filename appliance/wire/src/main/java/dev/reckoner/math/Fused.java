package dev.reckoner.math;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;

/** Multiply-add in one instruction, which nearly halves the cost of a polynomial. */
public final class Fused {
  /** Without the instruction, {@link Math#fma} is hundreds of times slower than two steps. */
  private static final boolean IN_HARDWARE =
      "aarch64".equals(System.getProperty("os.arch"))
          || Boolean.parseBoolean(
              ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                  .getVMOption("UseFMA")
                  .getValue());

  private Fused() {}

  /** a·b + c. */
  public static double fma(double a, double b, double c) {
    return IN_HARDWARE ? Math.fma(a, b, c) : a * b + c;
  }

  /** a·b + c, in floats. */
  public static float fmaf(float a, float b, float c) {
    return IN_HARDWARE ? Math.fma(a, b, c) : a * b + c;
  }
}
