package dev.reckoner.sim.watch.monitor;

import static dev.reckoner.sim.watch.monitor.FleetBrowser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.telemetry.Topic;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** Drives the tiles and the choice of a box in Chromium. */
class FleetTilesTest extends MadeUpFleet {
  private static final String BAY = "range-north-hangar-7-simulator-bay-";

  private void reportBays(int from, int to) throws IOException {
    for (int bay = from; bay <= to; bay++) {
      report(BAY + "%02d".formatted(bay), Map.of("alarms", bay % 10 == 0 ? "heat" : ""));
    }
    eventually(() -> assertThat(browser.texts(".tile")).hasSize(to));
  }

  private void assertNoNameIsCut() {
    assertThat(
            browser.strings(
                "return [...document.querySelectorAll('.tile, .tile .name')].filter((e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 1).map((e) => e.textContent)"))
        .isEmpty();
  }

  @Test
  void longNamesCanBeToldApartInAFleetOfAnySize() throws IOException {
    int from = 1;
    for (int size : new int[] {4, 30, 70}) {
      reportBays(from, size);
      assertThat(browser.texts(".tile .name"))
          .doesNotHaveDuplicates()
          .allMatch(label -> label.matches(".*\\d\\d"));
      assertNoNameIsCut();
      from = size + 1;
    }
    report(BAY.replace("north", "south") + "01", Map.of());
    eventually(() -> assertThat(browser.texts(".tile .name")).contains("…south…01", "…north…01"));
  }

  @Test
  void aPhoneShowsEverythingWithinItsWidthAtAFingersSize() throws IOException {
    browser.emulate(390, 844, true);
    int from = 1;
    for (int size : new int[] {2, 30, 70}) {
      reportBays(from, size);
      assertNoNameIsCut();
      assertThat(browser.number("document.documentElement.scrollWidth")).isEqualTo(390);
      assertThat(
              browser.number(
                  "Math.min(...[...document.querySelectorAll('.tile')].map((e) => e.offsetHeight))"))
          .isGreaterThanOrEqualTo(44);
      from = size + 1;
    }
  }

  @Test
  void theFocusStaysOnATileThatMoves() throws IOException {
    for (String name : List.of("a", "b", "c")) {
      publish(Topic.STATUS, name, Topic.OFFLINE);
    }
    eventually(() -> assertThat(browser.texts(".tile .name")).containsExactly("a", "b", "c"));
    browser.press(Keys.TAB, Keys.TAB, Keys.TAB);
    eventually(
        () -> {
          report("a", Map.of());
          assertThat(browser.texts(".tile .name")).containsExactly("b", "c", "a");
        });
    assertThat(browser.texts(":focus .name")).containsExactly("c");
    browser.press(Keys.ENTER);
    browser.awaitText("#name", "c");
    eventually(() -> assertThat(browser.getTitle()).isEqualTo("c: offline · Reckoner fleet"));
  }

  @Test
  void aBookmarkToABoxThatIsGoneShowsNoOthersFigures() throws IOException {
    report("other", Map.of());
    browser.open(monitor.url() + "#100%<b>&+");
    browser.awaitText(".tile", "other");
    assertThat(browser.findElement(By.id("missing")).getText())
        .contains("No box named 100%<b>&+ is known");
    assertThat(browser.findElement(By.id("detail")).isDisplayed()).isFalse();
    assertThat(browser.texts("[aria-current=true].tile")).isEmpty();
    browser.findElement(By.linkText("Show the most urgent box")).click();
    eventually(() -> assertThat(browser.findElement(By.id("name")).getText()).isEqualTo("other"));
    assertThat(browser.findElement(By.id("missing")).isDisplayed()).isFalse();
  }

  @Test
  void countsReadAsAPersonWouldWriteThem() throws IOException {
    publish(Topic.TELEMETRY, "a", "junk");
    browser.awaitText("#broker", "1 unreadable");
    assertThat(browser.texts("#broker").get(0)).endsWith("message");
    eventually(
        () -> {
          report("a", Map.of("entities", 1, "sender.1.clock_offset_s", -0.2));
          assertThat(browser.texts("#facts").get(0)).contains("1 entity ");
        });
    assertThat(browser.texts("#senders td")).contains("1:1").doesNotContain("-0");
  }

  @Test
  void eachThemesTextStandsOutFromItsBackground() {
    for (String theme : List.of("light", "dark")) {
      browser.setTheme(theme);
      assertThat(luminance("page") > 0.5).isEqualTo(theme.equals("light"));
      for (String ink : List.of("text", "dim", "ok", "warning", "fault", "stale", "blue", "shot")) {
        for (String paper : List.of("page", "panel")) {
          double ratio = (luminance(ink) + 0.05) / (luminance(paper) + 0.05);
          assertThat(Math.max(ratio, 1 / ratio))
              .as("%s on %s, %s", ink, paper, theme)
              .isGreaterThan(4.5);
        }
      }
    }
  }

  /** As the Web Content Accessibility Guidelines define it. */
  private double luminance(String colour) {
    int rgb =
        (int)
            browser.number(
                "parseInt(getComputedStyle(document.body).getPropertyValue(arguments[0]).slice(1), 16)",
                "--" + colour);
    return 0.2126 * linear(rgb >> 16)
        + 0.7152 * linear(rgb >> 8 & 255)
        + 0.0722 * linear(rgb & 255);
  }

  private static double linear(int level) {
    double share = level / 255.0;
    return share <= 0.04045 ? share / 12.92 : Math.pow((share + 0.055) / 1.055, 2.4);
  }
}
