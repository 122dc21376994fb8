package dev.reckoner.sim.predict.track;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a column of a CSV track may hold. */
enum TrackColumn {
  TIME("time|t|seconds", "s|secs?|seconds"),
  LATITUDE("latitude|lat", Units.DEGREES),
  LONGITUDE("longitude|long|lon|lng", Units.DEGREES),
  HEIGHT("height|altitude|alt", Units.METRES),
  EAST("east", Units.METRES),
  NORTH("north", Units.METRES),
  UP("up", Units.METRES),
  X("x", Units.METRES),
  Y("y", Units.METRES),
  Z("z", Units.METRES),
  HEADING("heading|yaw", Units.DEGREES),
  PITCH("pitch", Units.DEGREES),
  ROLL("roll", Units.DEGREES),
  VELOCITY_EAST("velocity east mps"),
  VELOCITY_NORTH("velocity north mps"),
  VELOCITY_UP("velocity up mps"),
  EXERCISE("exercise"),
  ID("id"),
  MARKING("marking"),
  DEACTIVATED("deactivated");

  private static final class Units {
    static final String METRES = "m|metres|meters";
    static final String DEGREES = "deg|degrees|°";
  }

  /** Units that would be misread. Any other word after the name makes it some other column. */
  private static final String OTHER_UNITS =
      "ms|us|ns|min|minutes|h|hours|ft|feet|km|cm|mm|nm|rad|radians";

  private final Pattern heading;
  private final String units;

  /** A column that {@code export} writes, which has that one heading. */
  TrackColumn(String name) {
    heading = Pattern.compile(name);
    units = "";
  }

  TrackColumn(String names, String units) {
    heading = Pattern.compile("(?:" + names + ")(?: (" + units + "|" + OTHER_UNITS + "))?");
    this.units = units;
  }

  /** The column that a heading such as {@code Height (m)} or {@code height_m} names, if any. */
  static Optional<TrackColumn> named(String text) {
    String words = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9°]+", " ").strip();
    for (TrackColumn column : values()) {
      Matcher match = column.heading.matcher(words);
      if (match.matches()) {
        if (column.hasUnits() && match.group(1) != null && !match.group(1).matches(column.units)) {
          throw new IllegalArgumentException(
              "column \"" + text + "\": convert it; the units are seconds, metres and degrees");
        }
        return Optional.of(column);
      }
    }
    return Optional.empty();
  }

  boolean hasUnits() {
    return !units.isEmpty();
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
