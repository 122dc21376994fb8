package dev.reckoner.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.config.MqttSettings;
import dev.reckoner.input.Addresses;
import dev.reckoner.sim.report.Json;
import dev.reckoner.sim.watch.monitor.Monitor;
import dev.reckoner.sim.watch.monitor.SimulatedBox;
import dev.reckoner.telemetry.Alarm;
import dev.reckoner.telemetry.BrokerConnection;
import dev.reckoner.telemetry.Mosquitto;
import dev.reckoner.telemetry.Topic;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The monitor's metrics and the shipped alert rules, as Prometheus's own tool sees them. */
final class PrometheusTest {
  private static final Path RULES = Needs.ROOT.resolve("deploy/examples/prometheus-rules.yml");
  private static final String ODD_NAME = "bay \"7\"\\é";

  @TempDir Path folder;

  private static List<String> inRules(String regex) throws IOException {
    return Pattern.compile(regex)
        .matcher(Files.readString(RULES))
        .results()
        .map(m -> m.group(1))
        .toList();
  }

  @Test
  void theRulesFireWhenTheyShouldAndOnlyThen() throws IOException {
    String promtool = Needs.program("promtool");
    Shell.run(promtool, "check", "rules", "--lint-fatal", RULES);
    Path cases =
        Needs.ROOT.resolve("deploy/system-tests/src/test/resources/prometheus-rules-test.yml");
    Shell.run(promtool, "test", "rules", cases);
  }

  @Test
  void theRulesGiveEachAlarmItsSeverity() throws IOException {
    String notFaults = inRules("alarm!~\"(.*)\"").get(0);
    String warnings = inRules("alarm=~\"(.*)\"").get(0);
    for (Alarm alarm : Alarm.values()) {
      assertThat(alarm.key().matches(notFaults)).as(alarm.key()).isEqualTo(!alarm.isFault());
      assertThat(alarm.key().matches(warnings))
          .as(alarm.key())
          .isEqualTo(!alarm.isFault() && alarm != Alarm.SILENT_LAN);
    }
  }

  @Test
  void theMetricsAreWellFormedAndHoldAllThatTheRulesAskFor() throws IOException {
    String promtool = Needs.program("promtool");
    Path metrics = Files.writeString(folder.resolve("metrics"), scrapeABoxWithEveryFigure());
    for (String name : inRules("(reckoner_\\w+)")) {
      assertThat(metrics).content().contains("# TYPE " + name + " ");
    }
    Shell.Result check =
        Shell.attempt(Shell.command(promtool, "check", "metrics").redirectInput(metrics.toFile()));
    // A metric keeps its figure's name, such as uptime_s, on which users' dashboards rely.
    assertThat(check.output().lines())
        .allMatch(line -> line.endsWith("should not contain abbreviated units"));
  }

  private String scrapeABoxWithEveryFigure() throws IOException {
    byte[] telemetry =
        Json.line(SimulatedBox.telemetry(ODD_NAME, 1)).getBytes(StandardCharsets.UTF_8);
    try (Mosquitto broker = new Mosquitto(folder).start(Mosquitto.OPEN);
        Monitor monitor =
            Monitor.start(MqttSettings.of(broker.url()), Addresses.parse("127.0.0.1:0"), null);
        BrokerConnection box = BrokerConnection.open(MqttSettings.of(broker.url()), "box", null)) {
      return Running.eventually()
          .until(
              () -> {
                box.publish(Topic.TELEMETRY.of(ODD_NAME), telemetry, false);
                return IOUtils.toString(
                    URI.create(monitor.url() + "metrics"), StandardCharsets.UTF_8);
              },
              text -> text.contains("reckoner_sender_"));
    }
  }
}
