package dev.reckoner.sim.watch.monitor;

import static dev.reckoner.sim.watch.monitor.FleetBrowser.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.config.MqttSettings;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.WarfarePdu;
import dev.reckoner.geodesy.Place;
import dev.reckoner.input.Addresses;
import dev.reckoner.math.Vector;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.telemetry.BrokerConnection;
import dev.reckoner.telemetry.Mosquitto;
import dev.reckoner.telemetry.Topic;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Rectangle;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** Drives the map in Chromium. A real box has 100 parked tanks, in a square near 36° N, 117° W. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FleetMapTest {
  private static final String HOSTS =
      """
      [[frame_host]]
      name = "local"
      listen = "127.0.0.1:0"
      coordinates = "local"
      origin = [35.5, -116.5, 100]
      [[frame_host]]
      name = "geodetic"
      listen = "127.0.0.1:0"
      coordinates = "geodetic"
      [[dis_host]]
      name = "cockpit"
      listen = "127.0.0.1:0"
      send_to = "127.0.0.1:%1$s"
      interest = { ownship = "1:1:56", range_m = 2000 }
      [[dis_host]]
      name = "tower"
      listen = "127.0.0.1:0"
      send_to = "127.0.0.1:%2$s"
      interest = { ownship_position = [36, -117, 0], range_m = 500, air_range_m = 80000 }
      """;
  private static final String TANK_56 = "36.05000° N, 116.95000° W";

  private final List<AutoCloseable> opened = new ArrayList<>();
  private FleetBrowser browser;
  private Mosquitto broker;
  private BoxProcess box;
  private Monitor monitor;
  private DatagramSocket sender;

  @BeforeAll
  void start(@TempDir Path folder) throws IOException {
    browser = new FleetBrowser();
    opened.add(browser::quit);
    broker = closedLater(new Mosquitto(folder).start(Mosquitto.OPEN));
    sender = closedLater(new DatagramSocket(Addresses.parse("127.0.0.1:0")));
    DatagramSocket tower = closedLater(new DatagramSocket(Addresses.parse("127.0.0.1:0")));
    box =
        closedLater(
            BoxProcess.start(
                "name = 'north'\n%smqtt.broker = '%s'\n"
                        .formatted(BoxProcess.LOOPBACK, broker.url())
                    + HOSTS.formatted(sender.getLocalPort(), tower.getLocalPort())));
    monitor = closedLater(monitor("frames"));
  }

  private <T extends AutoCloseable> T closedLater(T part) {
    opened.add(0, part);
    return part;
  }

  private Monitor monitor(String port) {
    return Monitor.start(
        MqttSettings.of(broker.url()), Addresses.parse("127.0.0.1:0"), box.address(port));
  }

  @AfterAll
  void stop() throws Exception {
    for (AutoCloseable part : opened) {
      part.close();
    }
  }

  @BeforeEach
  void openPage() throws IOException {
    for (int i = 0; i < 100; i++) {
      int row = i / 10;
      send(tank(i + 1, 36 + 0.01 * row, -117 + 0.01 * (i % 10)).bytes());
    }
    browser.open(monitor.url());
    browser.awaitText("#plan h3", "Map of north", "100 entities");
    browser.awaitText("#pointed", "Middle: 36.04500° N, 116.95500° W");
  }

  @AfterEach
  void noScriptHasFailed() {
    assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
  }

  /** A parked entity of DIS 7 lasts for minutes. */
  private static State tank(int number, double latitude, double longitude) {
    Vector at = new Place(latitude, longitude, 250).frame().origin;
    return State.of("1:1:" + number)
        .version(7)
        .type(1, 1)
        .force(1)
        .marking("TANK" + number)
        .at(at.x, at.y, at.z);
  }

  private void send(byte[] pdu) throws IOException {
    sender.send(new DatagramPacket(pdu, pdu.length, box.address("lan")));
  }

  private void find(String query) {
    WebElement field = browser.findElement(By.id("find"));
    field.clear();
    field.sendKeys(query);
  }

  private void follow(String query) {
    find(query + Keys.ENTER);
    browser.awaitText("#pointed", "following");
  }

  /** The bounds of all that the map has painted in one of the page's colours; empty if nothing. */
  private Rectangle painted(String colour) {
    List<Integer> edges =
        browser
            .strings(
                """
                const canvas = document.querySelector('#map canvas');
                const hex = getComputedStyle(canvas).getPropertyValue(`--${arguments[0]}`);
                const rgb = hex.match(/\\w\\w/g).map((pair) => parseInt(pair, 16));
                const { width, height } = canvas;
                const copy = new OffscreenCanvas(width, height).getContext('2d');
                copy.drawImage(canvas, 0, 0);
                const { data } = copy.getImageData(0, 0, width, height);
                let [left, top, right, bottom] = [width, height, 0, 0];
                for (let i = 0; i < width * height; i++) {
                  if (data[4 * i + 3] > 60 && rgb.every((value, c) => Math.abs(data[4 * i + c] - value) < 6)) {
                    const [x, y] = [i % width, Math.floor(i / width)];
                    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
                  }
                }
                return [left - width / 2, top - height / 2, Math.max(0, bottom - top), Math.max(0, right - left)]
                  .map((pixels) => Math.round(pixels / devicePixelRatio));
                """,
                colour)
            .stream()
            .map(Integer::valueOf)
            .toList();
    return new Rectangle(edges.get(0), edges.get(1), edges.get(2), edges.get(3));
  }

  /** The tanks' square is 0.09° high, which is 10 km. Its marks add a few pixels. */
  private double pixelsPerKm() {
    return (painted("blue").height - 7) / 10.0;
  }

  @Test
  void findsAnEntityByMarkingOrIdAndReadsItOutInFull() {
    find("ank5");
    browser.awaitText("#found-count", "11 matches");
    find("t*00");
    eventually(
        () ->
            assertThat(browser.texts("#found button"))
                .containsExactly("TANK100 · 1:1:100 in exercise 1"));
    find("viper");
    browser.awaitText("#found-count", "No marking or ID matches.");
    find("1:1:5");
    browser.awaitText("#found button", "TANK5 · ");
    follow("tank56");
    browser.awaitText(
        "#pointed",
        "TANK56 · 1:1:56 in exercise 1",
        TANK_56,
        "250 m high",
        "friendly · type 1:1:",
        "stationary");
    assertThat(
            browser.number(
                "pointed.scrollWidth - pointed.clientWidth + pointed.scrollHeight - pointed.clientHeight"))
        .isZero();
  }

  @Test
  void followsAnEntityAndSaysWhenItHasGone() throws IOException {
    follow("tank1");
    send(tank(1, -20, 179.999).force(2).bytes());
    browser.awaitText("#pointed", "20.00000° S, 179.99900° E", "opposing");
    Rectangle mark = painted("fault");
    assertThat(mark.width).isPositive();
    assertThat(List.of(mark.x, mark.y)).allSatisfy(edge -> assertThat(edge).isBetween(-6, 0));
    send(tank(1, -20, 179.999).deactivated().bytes());
    browser.awaitText("#pointed", "TANK1 ", "gone", "20.00000° S");
  }

  @Test
  void aClickPinsAndADragDoesNot() {
    WebElement map = browser.findElement(By.cssSelector("#map canvas"));
    Rectangle square = painted("blue");
    new Actions(browser)
        .moveToElement(map, square.x + 3, square.y + 3)
        .click()
        .moveToElement(map)
        .perform();
    browser.awaitText("#pointed", "TANK91 ", "pinned");
    new Actions(browser).dragAndDropBy(map, 40, 0).perform();
    eventually(() -> assertThat(painted("blue").x).isCloseTo(square.x + 40, within(2)));
    browser.awaitText("#pointed", "TANK91 ", "pinned");
  }

  @Test
  void drawsAGridWhoseLabelsSayWhereItIs() {
    browser.executeScript(
        """
        window.labels = new Map();
        const pen = document.querySelector('#map canvas').getContext('2d');
        pen.fillText = (text, x, y) => labels.set(text, y);
        """);
    eventually(
        () -> assertThat(browser.strings("return [...labels.keys()]")).contains("116.95° W"));
    // How close the lines are depends on the window. Each parallel's label stands on it.
    assertThat(browser.strings("return [...labels.keys()].filter(text => text.endsWith('° N'))"))
        .isNotEmpty()
        .allSatisfy(
            label -> {
              double northKm = 111 * (Double.parseDouble(label.replace("° N", "")) - 36.045);
              assertThat(browser.number("labels.get('" + label + "')"))
                  .isCloseTo(-northKm * pixelsPerKm() - 3, within(2.0));
            });
    assertThat(painted("line").width).isGreaterThan(painted("blue").width);
  }

  @Test
  void drawsAHostsRangeRoundItsOwnship() {
    browser.awaitText("#plan-ranges", "cockpit: 2 km", "tower: 500 m, air 80 km (not drawn");
    follow("tank56");
    browser.press("-");
    eventually(
        () -> {
          Rectangle circle = painted("stale");
          assertThat((double) circle.width).isCloseTo(4 * pixelsPerKm(), within(4.0));
          assertThat(circle.x + circle.width / 2).isCloseTo(0, within(2));
        });
    assertThat(box.status().values().toString())
        .as("the box publishes no positions")
        .doesNotContain("-117");
  }

  @Test
  void drawsShotsForAWhile() throws IOException {
    double pixelsPerKm = pixelsPerKm();
    assertThat(painted("shot").width).isZero();
    // From the south-west corner at the tank in the north-west one.
    eventually(
        () -> {
          send(shot(WarfarePdu.FIRE, -117));
          assertThat((double) painted("shot").height).isCloseTo(10 * pixelsPerKm, within(12.0));
        });
    eventually(
        () -> {
          send(shot(WarfarePdu.DETONATION, -116.91));
          Rectangle shots = painted("shot");
          assertThat((double) shots.x + shots.width).isCloseTo(4.05 * pixelsPerKm + 7, within(5.0));
        });
    eventually(() -> assertThat(painted("shot").width).isZero());
  }

  private static byte[] shot(WarfarePdu kind, double longitude) {
    byte[] pdu = State.other(kind.type, kind.bytes, "1:1:1", "1:1:91");
    Vector at = new Place(36, longitude, 250).frame().origin;
    EntityStatePdu.putLocation(pdu, kind.locationAt, at.x, at.y, at.z);
    return pdu;
  }

  @Test
  void saysWhoseMapItIs() throws IOException {
    try (BrokerConnection other =
        BrokerConnection.open(MqttSettings.of(broker.url()), "other", null)) {
      other.publish(
          Topic.STATUS.of("south"), Topic.OFFLINE.getBytes(StandardCharsets.UTF_8), false);
    }
    browser.awaitText(".tile.offline", "south");
    assertThat(browser.findElement(By.id("plan-other")).isDisplayed()).isFalse();
    browser.findElement(By.partialLinkText("south")).click();
    eventually(
        () ->
            assertThat(browser.findElement(By.id("plan")).getText())
                .contains("Map of north", "This is not the map of south"));
    browser.findElement(By.linkText("Choose north")).click();
    browser.awaitText("#name", "north");
  }

  @Test
  void givesTheSamePlaceInAnyAxes() {
    for (String port : List.of("local", "geodetic")) {
      browser.open(closedLater(monitor(port)).url());
      browser.awaitText("#plan-count", "100 entities");
      follow("tank56");
      browser.awaitText("#pointed", TANK_56, "250 m high");
    }
  }

  @Test
  void theKeyboardAloneWorksTheMap() {
    eventually(
        () -> {
          browser.press(Keys.TAB);
          assertThat(browser.switchTo().activeElement().getAccessibleName()).isEqualTo("Map");
        });
    Rectangle square = painted("blue");
    browser.press("-");
    eventually(
        () -> assertThat(painted("blue").height).isCloseTo(square.height * 2 / 3, within(5)));
    int left = painted("blue").x;
    browser.press(Keys.ARROW_LEFT);
    eventually(() -> assertThat(painted("blue").x).isCloseTo(left + 60, within(2)));
    browser.press("nnnp");
    browser.awaitText("#pointed", "TANK2 ", "pinned");
    browser.press("f");
    browser.awaitText("#pointed", "following");
    browser.press(Keys.ESCAPE);
    browser.awaitText("#pointed", "Middle: 36.00000° N, 116.99000° W");
    browser.press("0");
    browser.awaitText("#pointed", "Middle: 36.04500° N, 116.95500° W");
  }

  @Test
  void aPhoneCanTapAndPinch() {
    browser.emulate(390, 844, true);
    browser.executeScript("document.getElementById('map').scrollIntoView({ block: 'center' })");
    eventually(
        () ->
            assertThat(
                    browser.number(
                        "document.querySelector('#map canvas').width - 2 * map.clientWidth"))
                .isZero());
    follow("tank56");
    browser.press(Keys.ESCAPE);
    browser.awaitText("#pointed", "Middle: " + TANK_56);
    touch("touchStart", 2);
    touch("touchEnd");
    browser.awaitText("#pointed", "TANK56 ", "pinned");

    int before = painted("stale").width;
    touch("touchStart", -40, 40);
    touch("touchMove", -50, 50);
    touch("touchMove", -60, 60);
    touch("touchEnd");
    eventually(() -> assertThat(painted("stale").width).isCloseTo(before * 3 / 2, within(5)));
    assertThat(browser.number("visualViewport.scale")).isOne();
    browser.awaitText("#pointed", "TANK56 ", "pinned");
  }

  /** Each finger is so many pixels right of the map's middle. */
  private void touch(String type, int... fingers) {
    double x = browser.number("map.getBoundingClientRect().left + map.clientWidth / 2");
    double y = browser.number("map.getBoundingClientRect().top + map.clientHeight / 2");
    browser.executeCdpCommand(
        "Input.dispatchTouchEvent",
        Map.of(
            "type",
            type,
            "touchPoints",
            IntStream.of(fingers).mapToObj(right -> Map.of("x", x + right, "y", y)).toList()));
  }
}
