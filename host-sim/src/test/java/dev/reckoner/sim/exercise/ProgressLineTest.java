package dev.reckoner.sim.exercise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.math.Nanos;
import dev.reckoner.recording.Bookmark;
import dev.reckoner.sim.replay.Outline;
import java.time.ZoneOffset;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
  private static final Outline TWO_HOURS =
      new Outline(
          OptionalLong.of(14 * 3600 * Nanos.SECOND),
          OptionalLong.of(7200 * Nanos.SECOND),
          List.of(
              new Bookmark(600 * Nanos.SECOND, "con\033[2J\ntact"),
              new Bookmark(5400 * Nanos.SECOND, "戦".repeat(40))));

  private static String text(long seconds, Outline outline, int columns) {
    return new ProgressLine(seconds * Nanos.SECOND, 0.25, false)
        .text(outline, ZoneOffset.UTC, columns);
  }

  @Test
  void showsTheTimesTheSpeedAndTheBookmarksAsPlainText() {
    assertThat(text(3600, TWO_HOURS, 79))
        .isEqualTo("15:00:00  1:00:00 / 2:00:00  0.25x  [=|========>----|-----] con [2J tact");
  }

  @Test
  void aPipeHasNoEndAndSoNoBar() {
    assertThat(text(83, Outline.UNKNOWN, 79).strip()).isEqualTo("1:23  0.25x");
  }

  @Test
  void fitsAnyWidthThoughSomeCharactersAreTwoColumnsWide() {
    for (int columns = 0; columns < 200; columns++) {
      assertThat(text(7200, TWO_HOURS, columns).replace("戦", ".."))
          .hasSizeLessThanOrEqualTo(columns);
    }
  }
}
