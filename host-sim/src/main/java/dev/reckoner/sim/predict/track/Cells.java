package dev.reckoner.sim.predict.track;

import dev.reckoner.sim.predict.track.TrackSettings.DecimalMark;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers and coordinates as people write them. */
final class Cells {
  private static final Pattern BLANK = Pattern.compile("(?i)|nan|#?n/?a|null|none|-+|[–—]");
  private static final Pattern POINT =
      Pattern.compile(
          "[-+]?((\\d+|[1-9]\\d{0,2}([, '’]\\d{3})+)(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+)?");
  private static final Pattern COMMA =
      Pattern.compile("[-+]?((\\d+|[1-9]\\d{0,2}([. '’]\\d{3})+)(,\\d*)?|,\\d+)([eE][-+]?\\d+)?");
  private static final Pattern GROUPING = Pattern.compile("[, '’]");

  /** A degree sign that was not saved as UTF-8 arrives as U+FFFD. */
  private static final Pattern SEXAGESIMAL =
      Pattern.compile(
          "(?i)([-+NSEW]?) *([\\d.,]+)[°º\uFFFD: ]*(?:(?<![\\d.,])([\\d.,]+)['′’\uFFFD: ]*"
              + "(?:(?<![\\d.,])([\\d.,]+)[\"″”'\uFFFD ]*)?)?([NSEW]?)");

  private Cells() {}

  static boolean isBlank(String cell) {
    return cell.isEmpty() || (!isPlain(cell) && BLANK.matcher(cell).matches());
  }

  static boolean isNumber(String cell) {
    return POINT.matcher(cell).matches() || COMMA.matcher(cell).matches();
  }

  /** The mark that a cell proves, as 12,5 does and 1,250 does not. */
  static Optional<DecimalMark> markOf(String cell) {
    String text = tidy(cell);
    boolean point = POINT.matcher(text).matches();
    return point == COMMA.matcher(text).matches()
        ? Optional.empty()
        : Optional.of(point ? DecimalMark.POINT : DecimalMark.COMMA);
  }

  /** {@code mark} settles 1,250 and 1.250. Without it the first is refused. */
  static double number(String cell, @Nullable DecimalMark mark) {
    if (mark != DecimalMark.COMMA && isPlain(cell)) {
      return Double.parseDouble(cell);
    }
    String text = tidy(cell);
    boolean point = POINT.matcher(text).matches();
    boolean comma = COMMA.matcher(text).matches();
    if (!point && !comma) {
      throw new IllegalArgumentException("expected a number such as 1234.5, found " + quoted(cell));
    }
    if (point && comma && mark == null && text.contains(",")) {
      throw ambiguous("comma", cell);
    }
    if (comma && (!point || mark == DecimalMark.COMMA)) {
      text = text.replace(".", "").replace(',', '.');
    }
    return Double.parseDouble(GROUPING.matcher(text).replaceAll(""));
  }

  static IllegalArgumentException ambiguous(String mark, String cell) {
    return new IllegalArgumentException(
        "the %s in %s may mark decimals or thousands; give --decimal-mark comma or point"
            .formatted(mark, quoted(cell)));
  }

  /** Reads -8.5, 8,5 W or 8°30'00"W. {@code sides} is "NS" or "EW". */
  static double coordinate(String cell, String sides) {
    if (isPlain(cell)) {
      return Double.parseDouble(cell);
    }
    String text = tidy(cell).replace(',', '.');
    Matcher parts = SEXAGESIMAL.matcher(text);
    if (!parts.matches()) {
      return number(text, DecimalMark.POINT);
    }
    String side = (parts.group(1) + parts.group(5)).toUpperCase(Locale.ROOT);
    double minutes = parts.group(3) == null ? 0 : number(parts.group(3), DecimalMark.POINT);
    double seconds = parts.group(4) == null ? 0 : number(parts.group(4), DecimalMark.POINT);
    if (side.length() > 1
        || !("+-" + sides).contains(side)
        || minutes > 60
        || seconds > 60
        || parts.group(2).indexOf('.') != parts.group(2).lastIndexOf('.')) {
      throw new IllegalArgumentException(
          "expected degrees such as 8.5 or 8°30'00\""
              + sides.charAt(0)
              + ", found "
              + quoted(cell));
    }
    double degrees = number(parts.group(2), DecimalMark.POINT) + minutes / 60 + seconds / 3600;
    return side.equals("-") || side.equals(sides.substring(1)) ? -degrees : degrees;
  }

  /** Without the apostrophe that keeps a cell text in a spreadsheet, which may have dropped it. */
  static String text(String cell) {
    return cell.startsWith("'") ? cell.substring(1) : cell;
  }

  static String quoted(String text) {
    return '"' + (text.length() > 80 ? text.substring(0, 80) + "..." : text) + '"';
  }

  /** With ordinary spaces and minus signs. */
  static String tidy(String cell) {
    return text(cell).replace('\u00A0', ' ').replace('\u202F', ' ').replace('−', '-').strip();
  }

  /** Whether a cell is like -12.5, as nearly all are. This is far quicker than a pattern. */
  static boolean isPlain(String cell) {
    int digits = 0;
    int points = 0;
    for (int i = cell.startsWith("-") ? 1 : 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (c == '.') {
        points++;
      } else if (c >= '0' && c <= '9') {
        digits++;
      } else {
        return false;
      }
    }
    return digits > 0 && points <= 1;
  }
}
