package dev.reckoner.sim.model;

import dev.reckoner.input.BadInputException;
import java.math.BigDecimal;

/** Refuses a setting that is out of range, in words that a user can act on. */
public final class Bounds {
  private Bounds() {}

  public static double check(String what, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw new BadInputException(
          what + " must be from " + plain(least) + " to " + plain(most) + ", not " + plain(value));
    }
    return value;
  }

  /** A number as a user would type it: no exponent and no trailing zeros. */
  public static String plain(double value) {
    return Math.abs(value) < 1e15
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }
}
