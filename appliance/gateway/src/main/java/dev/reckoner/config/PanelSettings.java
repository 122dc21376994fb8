package dev.reckoner.config;

import dev.reckoner.input.TomlSection;
import dev.reckoner.math.Nanos;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/**
 * The {@code [panel]} table. Without one no pin is touched, as other hardware may be on them.
 *
 * @param gpios the lines in use; {@link Pin#SYNC} is there only if the pulse is on
 */
public record PanelSettings(
    boolean enabled,
    Map<Pin, Integer> gpios,
    long syncPulseNanos,
    long longPressNanos,
    Path saveFolder) {
  // GPIO 0 and 1 are reserved for the identity chip of an add-on board.
  private static final int FIRST_GPIO = 2;
  private static final int LAST_GPIO = 27;

  public static PanelSettings read(TomlSection root) {
    TomlSection section = root.section("panel");
    boolean enabled = section.bool("enabled", root.has("panel"));
    boolean sync = section.bool("sync", section.has(Pin.SYNC.key()));
    Map<Pin, Integer> gpios = new EnumMap<>(Pin.class);
    for (Pin pin : Pin.values()) {
      gpios.put(pin, section.integer(pin.key(), pin.defaultGpio(), FIRST_GPIO, LAST_GPIO));
    }
    if (!sync) {
      gpios.remove(Pin.SYNC);
    }
    refuseSharedLines(section, gpios);
    return new PanelSettings(
        enabled,
        Map.copyOf(gpios),
        Nanos.ofSeconds(section.number("sync_pulse_ms", 1, 0.1, 3) / 1000),
        Nanos.ofSeconds(section.number("long_press_s", 3, 0.5, 30)),
        section.text("save_folder", "/var/lib/reckoner", section::resolve));
  }

  private static void refuseSharedLines(TomlSection section, Map<Pin, Integer> gpios) {
    Map<Integer, Pin> users = new HashMap<>();
    gpios.forEach(
        (pin, gpio) -> {
          Pin other = users.put(gpio, pin);
          if (other != null) {
            throw section.problem(
                (section.has(pin.key()) ? pin : other).key(),
                "GPIO " + gpio + " is both " + other.key() + " and " + pin.key());
          }
        });
  }
}
