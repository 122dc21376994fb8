package dev.reckoner.sim.predict.track;

import dev.reckoner.math.Nanos;
import dev.reckoner.sim.predict.track.TrackSettings.DateOrder;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A row's time, both as it reads with the day first and with the month first. They differ only for
 * a date such as 05/06/2020, and one is {@link #INVALID} for 25/06/2020.
 *
 * @param periodNanos after which a clock with no date starts again, or else 0
 */
record TimeCell(long dayFirstNanos, long monthFirstNanos, long periodNanos) {
  static final long INVALID = Long.MIN_VALUE;
  static final long DAY_NANOS = 86_400 * Nanos.SECOND;

  private static final Pattern CLOCK =
      Pattern.compile(
          "(?:(?<date>.*?)[T_ ,]+)??(?<hours>\\d{1,3}):(?<minutes>[0-5]?\\d)(?::(?<seconds>[0-6]?\\d))?"
              + "(?<fraction>[.,]\\d+)? *(?<half>[AP])?(?:\\.?M\\.?)? *(?:Z|UTC|GMT)? *"
              + "(?<offset>[-+]\\d\\d(?::?\\d\\d)?)?(?: UTC)?(?<year> \\d{4})?");
  private static final Pattern COMPACT =
      Pattern.compile("^(\\d{4})(\\d\\d)(\\d\\d)[T_ ]?(\\d\\d)(\\d\\d)(\\d\\d)");
  private static final Pattern DATE =
      Pattern.compile(
          "(?:(?:MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*,? )?(\\d{1,4}|[A-Z]{3,9})(?:ST|ND|RD|TH)?[-/. ]+"
              + "(\\d\\d?|[A-Z]{3,9})(?:ST|ND|RD|TH)?[-/., ]+(\\d{1,4})");

  static TimeCell of(long nanos) {
    return new TimeCell(nanos, nanos, 0);
  }

  /** Reads a time of day, with or without a date before it and an offset from UTC after it. */
  static TimeCell parse(String cell) {
    // Flightradar24 writes 07:08:09Z.515.
    String text = Cells.tidy(cell).toUpperCase(Locale.ROOT).replace("Z.", ".");
    Matcher clock =
        CLOCK.matcher(
            text.contains(":") ? text : COMPACT.matcher(text).replaceFirst("$1-$2-$3 $4:$5:$6"));
    try {
      if (clock.matches()) {
        long nanos = nanosOfDay(clock);
        String date = clock.group("date");
        if (date == null) {
          return new TimeCell(
              nanos, nanos, clock.group("seconds") == null ? DAY_NANOS / 24 : DAY_NANOS);
        }
        Matcher fields =
            DATE.matcher(clock.group("year") == null ? date : date + clock.group("year"));
        if (fields.matches()) {
          TimeCell time = on(fields.group(1), fields.group(2), fields.group(3), nanos);
          if (time.dayFirstNanos != INVALID || time.monthFirstNanos != INVALID) {
            return time;
          }
        }
      }
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(Cells.quoted(cell) + ": " + e.getMessage(), e);
    }
    throw new IllegalArgumentException(
        "expected seconds, or a time such as 2020-05-06 07:08:09, found " + Cells.quoted(cell));
  }

  long nanos(DateOrder order) {
    return order == DateOrder.DMY ? dayFirstNanos : monthFirstNanos;
  }

  private static long nanosOfDay(Matcher clock) {
    long hours = Long.parseLong(clock.group("hours"));
    if (clock.group("half") != null) {
      hours = hours % 12 + (clock.group("half").equals("P") ? 12 : 0);
    }
    long seconds = hours * 60 + Long.parseLong(clock.group("minutes"));
    String fraction = clock.group("fraction");
    if (clock.group("seconds") != null) {
      seconds = seconds * 60 + Long.parseLong(clock.group("seconds"));
    } else if (fraction == null) {
      if (clock.group("date") == null) {
        throw new DateTimeException(
            "this may be hours and minutes, or minutes and seconds; save times as 07:08:09");
      }
      seconds *= 60;
    }
    if (clock.group("offset") != null) {
      seconds -= ZoneOffset.of(clock.group("offset")).getTotalSeconds();
    }
    return seconds * Nanos.SECOND
        + (fraction == null ? 0 : Nanos.ofSeconds(Double.parseDouble(fraction.replace(',', '.'))));
  }

  private static TimeCell on(String first, String second, String third, long nanos) {
    boolean isMonthFirst = Character.isLetter(first.charAt(0));
    if (isMonthFirst) {
      return of(at(third, first, second, nanos));
    }
    if (first.length() == 4) {
      return of(at(first, second, third, nanos));
    }
    return new TimeCell(at(third, second, first, nanos), at(third, first, second, nanos), 0);
  }

  private static long at(String yearText, String monthText, String dayText, long nanos) {
    int year = Integer.parseInt(yearText) + (yearText.length() <= 2 ? 2000 : 0);
    int month =
        Character.isDigit(monthText.charAt(0))
            ? Integer.parseInt(monthText)
            : Arrays.stream(Month.values())
                .filter(named -> named.name().startsWith(monthText))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    int day = Character.isDigit(dayText.charAt(0)) ? Integer.parseInt(dayText) : 0;
    boolean exists =
        year >= 1899
            && year < 2150
            && month >= 1
            && month <= 12
            && YearMonth.of(year, month).isValidDay(day);
    return exists ? LocalDate.of(year, month, day).toEpochDay() * DAY_NANOS + nanos : INVALID;
  }
}
