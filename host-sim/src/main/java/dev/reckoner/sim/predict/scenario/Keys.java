package dev.reckoner.sim.predict.scenario;

import static java.util.Objects.requireNonNull;

import dev.reckoner.input.BadInputException;
import dev.reckoner.input.TomlSection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A table of a scenario, in which a sweep or a search may stand in for any value. */
final class Keys {
  private static final Pattern BARE =
      Pattern.compile("true|false|-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

  final TomlSection section;
  private final String prefix;
  private final Map<String, String> overrides;

  /** Where the stand-in for a key was given, for errors. */
  private final UnaryOperator<String> originOf;

  /** The full name of every key read so far, in any table. */
  private final Set<String> names;

  Keys(TomlSection root, Map<String, String> overrides, UnaryOperator<String> originOf) {
    this(root, "", overrides, originOf, new LinkedHashSet<>());
  }

  private Keys(
      TomlSection section,
      String prefix,
      Map<String, String> overrides,
      UnaryOperator<String> originOf,
      Set<String> names) {
    this.section = section;
    this.prefix = prefix;
    this.overrides = overrides;
    this.originOf = originOf;
    this.names = names;
  }

  /** A table below the root, whose keys sweeps call {@code name.key}. */
  Keys child(TomlSection table, String name) {
    return new Keys(table, name + ".", overrides, originOf, names);
  }

  Set<String> names() {
    return names;
  }

  /** Reads a key from the file, or from a table made of its stand-in, with the same checks. */
  private <T> T read(String key, Function<TomlSection, T> reader) {
    names.add(prefix + key);
    String value = overrides.get(prefix + key);
    if (value == null) {
      return reader.apply(section);
    }
    try {
      return reader.apply(
          TomlSection.parse(
              key + " = " + (BARE.matcher(value).matches() ? value : TomlSection.toml(value)), ""));
    } catch (BadInputException e) {
      // The made-up table has no name, so its errors start with just its one line number.
      throw new BadInputException(
          originOf.apply(prefix + key)
              + ": "
              + prefix
              + requireNonNull(e.getMessage()).replaceFirst("^:1: ", ""),
          e);
    }
  }

  double number(String key, double fallback, double least, double most) {
    return read(key, table -> table.number(key, fallback, least, most));
  }

  /** For a default that follows other keys, and so must stay out of the effective settings. */
  Optional<Double> optionalNumber(String key, double least, double most) {
    return read(key, table -> table.optionalNumber(key, least, most));
  }

  double requiredNumber(String key, double least, double most) {
    return optionalNumber(key, least, most).orElseThrow(() -> section.missing(key));
  }

  int integer(String key, int fallback, int least, int most) {
    return read(key, table -> table.integer(key, fallback, least, most));
  }

  int requiredInteger(String key, int least, int most) {
    return read(key, table -> table.optionalInteger(key, least, most))
        .orElseThrow(() -> section.missing(key));
  }

  boolean bool(String key, boolean fallback) {
    return read(key, table -> table.bool(key, fallback));
  }

  <E extends Enum<E>> E choice(String key, E fallback) {
    return read(key, table -> table.choice(key, fallback));
  }

  <T> Optional<T> optionalText(String key, Function<String, T> parser) {
    return read(key, table -> table.optionalText(key, parser));
  }

  BadInputException problem(String key, String cause) {
    return section.problem(key, cause);
  }
}
