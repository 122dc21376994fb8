package dev.reckoner.config;

import java.util.Locale;
import java.util.Set;

/** What a GPIO line of the front panel is for. */
public enum Pin {
  RUNNING(17),
  TRAFFIC(27),
  HOST(22),
  FAULT(23),
  PASS_THROUGH(24),
  BUTTON(25),
  SYNC(18);

  public static final Set<Pin> LEDS = Set.of(RUNNING, TRAFFIC, HOST, FAULT, PASS_THROUGH);

  private final int defaultGpio;

  Pin(int defaultGpio) {
    this.defaultGpio = defaultGpio;
  }

  /** The Broadcom number, which is not the place on the header. */
  public int defaultGpio() {
    return defaultGpio;
  }

  /** The key in {@code [panel]}. */
  public String key() {
    return name().toLowerCase(Locale.ROOT) + "_gpio";
  }
}
