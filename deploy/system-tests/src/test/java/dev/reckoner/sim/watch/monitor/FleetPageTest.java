package dev.reckoner.sim.watch.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.config.MqttSettings;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Marking;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.input.Addresses;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.report.Json;
import dev.reckoner.telemetry.BrokerConnection;
import dev.reckoner.telemetry.Mosquitto;
import dev.reckoner.telemetry.Topic;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** Drives the page in Chromium, with a real box and a real broker behind it. */
class FleetPageTest {
  private static final String MARKUP = "<img src=x>";

  @TempDir Path folder;
  private FleetBrowser browser;

  @BeforeEach
  void startBrowser() {
    browser = new FleetBrowser();
  }

  @AfterEach
  void stopBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  @Test
  void showsAFleetThroughItsTroubles() throws IOException {
    try (Mosquitto broker = new Mosquitto(folder);
        BoxProcess box =
            BoxProcess.start(
                "name = 'real'\n%smqtt.broker = '%s'"
                    .formatted(BoxProcess.LOOPBACK, broker.url()));
        Monitor monitor =
            Monitor.start(
                MqttSettings.of(broker.url()),
                Addresses.parse("127.0.0.1:0"),
                box.address("frames"))) {
      browser.get(monitor.url());
      browser.awaitText("#banner", "Not connected to " + broker.url());
      broker.start(Mosquitto.OPEN);
      showsARealBox(box);
      showsAnotherBoxsTextAsText(broker);

      box.process().destroyForcibly();
      browser.awaitText(".tile.offline", "real");
      browser.awaitText("#plan-count", "No frames from");
      browser.awaitText(".tile.stale", MARKUP, "No telemetry for");
      assertThat(browser.findElements(By.tagName("img"))).isEmpty();
      assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    }
    browser.awaitText("#banner", "The monitor does not answer");
  }

  private void showsARealBox(BoxProcess box) throws IOException {
    // A parked entity of DIS 7 lasts for minutes.
    byte[] pdu = EntityStatePdu.create(7, EntityKey.of(1, 7, 8, 9), 0);
    EntityStatePdu.putLocation(pdu, EntityStatePdu.LOCATION, LocalFrame.SEMI_MAJOR_M + 250, 0, 0);
    Marking.put(pdu, EntityStatePdu.MARKING, MARKUP);
    try (DatagramSocket sender = new DatagramSocket(Addresses.parse("127.0.0.1:0"))) {
      sender.send(new DatagramPacket(pdu, pdu.length, box.address("lan")));
    }
    browser.awaitText(".tile", "real", "1 entity");
    browser.awaitText("#facts", "supply voltage " + box.status().get("supply_voltage"));
    browser.awaitText("#senders", "7:8");
    browser.awaitText("#hosts", "frames");
    browser.awaitText("#delays", "frames", "0 / 0");
    browser.awaitText("#charts", "mean 0");
    assertThat(browser.findElements(By.cssSelector("#charts canvas"))).hasSize(4);
    new Actions(browser).moveToElement(browser.findElement(By.id("map"))).perform();
    browser.awaitText("#pointed", MARKUP, "7:8:9", "250 m high");
  }

  private void showsAnotherBoxsTextAsText(Mosquitto broker) throws IOException {
    Map<String, Object> figures = SimulatedBox.telemetry(MARKUP, 1);
    figures.putAll(
        Map.of("alarms", "heat", "sender.1.address", MARKUP, "host." + MARKUP + ".packets", 1));
    figures.putAll(
        Map.of(
            "host.frames.cable_packets_per_second",
            765,
            "host.frames.bytes_sent",
            4_300_000,
            "host.frames.lag_ms",
            987));
    figures.putAll(
        Map.of(
            "sender.2.mistakes", "little-endian",
            "sender.2.worst_entity", "1:2:7",
            "sender.2.worst_entity_fault", MARKUP));
    List<String> classes = List.of("events", "voice", "states", "emissions", "data");
    for (int i = 0; i < classes.size(); i++) {
      figures.put("host.cockpit.delay_" + classes.get(i) + "_median_ms", 1.5 + i);
      figures.put("host.cockpit.delay_" + classes.get(i) + "_max_ms", 140 + i);
    }
    Map<String, Object> event =
        Map.of("schema", 1, "alarm", "heat", "state", "raised", "detail", MARKUP);
    try (BrokerConnection other =
        BrokerConnection.open(MqttSettings.of(broker.url()), "other", null)) {
      other.publish(
          Topic.EVENTS.of(MARKUP), Json.line(event).getBytes(StandardCharsets.UTF_8), false);
      other.publish(
          Topic.TELEMETRY.of(MARKUP), Json.line(figures).getBytes(StandardCharsets.UTF_8), false);
    }
    browser.awaitText("#events", "heat raised: " + MARKUP);
    browser.awaitText("#boxes", MARKUP);
    browser.findElement(By.partialLinkText("real")).click();
    browser.awaitText("#name", "real");
    browser.findElement(By.partialLinkText(MARKUP)).click();
    for (String selector : List.of("#name", "#senders", "#hosts", "#delays")) {
      browser.awaitText(selector, MARKUP);
    }
    browser.awaitText("#senders", "little-endian; worst: 1:2:7 " + MARKUP);
    browser.awaitText("#boxes", "check sender 1:2");
    browser.awaitText("#hosts", "Cable packets/s", "765", "4.3", "987");
    browser.awaitText(
        "#delays",
        "EventsVoiceStatesEmissionsData",
        "cockpit1.5 / 1402.5 / 1413.5 / 1424.5 / 1435.5 / 144");
    browser.awaitText("#delays .warning", "2.5 / 141");
  }
}
