package dev.reckoner.sim.watch.monitor;

import static dev.reckoner.sim.watch.monitor.FleetBrowser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.telemetry.Topic;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** Drives the charts and the tables in Chromium. */
class FleetHistoryTest extends MadeUpFleet {
  private static final String EVENT =
      """
      {"schema":1,"time":%s,"start_time":1,"number":%s,"alarm":"heat","state":"raised","detail":"no. %s"}
      """;

  /** Each chart's latest labels, with their size and middle in the page's pixels. */
  private static final String NOTE_LABELS =
      """
      const pen = CanvasRenderingContext2D.prototype;
      const { clearRect, fillText } = pen;
      pen.clearRect = function (...all) { this.canvas.labels = []; clearRect.apply(this, all); };
      pen.fillText = function (text, x, y) {
        const width = this.measureText(text).width;
        const left = x - (this.textAlign === 'right' ? width : width / 2);
        const size = parseFloat(this.font) * this.canvas.clientWidth / this.canvas.width;
        this.canvas.labels?.push({ text, size, left, right: left + width, isTime: this.textAlign === 'center' });
        fillText.call(this, text, x, y);
      };
      window.labels = (isTime) => document.querySelector('#charts canvas').labels?.filter((label) => label.isTime === isTime) ?? [];
      """;

  /** The box "old" has samples from the last six days. */
  @Override
  HistoryStore history() {
    HistoryStore history = HistoryStore.inMemory();
    double[] values = new double[Charts.DRAWN.size()];
    Arrays.fill(values, 2300);
    double now = Moment.now().time();
    for (int minutes = 6 * 1440; minutes > 0; minutes -= minutes > 100 ? 10 : 1) {
      history.addSample("old", now - 60 * minutes, values);
    }
    return history;
  }

  private void event(String box, int number) throws IOException {
    publish(Topic.EVENTS, box, EVENT.formatted(Moment.now().time(), number, number));
  }

  private List<String> details() {
    return browser.texts("#events td:last-child .quiet").stream()
        .filter(detail -> detail.startsWith(": no."))
        .toList();
  }

  @Test
  void aNoisyBoxHidesNoOthersRowsAndTheKeyboardReachesThemAll() throws Exception {
    event("quiet", 1);
    for (int number = 1; number <= 230; number++) {
      event("noisy", number);
      Thread.sleep(1); // A box tells its events apart by their times, which are in milliseconds.
    }
    browser.awaitText("#events", "no. 230");
    assertThat(browser.texts("#events td:nth-child(2)")).hasSize(200);
    assertThat(details()).doesNotContain(": no. 1");

    browser.findElement(By.id("event-box")).sendKeys(Keys.END);
    eventually(() -> assertThat(details()).containsExactly(": no. 1"));
    assertThat(browser.findElement(By.id("older")).isDisplayed()).isFalse();
    browser.press(Keys.ARROW_UP);
    browser.awaitText("#events", "no. 230");
    browser.press(Keys.TAB, Keys.TAB, Keys.ENTER);
    eventually(() -> assertThat(details()).hasSize(230));
    event("noisy", 231);
    eventually(
        () ->
            assertThat(details())
                .containsExactlyElementsOf(
                    IntStream.range(0, 231).mapToObj(i -> ": no. " + (231 - i)).toList()));
    assertThat(browser.texts(":focus #events")).hasSize(1);
  }

  @Test
  void lostEventsLeaveAMarkAndARepeatedOneShowsOnce() throws IOException {
    String first = EVENT.formatted(Moment.now().time(), 1, 1);
    publish(Topic.EVENTS, "a", first);
    publish(Topic.EVENTS, "a", first);
    event("a", 4);
    browser.awaitText("#events", "no. 4");
    assertThat(browser.texts("#events td:last-child"))
        .containsSubsequence(
            "heat raised: no. 4", "gap: 2 events did not reach the monitor", "heat raised: no. 1")
        .containsOnlyOnce("heat raised: no. 1");
  }

