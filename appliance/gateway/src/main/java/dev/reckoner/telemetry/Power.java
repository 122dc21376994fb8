package dev.reckoner.telemetry;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/**
 * What a Raspberry Pi's firmware says of its supply, and of slowing the processor.
 *
 * @param flags the bits of {@code vcgencmd get_throttled}, which current kernels do not show
 */
public record Power(Supply supply, Optional<Long> flags) {
  /** The supply voltage. */
  public enum Supply {
    OK,
    LOW,
    UNKNOWN;

    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  // The flags say what is so now; 16 bits up, what has been so earlier.
  private static final long UNDER_VOLTAGE = 0b0001;
  private static final long SLOWED = 0b1110;
  private static final int EARLIER_SHIFT = 16;

  /** Asks the kernel, which needs no privilege. {@code root} holds {@code sys}. */
  public static Power read(Path root) {
    Optional<Long> flags = firmwareFlags(root);
    Optional<Boolean> alarm = voltageAlarm(root);
    if (alarm.isEmpty()) {
      return flags.map(Power::ofFlags).orElse(new Power(Supply.UNKNOWN, flags));
    }
    return new Power(alarm.get() ? Supply.LOW : Supply.OK, flags);
  }

  public static Power ofFlags(long flags) {
    return new Power((flags & UNDER_VOLTAGE) == 0 ? Supply.OK : Supply.LOW, Optional.of(flags));
  }

  /** The driver polls the firmware every 2 s, and its alarm stands for any dip in that time. */
  private static Optional<Boolean> voltageAlarm(Path root) {
    // A sensor's number depends on the order in which drivers load, which may be after the box.
    return KernelFiles.list(root.resolve("sys/class/hwmon")).stream()
        .filter(
            sensor -> KernelFiles.read(sensor.resolve("name"), "rpi_volt"::equals).orElse(false))
        .findFirst()
        .flatMap(sensor -> KernelFiles.read(sensor.resolve("in0_lcrit_alarm"), Long::valueOf))
        .map(alarm -> alarm != 0);
  }

  private static Optional<Long> firmwareFlags(Path root) {
    // The firmware's device has another name on each model, but its driver does not.
    return KernelFiles.list(root.resolve("sys/bus/platform/drivers/raspberrypi-firmware")).stream()
        .map(device -> device.resolve("get_throttled"))
        .flatMap(file -> KernelFiles.read(file, text -> Long.valueOf(text, 16)).stream())
        .findFirst();
  }

  public boolean isSlowed() {
    return has(SLOWED);
  }

  /** The firmware also slows the processor for a low voltage, which is not heat. */
  public boolean isSlowedByHeat() {
    return isSlowed() && !has(UNDER_VOLTAGE);
  }

  public boolean wasLowEarlier() {
    return has(UNDER_VOLTAGE << EARLIER_SHIFT);
  }

  public boolean wasSlowedEarlier() {
    return has(SLOWED << EARLIER_SHIFT);
  }

  private boolean has(long bits) {
    return (flags.orElse(0L) & bits) != 0;
  }
}
