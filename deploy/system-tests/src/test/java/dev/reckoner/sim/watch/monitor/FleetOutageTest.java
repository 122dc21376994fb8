package dev.reckoner.sim.watch.monitor;

import static dev.reckoner.sim.watch.monitor.FleetBrowser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.admin.AdminClient;
import dev.reckoner.client.FrameClient;
import dev.reckoner.config.MqttSettings;
import dev.reckoner.input.Addresses;
import dev.reckoner.sim.ReckonerSim;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.telemetry.Mosquitto;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

/** What the page tells in Chromium when real boxes, hosts, the broker or the monitor go away. */
class FleetOutageTest {
  private static final Pattern CHANGE = Pattern.compile("alarm (\\w+ (raised|cleared))");
  private static final Pattern GAP = Pattern.compile("^gap: (\\d+) event");

  private final List<AutoCloseable> opened = new ArrayList<>();
  @TempDir Path folder;
  private FleetBrowser browser;
  private Mosquitto broker;

  @BeforeEach
  void start() throws IOException {
    browser = new FleetBrowser();
    opened.add(browser::quit);
    broker = closedLater(new Mosquitto(folder).start(Mosquitto.OPEN));
  }

  @AfterEach
  void stop() throws Exception {
    for (AutoCloseable part : opened) {
      part.close();
    }
  }

  private <T extends AutoCloseable> T closedLater(T part) {
    opened.add(0, part);
    return part;
  }

  private String settings() {
    return "name = 'north'\n%smqtt.broker = '%s'\n".formatted(BoxProcess.LOOPBACK, broker.url());
  }

  /** A DIS host whose ownship never appears, which raises {@code no_ownship}. */
  private String adriftHost() throws IOException {
    return """
        [[dis_host]]
        name = "cockpit"
        listen = "127.0.0.1:0"
        send_to = "127.0.0.1:%s"
        interest = { ownship = "1:1:1", range_m = 2000 }
        """
        .formatted(closedLater(new DatagramSocket(Addresses.parse("127.0.0.1:0"))).getLocalPort());
  }

  private BoxProcess startBox(String hosts) throws IOException {
    return closedLater(BoxProcess.start(settings() + hosts));
  }

  private void reload(BoxProcess box, String hosts) throws IOException {
    box.writeConfig(settings() + hosts);
    AdminClient.ask(box.adminSocket(), "reload", "");
  }

  private void watch() {
    Monitor monitor =
        closedLater(
            Monitor.start(MqttSettings.of(broker.url()), Addresses.parse("127.0.0.1:0"), null));
    eventually(() -> assertThat(monitor.isSubscribed()).isTrue());
    browser.open(monitor.url());
  }

  private Process startProgram(String... arguments) throws IOException {
    // A monitor that is killed leaves its copy of SQLite's library behind.
    Process program =
        Jvm.command(List.of("-Dorg.sqlite.tmpdir=" + folder), ReckonerSim.class, arguments)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    opened.add(0, () -> program.destroyForcibly().waitFor());
    return program;
  }

  /** Runs the monitor as a user does, and opens its page. */
  private Process startMonitorProgram(String... options) throws IOException {
    List<String> words = new ArrayList<>(List.of("monitor", "--listen=127.0.0.1:0"));
    Collections.addAll(words, "--broker=" + broker.url(), "--history=" + folder);
    Collections.addAll(words, options);
    Process monitor = startProgram(words.toArray(String[]::new));
    browser.open(monitor.inputReader().readLine().replace("Fleet page: ", ""));
    return monitor;
  }

  /** The words of the rows, the oldest first. */
  private List<String> rows() {
    List<String> rows = new ArrayList<>(browser.texts("#events td:last-child"));
    Collections.reverse(rows);
    return rows;
  }

  private List<String> headlines() {
    return rows().stream().map(row -> row.replaceFirst(":.*", "")).toList();
  }

  private void awaitRow(String headline) {
    eventually(() -> assertThat(headlines()).contains(headline));
  }

  private static List<String> found(Pattern pattern, List<String> lines) {
    return lines.stream()
        .flatMap(line -> pattern.matcher(line).results())
        .map(match -> match.group(1))
        .toList();
  }

  private static void awaitLog(BoxProcess box, String words) {
    eventually(() -> assertThat(box.log()).anyMatch(line -> line.contains(words)));
  }