  @Test
  void theRowsOfBoxesWithLongNamesCanBeToldApart() throws IOException {
    for (int bay = 10; bay < 40; bay++) {
      event("range-north-hangar-7-simulator-bay-" + bay, 1);
    }
    eventually(() -> assertThat(details()).hasSize(30));
    for (boolean phone : new boolean[] {false, true}) {
      browser.emulate(phone ? 390 : 1440, 844, phone);
      assertThat(browser.texts("#events td:nth-child(2)")).contains("…bay-39", "…bay-10");
      assertThat(
              browser.number("events.parentElement.scrollWidth - events.parentElement.clientWidth"))
          .isZero();
    }
  }

  @Test
  void hostsInTroubleComeFirstAndAClashIsSpeltOut() throws IOException {
    publish(Topic.STATUS, "a", Topic.ONLINE);
    browser.awaitText("#hosts", "No telemetry yet");
    Map<String, Object> figures = new LinkedHashMap<>();
    for (int seat = 1; seat <= 8; seat++) {
      figures.put("host.seat-" + seat + ".entities_shed", seat == 7 ? 40 : 0);
    }
    figures.put("host.frames.entities_shed", 0);
    figures.put("host.cockpit.entities_shed", 0);
    figures.put("sender.1.conflict", "1:1:5 from 192.0.2.1 and 192.0.2.2");
    report("a", figures);
    browser.awaitText("#hosts", "seat-8");
    assertThat(browser.texts("#hosts td").get(0)).isEqualTo("seat-7");
    assertThat(browser.findElement(By.id("senders")).getText())
        .contains("1:1:5 from 192.0.2.1 and 192.0.2.2");
    browser.emulate(390, 844, true);
    assertThat(
            browser.number("document.querySelector('.remark div').getBoundingClientRect().right"))
        .isLessThan(390);
  }

  @Test
  void eachSpansTicksAreEvenAndReadableOnAnyScreen() throws IOException {
    browser.executeScript(NOTE_LABELS);
    publish(Topic.STATUS, "old", Topic.OFFLINE);
    browser.awaitText("#charts h3", "mean 2,300");
    List<String> units = List.of("min", "min", "h", "d");
    for (int width : new int[] {1440, 390}) {
      browser.emulate(width, 844, width == 390);
      for (int span = 0; span < units.size(); span++) {
        browser.findElement(By.id("span")).sendKeys(span == 0 ? Keys.HOME : Keys.ARROW_DOWN);
        String unit = units.get(span);
        eventually(() -> assertTicksAreEven(unit));
        assertThat(browser.number("Math.min(...[true, false].flatMap(labels).map((l) => l.size))"))
            .isGreaterThan(10.5);
      }
    }
  }

  private void assertTicksAreEven(String unit) {
    List<String> times = browser.strings("return labels(true).map((label) => label.text)");
    assertThat(times).hasSizeGreaterThan(1).endsWith("now");
    int step = Integer.parseInt("0" + times.get(times.size() - 2).replaceAll("\\D", ""));
    for (int i = 0; i < times.size() - 1; i++) {
      assertThat(times.get(i)).isEqualTo("−" + step * (times.size() - 1 - i) + " " + unit);
    }
    assertThat(browser.strings("return labels(false).map((label) => label.text)"))
        .isIn(
            List.of("0", "2K"),
            List.of("0", "1K", "2K"),
            List.of("0", "500", "1K", "1.5K", "2K", "2.5K"));
    assertThat(
            browser.strings(
                "return labels(true).filter((label, i, all) => label.left < (all[i - 1]?.right ?? 0)).map((label) => label.text)"))
        .as("labels that overlap")
        .isEmpty();
  }

  @Test
  void theKeyboardReadsAPointOfSixDaysAgo() throws IOException {
    publish(Topic.STATUS, "old", Topic.OFFLINE);
    browser.awaitText("#name", "old");
    browser.findElement(By.id("span")).sendKeys(Keys.END);
    browser.press(Keys.TAB);
    eventually(
        () -> {
          browser.press(Keys.HOME);
          assertThat(browser.texts(":focus .moment").get(0).split(" ", -1)[0])
              .isIn(
                  browser.strings(
                      "return [0, 1000].map((s) => new Date(Date.now() - (6 * 86400 + s) * 1000).getDate())"));
        });
    browser.awaitText("#charts h3", "mean 2,300");
  }
}
