package dev.reckoner.sim.predict.track;

import dev.reckoner.input.BadInputException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The units that a track's columns may be in. */
public enum TrackUnit {
  METRES(Kind.LENGTH, 1, "m|metres?|meters?|mtrs?"),
  FEET(Kind.LENGTH, 0.3048, "ft|feet|foot|ftmsl"),
  KILOMETRES(Kind.LENGTH, 1000, "km|kilometres|kilometers"),
  CENTIMETRES(Kind.LENGTH, 0.01, "cm|centimetres|centimeters"),
  MILLIMETRES(Kind.LENGTH, 0.001, "mm|millimetres|millimeters"),
  NAUTICAL_MILES(Kind.LENGTH, 1852, "nm|nmi"),
  SECONDS(Kind.TIME, 1, "s|secs?|seconds?"),
  MILLISECONDS(Kind.TIME, 1e-3, "ms|msecs?|millis|milliseconds?"),
  MICROSECONDS(Kind.TIME, 1e-6, "us|[µμ]s|usecs?|micros|microseconds?"),
  NANOSECONDS(Kind.TIME, 1e-9, "ns|nanos|nanoseconds?"),
  MINUTES(Kind.TIME, 60, "min|mins|minutes"),
  HOURS(Kind.TIME, 3600, "h|hrs?|hours"),
  DAYS(Kind.TIME, 86_400, "days|d"),
  DEGREES(Kind.ANGLE, 1, "deg|degs|degrees?|°"),
  RADIANS(Kind.ANGLE, 180 / Math.PI, "rad|rads|radians?");

  /** What a unit measures. */
  public enum Kind {
    LENGTH,
    TIME,
    ANGLE,
    TEXT;

    /** Reads the value of this kind's option, if it was given. */
    public Optional<TrackUnit> parse(@Nullable String text) {
      if (text != null && find(text).isEmpty()) {
        throw new BadInputException(
            option()
                + " "
                + text
                + ": expected one of "
                + Arrays.stream(TrackUnit.values())
                    .filter(unit -> unit.kind == this)
                    .map(unit -> unit.names.pattern().split("\\|", -1)[0])
                    .collect(Collectors.joining(", ")));
      }
      return Optional.ofNullable(text).flatMap(this::find);
    }

    Optional<TrackUnit> find(String word) {
      String lower = word.toLowerCase(Locale.ROOT);
      return Arrays.stream(TrackUnit.values())
          .filter(unit -> unit.kind == this && unit.names.matcher(lower).matches())
          .findFirst();
    }

    TrackUnit usual() {
      return this == LENGTH ? METRES : this == TIME ? SECONDS : DEGREES;
    }

    String option() {
      return "--" + name().toLowerCase(Locale.ROOT) + "-unit";
    }
  }

  final Kind kind;

  /** In metres, seconds or degrees. */
  final double size;

  private final Pattern names;

  TrackUnit(Kind kind, double size, String names) {
    this.kind = kind;
    this.size = size;
    this.names = Pattern.compile(names);
  }

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
