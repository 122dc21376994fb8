package dev.reckoner.sim.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers as people read them. JSON and CSV keep every digit instead. */
public final class Numbers {
  private static final MathContext FOUR_DIGITS = new MathContext(4);
  private static final int MOST_DECIMALS = 6;

  private Numbers() {}

  /** To four significant digits and at most six decimals, with every whole digit kept. */
  public static String brief(double value) {
    if (!Double.isFinite(value)) {
      return "-";
    }
    BigDecimal exact = BigDecimal.valueOf(value);
    int decimals = Math.min(Math.max(exact.round(FOUR_DIGITS).scale(), 0), MOST_DECIMALS);
    return exact.setScale(decimals, RoundingMode.HALF_UP).stripTrailingZeros().toPlainString();
  }
}
