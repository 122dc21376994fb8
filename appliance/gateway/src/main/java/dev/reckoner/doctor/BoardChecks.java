package dev.reckoner.doctor;

import dev.reckoner.config.PanelSettings;
import dev.reckoner.panel.Gpio;
import dev.reckoner.telemetry.Alarm;
import dev.reckoner.telemetry.BoxFigure;
import dev.reckoner.telemetry.Power;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks the clock, the pins and the power. */
final class BoardChecks {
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

  /** {@code status} is the running box's, or empty. */
  static Finding gpio(PanelSettings panel, Map<String, Object> status, Machine machine) {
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
    Optional<String> obstacle = Gpio.obstacle(devices);
    if (obstacle.isPresent()) {
      return Finding.problem(
          check, obstacle.get(), "sudo usermod --append --groups gpio $USER, and log in again");
    }
    Optional<String> failure = Gpio.rehearse(panel.gpios());
    if (failure.isPresent()) {
      return Finding.problem(
          check,
          "the panel cannot start: " + failure.get(),
          "choose lines in [panel] that `gpioinfo` shows as unused on the header's chip, or set enabled = false");
    }
    String alarms = String.valueOf(status.get(BoxFigure.ALARMS.key()));
    return List.of(alarms.split(",")).contains(Alarm.PANEL.key())
        ? Finding.problem(
            check,
            "the pins can be opened, but the running box's panel has failed",
            "`journalctl -u reckoner` says why; mend that, and restart the box")
        : Finding.ok(check, "the pins can be opened");
  }

  /** Only vcgencmd remembers back to boot: the kernel clears its own copy every 2 s. */
  static Optional<Power> powerSinceBoot(Machine machine) {
    return machine
        .ask("vcgencmd", "get_throttled")
        .filter(text -> text.matches("throttled=0x\\p{XDigit}{1,8}"))
        .map(text -> Power.ofFlags(Long.decode(text.replace("throttled=", ""))));
  }

  static Finding power(Machine machine) {
    String check = "power";
    Optional<Power> sinceBoot = powerSinceBoot(machine);
    Power power = sinceBoot.orElseGet(() -> Power.read(machine.root().toPath()));
    if (power.supply() == Power.Supply.UNKNOWN) {
      return Finding.skipped(check, "unknown, as no Raspberry Pi firmware answers");
    }
    String supply = "use the official power supply, and no extension of its cable";
    String cooling = "fit a heat sink or fan, and clear the case's vents";
    if (power.supply() == Power.Supply.LOW) {
      return Finding.problem(check, "the supply voltage is too low", supply);
    }
    if (power.isSlowedByHeat()) {
      return Finding.problem(check, "the board is hot, and has slowed itself", cooling);
    }
    if (power.wasLowEarlier()) {
      return Finding.warning(check, "the supply voltage has been too low since boot", supply);
    }
    if (power.wasSlowedEarlier()) {
      return Finding.warning(check, "heat has slowed the board since boot", cooling);
    }
    return Finding.ok(
        check,
        sinceBoot.isPresent()
            ? "no throttling since boot"
            : "the supply voltage is good now; throttling since boot is unknown, as vcgencmd does not answer");
  }
}
