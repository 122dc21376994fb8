package dev.reckoner.sim.watch.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reckoner.system.Browser;
import dev.reckoner.telemetry.Mosquitto;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** Chromium, with what the tests of the fleet page ask of it. */
final class FleetBrowser extends Browser {
  static void eventually(ThrowingRunnable assertion) {
    await().pollDelay(Duration.ZERO).atMost(Mosquitto.PATIENCE).untilAsserted(assertion);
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
