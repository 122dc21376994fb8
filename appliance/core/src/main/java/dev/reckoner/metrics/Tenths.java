package dev.reckoner.metrics;

import dev.reckoner.math.Nanos;
import java.math.BigDecimal;

/**
 * Numbers to one decimal, for the box's thread. The first {@code String.format} of a number would
 * cost it several milliseconds, in loading the classes of locales.
 */
public final class Tenths {
  private Tenths() {}

  public static String of(double value) {
    return BigDecimal.valueOf(Math.round(10 * value), 1).toPlainString();
  }

  /** Such as {@code 1.5 s ago}. */
  public static String ago(long nanos) {
    return of(Nanos.toSeconds(nanos)) + " s ago";
  }
}
