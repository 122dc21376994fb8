package dev.reckoner.config;

import dev.reckoner.geodesy.Place;
import dev.reckoner.input.TomlSection;
import dev.reckoner.math.Nanos;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Parsers for the small values that settings are made of. */
final class Values {
  private Values() {}

  /** Names go into topics, status keys and logs, so they are kept plain. */
  static String name(String text) {
    if (!text.matches("[A-Za-z0-9][A-Za-z0-9_.-]{0,62}")) {
      throw new IllegalArgumentException(
          "expected up to 63 ASCII letters, digits, dots, hyphens and underscores, starting with a letter or digit");
    }
    return text;
  }

  static Set<Integer> integers(TomlSection section, String key, int most) {
    return Set.copyOf(
        section.list(
            key,
            text -> {
              int value = Integer.parseInt(text);
              if (value < 0 || value > most) {
                throw new IllegalArgumentException("must be from 0 to " + most);
              }
              return value;
            }));
  }

  static long nanos(
      TomlSection section, String key, long fallbackNanos, double leastS, double mostS) {
    return Nanos.ofSeconds(section.number(key, fallbackNanos / 1e9, leastS, mostS));
  }

  static Optional<Place> place(TomlSection section, String key) {
    List<Double> parts = section.list(key, Double::parseDouble);
    if (!section.has(key)) {
      return Optional.empty();
    }
    if (parts.size() != 3
        || !(Math.abs(parts.get(0)) <= 90
            && Math.abs(parts.get(1)) <= 360
            && Math.abs(parts.get(2)) <= 1e9)) {
      throw section.problem(
          key, "expected [latitude, longitude, height]: degrees within ±90 and ±360, then metres");
    }
    return Optional.of(new Place(parts.get(0), parts.get(1), parts.get(2)));
  }
}
