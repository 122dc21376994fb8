package dev.reckoner.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** Chromium, with what the tests of reports ask of it: a phone, dark mode, fingers and paper. */
final class ReportBrowser extends Browser {
  static final int PHONE_PX = 390;
  static final int DESKTOP_PX = 1280;

  void open(Path report, int widthPx, String colourScheme) {
    boolean phone = widthPx == PHONE_PX;
    executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", widthPx, "height", 800, "deviceScaleFactor", 1, "mobile", phone));
    executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", phone));
    executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colourScheme))));
    get(report.toUri().toString());
  }

  void open(Path report) {
    open(report, DESKTOP_PX, "light");
  }

  /** Prints to A4, and returns the text of each sheet. */
  List<String> printSheets(Path folder) throws IOException, InterruptedException {
    String pdftotext = Needs.program("pdftotext");
    Object pdf =
        executeCdpCommand("Page.printToPDF", Map.of("paperWidth", 8.27, "paperHeight", 11.69))
            .get("data");
    Path file = Files.write(folder.resolve("print.pdf"), Base64.getDecoder().decode((String) pdf));
    Process reader = new ProcessBuilder(pdftotext, "-raw", file.toString(), "-").start();
    String text = new String(reader.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(reader.waitFor()).isZero();
    return List.of(text.split("\f"));
  }

  /** The numeric or the other cells that the command gave the page, however it lays them out. */
  List<String> cellsGiven(boolean numeric) {
    return strings(
        """
        return JSON.parse(document.getElementById("blocks").textContent)
          .filter(block => block.kind === "table").flatMap(block => block.content.columns)
          .filter(column => column.numeric === arguments[0]).flatMap(column => column.cells)
        """,
        numeric);
  }

  /** The text of whatever is cut off, or reaches past a screen of this width. */
  List<String> outOfSight(int widthPx) {
    return strings(
        """
        return [...document.querySelectorAll("main :is(h1, h2, p, pre, td, th, button, select)")]
          .filter(e => e.getBoundingClientRect().right > arguments[0]
            || (e.tagName !== "SELECT" && e.scrollWidth > e.clientWidth + 1))
          .map(e => e.textContent)
        """,
        widthPx);
  }

  /** For each entry of each legend: its name, a tab, and its mark with the colour taken out. */
  List<String> marksInGrey() {
    return strings(
        """
        return [...document.querySelectorAll(".legend button")].map(entry => {
          const swatch = entry.querySelector("canvas");
          const {data} = swatch.getContext("2d").getImageData((swatch.width - swatch.height) / 2, 0, swatch.height, swatch.height);
          const inked = i => data[i + 3] > 128 && Math.min(data[i], data[i + 1], data[i + 2]) < 160;
          return entry.textContent + "\\t" + Array.from({length: data.length / 4}, (_, i) => inked(4 * i) ? "#" : ".").join("");
        })
        """);
  }

  /** For each entry of each legend: its name, a tab, and the whole picture beside it. */
  List<String> swatches() {
    return strings(
        """
        return [...document.querySelectorAll(".legend button")]
          .map(entry => entry.textContent + "\\t" + entry.querySelector("canvas").toDataURL())
        """);
  }

  /** Scrolls to the figure of this title. */
  WebElement figure(String title) {
    WebElement figure = findElement(By.xpath("//figure[figcaption/span='" + title + "']"));
    executeScript("arguments[0].scrollIntoView({block: 'center'})", figure);
    return figure;
  }

  /**
   * Spreads two fingers over a figure's chart, from this share of its width to three times that.
   */
  void spreadFingers(WebElement figure, double share) {
    List<Double> box =
        strings(
                "const b = arguments[0].querySelector('.u-over').getBoundingClientRect();"
                    + "return [b.x + b.width / 2, b.y + b.height / 2, b.width / 2]",
                figure)
            .stream()
            .map(Double::valueOf)
            .toList();
    for (int step = 1; step <= 3; step++) {
      double reach = step * share * box.get(2);
      touch(
          step == 1 ? "touchStart" : "touchMove",
          List.of(
              Map.of("id", 0, "x", box.get(0) - reach, "y", box.get(1)),
              Map.of("id", 1, "x", box.get(0) + reach, "y", box.get(1))));
    }
    touch("touchEnd", List.of());
  }

  private void touch(String type, List<?> fingers) {
    executeCdpCommand("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", fingers));
  }
}
