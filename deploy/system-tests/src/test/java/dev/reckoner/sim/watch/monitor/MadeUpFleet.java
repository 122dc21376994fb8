package dev.reckoner.sim.watch.monitor;

import static dev.reckoner.sim.watch.monitor.FleetBrowser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.config.MqttSettings;
import dev.reckoner.input.Addresses;
import dev.reckoner.sim.report.Json;
import dev.reckoner.telemetry.BrokerConnection;
import dev.reckoner.telemetry.Mosquitto;
import dev.reckoner.telemetry.Topic;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Gives each test an open page of a new monitor, and made-up boxes on a real broker. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class MadeUpFleet {
  FleetBrowser browser;
  private Mosquitto broker;
  private BrokerConnection boxes;
  Monitor monitor;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    browser = new FleetBrowser();
    broker = new Mosquitto(folder).start(Mosquitto.OPEN);
  }

  @AfterAll
  void stop() {
    if (browser != null) {
      browser.quit();
    }
    if (broker != null) {
      broker.close();
    }
  }

  @BeforeEach
  void openPage() throws IOException {
    boxes = BrokerConnection.open(MqttSettings.of(broker.url()), "boxes", null);
    monitor =
        Monitor.start(
            MqttSettings.of(broker.url()), Addresses.parse("127.0.0.1:0"), null, this::history);
    eventually(() -> assertThat(monitor.isSubscribed()).isTrue());
    browser.open(monitor.url());
  }

  /** What the monitor remembers as it starts. */
  HistoryStore history() {
    return HistoryStore.inMemory();
  }

  @AfterEach
  void noScriptHasFailed() throws IOException {
    List<LogEntry> failures = browser.manage().logs().get(LogType.BROWSER).getAll();
    monitor.close();
    boxes.close();
    assertThat(failures).isEmpty();
  }

  void publish(Topic topic, String name, String payload) throws IOException {
    boxes.publish(topic.of(name), payload.getBytes(StandardCharsets.UTF_8), false);
  }

  void report(String name, Map<String, Object> changes) throws IOException {
    Map<String, Object> figures = SimulatedBox.telemetry(name, 1);
    figures.putAll(changes);
    publish(Topic.TELEMETRY, name, Json.line(figures));
  }
}