  @Test
  void eventsOfABrokersOutageAreShownOnceAndInOrderOrCountedAsAGap() throws IOException {
    Instant began = Instant.now();
    watch();
    BoxProcess box = startBox("");
    eventually(() -> assertThat(box.figure("uptime_s")).isGreaterThan(3));
    broker.close();
    awaitRow("broker lost");
    reload(box, adriftHost());
    awaitLog(box, "no_ownship raised");
    reload(box, "");
    awaitLog(box, "no_ownship cleared");
    broker.start(Mosquitto.OPEN);

    eventually(
        () -> {
          List<String> logged =
              found(CHANGE, box.log()).stream().map(change -> change.replace('_', ' ')).toList();
          List<String> told =
              found(
                  Pattern.compile("^(.* (raised|cleared))($|: (?!at or before))"),
                  rows().stream().map(row -> row.toLowerCase(Locale.ROOT)).toList());
          int missed = found(GAP, rows()).stream().mapToInt(Integer::parseInt).sum();
          assertThat(told.size() + missed).as("%s", rows()).isEqualTo(logged.size());
          assertThat(logged.stream().filter(told::contains)).containsExactlyElementsOf(told);
          assertThat(headlines()).containsSubsequence("broker lost", "broker back");
          assertThat(rows())
              .as("a symptom that has passed")
              .noneMatch(row -> row.contains("cleared: host"));
        });
    assertThat(
            browser
                .strings("return [...document.querySelectorAll('time')].map((e) => e.dateTime)")
                .stream()
                .map(Instant::parse)
                .toList())
        .isSortedAccordingTo(Collections.reverseOrder())
        .allMatch(time -> time.isAfter(began) && time.isBefore(Instant.now()));
    assertThat(browser.texts("time"))
        .allMatch(time -> time.matches("\\d\\d? \\w{3,4} \\d\\d:\\d\\d:\\d\\d"));
  }

  @Test
  void aKilledBoxsOutageIsToldByAMonitorThatWasItselfKilled() throws Exception {
    Process monitor = startMonitorProgram();
    BoxProcess box = startBox(adriftHost());
    awaitRow("no ownship raised");
    box.process().destroyForcibly();
    eventually(
        () ->
            assertThat(rows())
                .anyMatch(row -> row.matches("offline: .*last alarms.*no ownship.*")));
    broker.close();
    awaitRow("broker lost");
    monitor.destroyForcibly().waitFor();

    broker.start(Mosquitto.OPEN);
    startMonitorProgram();
    browser.awaitText(".tile.offline", "north");
    browser.awaitText("#charts h3", "mean 0");
    startBox("");
    eventually(
        () ->
            assertThat(headlines())
                .containsSubsequence(
                    "no ownship raised",
                    "offline",
                    "broker lost",
                    "monitor started",
                    "restarted",
                    "no ownship cleared",
                    "back")
                .containsOnlyOnce("offline", "monitor stopped", "restarted"));
  }

  @Test
  void onlyAHostThatLeavesWithNoGoodbyeIsLost() throws Exception {
    BoxProcess box =
        startBox(adriftHost() + "[[frame_host]]\nname = 'map'\nlisten = '127.0.0.1:0'\n");
    String frames = "--connect=" + Addresses.format(box.address("frames"));
    List<Process> leaving = List.of(startMonitorProgram(frames), startProgram("host", frames));
    closedLater(FrameClient.connect(box.address("map")));
    browser.awaitText("#hosts", "frames-2", "map", "cockpit");
    try (Socket rude = new Socket()) {
      rude.connect(box.address("frames"));
      browser.awaitText("#hosts", "frames-3");
      watch();
      for (Process program : leaving) {
        program.toHandle().destroy();
        program.waitFor();
      }
      reload(box, "");
    }
    // The alarm names the host that the box has known the longest, of those that are lost.
    awaitRow("lost host raised");
    assertThat(rows())
        .filteredOn(row -> row.startsWith("lost host"))
        .containsExactly("lost host raised: host frames-3 has disconnected");
  }

  @Test
  void twoBoxesOfOneNameAreCalledThatAndNotAStringOfRestarts() throws IOException {
    watch();
    BoxProcess first = startBox("");
    browser.awaitText("#name", "north");
    startBox("");
    browser.awaitText(".tile", "two boxes have this name");
    assertThat(browser.findElement(By.id("shared-name")).isDisplayed()).isTrue();
    awaitRow("shared name");
    long connections = first.figure("mqtt_connections");
    eventually(() -> assertThat(first.figure("mqtt_connections")).isGreaterThan(connections + 1));
    List<String> headlines = headlines();
    assertThat(headlines.subList(headlines.indexOf("shared name") + 1, headlines.size()))
        .doesNotContain("shared name", "restarted", "offline");
  }

  @Test
  void aMapGoesWhenTheMonitorReturnsWithoutOne() throws IOException {
    MqttSettings settings = MqttSettings.of(broker.url());
    InetSocketAddress page;
    try (ServerSocket muteBox = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Monitor first =
            Monitor.start(
                settings,
                Addresses.parse("127.0.0.1:0"),
                (InetSocketAddress) muteBox.getLocalSocketAddress())) {
      page = Addresses.parse(URI.create(first.url()).getAuthority());
      browser.open(first.url());
      browser.awaitText("#plan:not([hidden])", "Map of the box at");
    }
    closedLater(Monitor.start(settings, page, null));
    eventually(() -> assertThat(browser.texts("#plan[hidden]")).hasSize(1));
  }

  @Test
  void aHungBrokerIsReportedBeforeItsConnectionIsGivenUp() throws Exception {
    watch();
    broker.signal("STOP");
    browser.awaitText("#banner", broker.url(), "no answer for");
    awaitRow("broker lost");
    broker.signal("CONT");
    awaitRow("broker back");
  }
}
