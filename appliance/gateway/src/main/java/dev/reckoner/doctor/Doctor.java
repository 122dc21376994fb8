package dev.reckoner.doctor;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.config.Config;
import dev.reckoner.input.BadInputException;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.net.Transport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs every check. It changes nothing, and talks to no machine but the configured broker. */
public final class Doctor {
  private Doctor() {}

  /**
   * Examines this machine for a box with the given configuration, or with the defaults for null.
   */
  public static List<Finding> examine(@Nullable Path file) {
    return examine(file, Machine.real());
  }

  static List<Finding> examine(@Nullable Path file, Machine machine) {
    List<Finding> findings = new ArrayList<>();
    try {
      Config config = Config.load(file);
      findings.add(
          Finding.ok("config", file == null ? "no file, so the defaults" : file.toString()));
      Map<String, Object> status = askBox(config, findings);
      findings.addAll(NetworkChecks.all(config, machine));
      findings.add(BoardChecks.gpio(config.panel(), status, machine));
      findings.add(BrokerCheck.examine(config, status));
    } catch (BadInputException e) {
      findings.add(
          Finding.problem(
              "config",
              String.valueOf(e.getMessage()),
              "correct the file; the checks that need it were left out"));
    }
    findings.add(sockets(machine));
    findings.add(BoardChecks.clock(machine));
    findings.add(BoardChecks.power(machine));
    return findings;
  }

  /** Adds a finding on the box, and returns its status: empty if it does not answer. */
  private static Map<String, Object> askBox(Config config, List<Finding> findings) {
    try {
      Map<String, Object> status = AdminClient.status(config.adminSocket());
      findings.add(
          Finding.ok(
              "box", "running, with " + status.get(CoreFigure.ENTITIES.key()) + " entities"));
      return status;
    } catch (BadInputException e) {
      findings.add(
          Finding.warning(
              "box",
              String.valueOf(e.getMessage()),
              "run this with sudo; if the box is stopped, `journalctl -u reckoner` says why, and `sudo systemctl start reckoner` starts it"));
      return Map.of();
    }
  }

  private static Finding sockets(Machine machine) {
    String check = "sockets";
    if (Transport.NATIVE) {
      return Finding.ok(check, Transport.name());
    }
    return machine.file("proc/sys/net").exists()
        ? Finding.problem(
            check,
            "Netty's native library did not load, so a box with a listener tied to an interface does not start, and systemd is not notified",
            "use a 64-bit system, and start the box with its launcher")
        : Finding.skipped(check, "not Linux, so " + Transport.name());
  }
}
