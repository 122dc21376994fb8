package dev.reckoner.doctor;

import dev.reckoner.panel.Gpio;
import dev.reckoner.panel.PanelSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks the clock, the pins and the power. */
final class BoardChecks {
  private static final String FIRMWARE = "sys/bus/platform/drivers/raspberrypi-firmware/";

  // The firmware's flags say what is so now; 16 bits up, what has been since boot.
  private static final int UNDER_VOLTAGE = 0b0001;
  private static final int SLOWED = 0b1110;
  private static final int SINCE_BOOT_SHIFT = 16;

  private BoardChecks() {}

  static Finding clock(Machine machine) {
    String check = "clock";
    Optional<String> answer =
        machine.ask("timedatectl", "show", "--property=NTPSynchronized", "--value");
    if (answer.isEmpty()) {
      return Finding.skipped(check, "timedatectl does not answer, so synchronisation is unknown");
    }
    return answer.get().equals("yes")
        ? Finding.ok(check, "synchronised")
        : Finding.warning(
            check,
            "not synchronised: dead reckoning is not harmed, but dates in logs and captures may be wrong, and TLS may refuse the broker",
            "set NTP= in /etc/systemd/timesyncd.conf to the site's time server, then: sudo timedatectl set-ntp true; sudo systemctl restart systemd-timesyncd");
  }

  static Finding gpio(PanelSettings panel, Machine machine) {
    String check = "gpio";
    Path devices = machine.file("dev").toPath();
    boolean present = !Gpio.chips(devices).isEmpty();
    if (!panel.enabled()) {
      return Finding.skipped(
          check,
          present ? "the panel is off; a [panel] table turns it on" : "this machine has none");
    }
    if (!present) {
      return Finding.problem(
          check,
          "the panel is on, but this machine has no GPIO",
          "remove [panel], or set enabled = false in it");
    }
    // The service's user counts, and root, who runs this, could open anything.
    Optional<String> groups = machine.ask("id", "--name", "--groups", "reckoner");
    if (groups.isPresent() && !List.of(groups.get().split(" ")).contains("gpio")) {
      return Finding.problem(
          check,
          "the user reckoner is not in the group gpio",
          "sudo usermod --append --groups gpio reckoner; sudo systemctl restart reckoner");
    }
    return Gpio.obstacle(devices)
        .map(
            why ->
                Finding.problem(
                    check, why, "sudo usermod --append --groups gpio $USER, and log in again"))
        .orElse(Finding.ok(check, "the pins can be opened"));
  }

  static Finding power(Machine machine) {
    String check = "power";
    Optional<Integer> reading =
        Stream.of(Objects.requireNonNullElse(machine.file(FIRMWARE).list(), new String[0]))
            .flatMap(node -> machine.text(FIRMWARE + node + "/get_throttled").stream())
            .findFirst()
            .or(
                () ->
                    machine
                        .ask("vcgencmd", "get_throttled")
                        .map(text -> text.replace("throttled=0x", "")))
            .filter(text -> text.matches("\\p{XDigit}{1,7}"))
            .map(text -> Integer.parseInt(text, 16));
    if (reading.isEmpty()) {
      return Finding.skipped(check, "no Raspberry Pi firmware answers");
    }
    int now = reading.get();
    int sinceBoot = now >> SINCE_BOOT_SHIFT;
    String supply = "use the official power supply, and no extension of its cable";
    String cooling = "fit a heat sink or fan, and clear the case's vents";
    if ((now & UNDER_VOLTAGE) != 0) {
      return Finding.problem(check, "the supply voltage is too low", supply);
    }
    if ((now & SLOWED) != 0) {
      return Finding.problem(check, "the board is hot, and has slowed itself", cooling);
    }
    if ((sinceBoot & UNDER_VOLTAGE) != 0) {
      return Finding.warning(check, "the supply voltage has been too low since boot", supply);
    }
    return (sinceBoot & SLOWED) != 0
        ? Finding.warning(check, "heat has slowed the board since boot", cooling)
        : Finding.ok(check, "no throttling since boot");
  }
}
