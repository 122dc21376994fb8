package dev.reckoner.sim.watch.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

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
import dev.reckoner.testing.Needs;
import java.io.File;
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
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** Drives the page in Chromium, with a real box and a real broker behind it. */
class FleetPageTest {
  private static final String MARKUP = "<img src=x>";

  @TempDir Path folder;
  private ChromeDriver browser;

  @BeforeEach
  void startBrowser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Needs.program("chromium"))
            .addArguments(
                "--headless",
                "--window-size=1440,900",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(new File(Needs.program("chromedriver")))
                .build(),
            options);
  }

  @AfterEach
  void stopBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  private void awaitText(String selector, String... parts) {
    await()
        .atMost(Mosquitto.PATIENCE)
        .untilAsserted(
            () ->
                assertThat(
                        (String)
                            browser.executeScript(
                                "return document.querySelector(arguments[0])?.textContent",
                                selector))
                    .contains(parts));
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
      awaitText("#banner", "Not connected to " + broker.url());
      broker.start(Mosquitto.OPEN);
      showsARealBox(box);
      showsAnotherBoxsTextAsText(broker);

      box.process().destroyForcibly();
      awaitText(".tile.offline", "real");
      awaitText("#plan-count", "No frames from");
      awaitText(".tile.stale", MARKUP, "No telemetry for");
      assertThat(browser.findElements(By.tagName("img"))).isEmpty();
      assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    }
    awaitText("#banner", "The monitor does not answer");
  }

  private void showsARealBox(BoxProcess box) throws IOException {
    // A parked entity of DIS 7 lasts for minutes.
    byte[] pdu = EntityStatePdu.create(7, EntityKey.of(1, 7, 8, 9), 0);
    EntityStatePdu.putLocation(pdu, EntityStatePdu.LOCATION, LocalFrame.SEMI_MAJOR_M + 250, 0, 0);
    Marking.put(pdu, EntityStatePdu.MARKING, MARKUP);
    try (DatagramSocket sender = new DatagramSocket(Addresses.parse("127.0.0.1:0"))) {
      sender.send(new DatagramPacket(pdu, pdu.length, box.address("lan")));
    }
    awaitText(".tile", "real", "1 entities");
    awaitText("#facts", "supply voltage " + box.status().get("supply_voltage"));
    awaitText("#senders", "7:8");
    awaitText("#hosts", "frames");
    awaitText("#delays", "frames", "0 / 0");
    awaitText("#charts", "mean 0");
    assertThat(browser.findElements(By.cssSelector("#charts canvas"))).hasSize(4);
    new Actions(browser).moveToElement(browser.findElement(By.id("map"))).perform();
    awaitText("#pointed", MARKUP, "7:8:9", "250 m high");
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
    awaitText("#events", "heat raised: " + MARKUP);
    awaitText("#boxes", MARKUP);
    browser.findElement(By.partialLinkText("real")).click();
    awaitText("#name", "real");
    browser.findElement(By.partialLinkText(MARKUP)).click();
    for (String selector : List.of("#name", "#senders", "#hosts", "#delays")) {
      awaitText(selector, MARKUP);
    }
    awaitText("#senders", "little-endian; worst: 1:2:7 " + MARKUP);
    awaitText("#boxes", "check sender 1:2");
    awaitText("#hosts", "Cable packets/s", "765", "4.3", "987");
    awaitText(
        "#delays",
        "EventsVoiceStatesEmissionsData",
        "cockpit1.5 / 1402.5 / 1413.5 / 1424.5 / 1435.5 / 144");
    awaitText("#delays .warning", "2.5 / 141");
  }
}
