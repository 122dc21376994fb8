package dev.reckoner.doctor;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.config.Config;
import dev.reckoner.input.BadInputException;
import dev.reckoner.metrics.Counter;
import dev.reckoner.net.Transport;
import dev.reckoner.telemetry.BrokerConnection;
import dev.reckoner.telemetry.MqttSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Runs every check. It changes nothing, and sends nothing but a login to the configured broker. */
final class Doctor {
  private Doctor() {}

  static List<Finding> examine(@Nullable Path file, Machine machine) {
    List<Finding> findings = new ArrayList<>();
    try {
      Config config = Config.load(file);
      findings.add(
          Finding.ok("config", file == null ? "no file, so the defaults" : file.toString()));
      findings.add(box(config));
      findings.addAll(NetworkChecks.all(config, machine));
      findings.add(BoardChecks.gpio(config.panel(), machine));
      findings.add(broker(config.mqtt()));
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

  private static Finding box(Config config) {
    try {
      Map<String, Object> status = AdminClient.status(config.adminSocket());
      return Finding.ok("box", "running, with " + status.get(Counter.ENTITIES.key()) + " entities");
    } catch (BadInputException e) {
      return Finding.warning(
          "box",
          String.valueOf(e.getMessage()),
          "run this with sudo; if the box is stopped, `journalctl -u reckoner` says why, and `sudo systemctl start reckoner` starts it");
    }
  }

  private static Finding broker(MqttSettings mqtt) {
    String check = "broker";
    if (mqtt.broker() == null) {
      return Finding.skipped(check, "none is configured");
    }
    // Under the box's own client ID, this would throw the box off the broker.
    String clientId = "doctor" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    try (BrokerConnection unused = BrokerConnection.open(mqtt, clientId, null)) {
      return Finding.ok(check, mqtt.url() + " accepts the login");
    } catch (IOException e) {
      return Finding.problem(
          check,
          mqtt.url() + ": " + e.getMessage(),
          "check that the broker runs and can be reached, then the login and certificates in [mqtt]");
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
            "Netty's native library did not load, so sockets are not tied to their interface and systemd is not notified",
            "use a 64-bit system, and a temp folder that allows execution: JAVA_OPTS=-Djava.io.tmpdir=FOLDER")
        : Finding.skipped(check, "not Linux, so " + Transport.name());
  }
}
