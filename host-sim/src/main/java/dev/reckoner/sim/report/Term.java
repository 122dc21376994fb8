package dev.reckoner.sim.report;

import java.util.Locale;

/**
 * A setting or a figure as people name it, such as "heartbeat" in "s".
 *
 * @param words as they stand in the middle of a sentence
 * @param unit empty if there is none
 */
public record Term(String words, String unit) {
  /** Starts a sentence or a heading with this text. */
  public static String capitalised(String text) {
    return text.isEmpty()
        ? text
        : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }

  /** For a column of a {@link Table}. */
  public String heading() {
    return capitalised(words) + (unit.isEmpty() ? "" : "\n" + unit);
  }

  /** For an axis of a {@link Plot}. */
  public String axisLabel() {
    return capitalised(words) + (unit.isEmpty() ? "" : ", " + unit);
  }

  /** As in "5 s" or "1%". */
  public String amount(String value) {
    return value + (unit.isEmpty() || unit.equals("%") ? "" : " ") + unit;
  }

  /** As in "heartbeat: 5 s", for a legend. */
  public String named(String value) {
    return words + ": " + amount(value);
  }

  /** As in "heartbeat 5 s", for a sentence. */
  public String at(String value) {
    return words + " " + amount(value);
  }
}
