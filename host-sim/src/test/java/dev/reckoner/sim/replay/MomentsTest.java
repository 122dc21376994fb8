package dev.reckoner.sim.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.reckoner.math.Nanos;
import dev.reckoner.recording.Bookmark;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MomentsTest {
  private static final List<Bookmark> BOOKMARKS =
      List.of(
          new Bookmark(10 * Nanos.SECOND, "Contact"),
          new Bookmark(20 * Nanos.SECOND, "button"),
          new Bookmark(30 * Nanos.SECOND, "Contact lost"),
          new Bookmark(40 * Nanos.SECOND, "button"),
          new Bookmark(50 * Nanos.SECOND, "14:00"));

  /** A capture of four hours, read in Berlin. */
  private static Moments startingAt(String start) {
    Outline outline =
        new Outline(
            OptionalLong.of(Instant.parse(start).getEpochSecond() * Nanos.SECOND),
            OptionalLong.of(4 * 3600 * Nanos.SECOND),
            BOOKMARKS);
    return new Moments(() -> outline, () -> outline, ZoneId.of("Europe/Berlin"));
  }

  private final Moments overMidnight = startingAt("2026-01-15T23:00:20+01:00");

  @ParameterizedTest
  @CsvSource({
    "90, 0, 90",
    "1.5s, 0, 1.5",
    "1e3, 0, 1000",
    "23:10, 0, 580",
    "23:00, 0, 0",
    "23:00:21.25, 0, 1.25",
    "22:10Z, 0, 580",
    "22:10 UTC, 0, 580",
    "17:10-05:00, 0, 580",
    "07:10 Asia/Tokyo, 0, 580",
    "0:10, 0, 4180",
    "00:20, 4180, 4780",
    "23:30, 4180, 1780",
    "2026-01-16T00:10, 0, 4180",
    "2026-01-15 23:10:00Z, 0, 4180",
    "contact, 0, 10",
    "' LOST ', 0, 30",
    "button, 20, 40",
    "mark:2, 0, 20",
    "mark:14:00, 0, 50"
  })
  void findsTheMoment(String text, double afterS, double expectedS) {
    assertThat(overMidnight.nanosOf(text, Nanos.ofSeconds(afterS)))
        .isEqualTo(Nanos.ofSeconds(expectedS));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-1 | from 0 to",
        "1e99 | from 0 to",
        "22:10 | before the start; the capture is 14400.000 s long, from 2026-01-15T23:00:20+01:00 to 2026-01-16T03:00:20+01:00",
        "2026-01-14T23:10 | before the start",
        "25:00 | no such date, time or time zone",
        "23:10 Mars/Olympus | no such date, time or time zone",
        "9999-01-01T00:00 | no such date",
        "lunch | the bookmarks are mark:1 \"Contact\" at 10.0 s, mark:2 \"button\" at 20.0 s",
        "mark:9 | the bookmarks are",
        "'' | the bookmarks are",
        "button | give one of mark:2 \"button\" at 20.0 s, mark:4 \"button\" at 40.0 s"
      })
  void saysWhyThereIsNone(String text, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> overMidnight.nanosOf(text, 0))
        .withMessageContaining(reason);
  }

  @Test
  void anHourThatComesTwiceMeansTheOneInTheCapture() {
    assertThat(startingAt("2026-10-25T02:50:00+02:00").nanosOf("02:10", 0))
        .isEqualTo(1200 * Nanos.SECOND);
  }

  @Test
  void aCaptureWithoutADateHasNoClockTimes() {
    Moments undated = new Moments(() -> Outline.UNKNOWN, () -> Outline.UNKNOWN, ZoneOffset.UTC);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> undated.nanosOf("14:05", 0))
        .withMessageContaining("no date");
  }
}
