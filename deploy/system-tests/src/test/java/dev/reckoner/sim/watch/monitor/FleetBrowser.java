package dev.reckoner.sim.watch.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reckoner.telemetry.Mosquitto;
import dev.reckoner.testing.Needs;
import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** Chromium, with what the tests of the fleet page ask of it. It can reach only loopback. */
final class FleetBrowser extends ChromeDriver {
  FleetBrowser() {
    super(
        new ChromeDriverService.Builder()
            .usingDriverExecutable(new File(Needs.program("chromedriver")))
            .build(),
        options());
  }

  private static ChromeOptions options() {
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
    return options;
  }

  static void eventually(ThrowingRunnable assertion) {
    await().pollDelay(Duration.ZERO).atMost(Mosquitto.PATIENCE).untilAsserted(assertion);
  }

  /** The text of each element that matches, read at one moment. */
  List<String> texts(String selector) {
    return strings(
        "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)", selector);
  }

  /** Runs a script that returns an array. */
  List<String> strings(String script, Object... arguments) {
    return ((List<?>) Objects.requireNonNull(executeScript(script, arguments)))
        .stream().map(String::valueOf).toList();
  }

  /** Opens a page anew, on a desktop's screen in the dark theme. */
  void open(String url) {
    get("about:blank");
    manage().logs().get(LogType.BROWSER);
    emulate(1440, 900, false);
    setTheme("dark");
    get(url);
  }

  /** A phone has a touch screen, with two of its pixels to each of the page's. */
  void emulate(int width, int height, boolean phone) {
    executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of(
            "width", width, "height", height, "deviceScaleFactor", phone ? 2 : 1, "mobile", phone));
    executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", phone));
  }

  void setTheme(String theme) {
    executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", theme))));
  }

  /** The value of a JavaScript expression. */
  double number(String expression, Object... arguments) {
    return ((Number) Objects.requireNonNull(executeScript("return " + expression, arguments)))
        .doubleValue();
  }

  void press(CharSequence... keys) {
    new Actions(this).sendKeys(keys).perform();
  }

  /** Waits until the first element that matches holds all the parts. */
  void awaitText(String selector, String... parts) {
    eventually(() -> assertThat(texts(selector)).first().asString().contains(parts));
  }
}
