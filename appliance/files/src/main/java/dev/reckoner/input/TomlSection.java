package dev.reckoner.input;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/**
 * One table of a TOML file, read key by key. Each error names the file, line, key and cause. It
 * remembers what was asked for, so it can refuse any other key and print the effective settings.
 */
public final class TomlSection {

  private static final TomlTable EMPTY = Toml.parse("");

  private final String source;
  private final String path;
  private final String heading;
  private final @Nullable TomlPosition position;
  private final TomlTable table;
  private final Set<String> knownKeys = new LinkedHashSet<>();
  private final Map<String, Object> effective = new LinkedHashMap<>();
  private final List<TomlSection> children = new ArrayList<>();

  private TomlSection(
      String source,
      String path,
      String heading,
      @Nullable TomlPosition position,
      TomlTable table) {
    this.source = source;
    this.path = path;
    this.heading = heading;
    this.position = position;
    this.table = table;
  }

  public static TomlSection read(Path file) {
    try {
      return parse(TextFiles.readSmall(file), file.toString());
    } catch (IOException e) {
      throw BadInputException.forFile(file, e);
    }
  }

  /** Parses text; {@code source} stands for the file's name in errors. */
  public static TomlSection parse(String text, String source) {
    TomlParseResult result = Toml.parse(text);
    if (result.hasErrors()) {
      TomlParseError error = result.errors().get(0);
      int line = error.position().line();
      String key =
          text.lines()
              .skip(line - 1L)
              .findFirst()
              .filter(s -> s.contains("="))
              .map(s -> s.substring(0, s.indexOf('=')).strip() + ": ")
              .orElse("");
      throw new BadInputException(
          source + ":" + line + ": " + key + "not valid TOML: " + error.getMessage());
    }
    return new TomlSection(source, "", "", null, result);
  }

  /** A file that a setting names; a relative name counts from this file's folder. */
  public Path resolve(String fileName) {
    return Path.of(source).toAbsolutePath().resolveSibling(fileName).normalize();
  }

  public boolean has(String key) {
    return table.contains(List.of(key));
  }

  /** A table; an absent one is empty, so its keys take their defaults. */
  public TomlSection section(String key) {
    TomlTable child =
        Objects.requireNonNullElse(
            value(key, TomlTable.class, "a table, as [" + path + key + "]"), EMPTY);
    return adopt(key, "[" + path + key + "]", table.inputPositionOf(List.of(key)), child);
  }

  /** An array of tables; may be empty. */
  public List<TomlSection> sections(String key) {
    String childHeading = "[[" + path + key + "]]";
    TomlArray array = value(key, TomlArray.class, "tables, each headed " + childHeading);
    List<TomlSection> sections = new ArrayList<>();
    for (int i = 0; array != null && i < array.size(); i++) {
      if (!(array.get(i) instanceof TomlTable child)) {
        throw problem(key, "expected tables, each headed " + childHeading);
      }
      sections.add(adopt(key, childHeading, array.inputPositionOf(i), child));
    }
    return sections;
  }

  private TomlSection adopt(
      String key, String childHeading, @Nullable TomlPosition at, TomlTable child) {
    TomlSection section = new TomlSection(source, path + key + ".", childHeading, at, child);
    children.add(section);
    return section;
  }

  public boolean bool(String key, boolean fallback) {
    return keep(
        key,
        Objects.requireNonNullElse(
            value(key, Boolean.class, "true or false, without quotes"), fallback));
  }

  public double number(String key, double fallback, double least, double most) {
    return keep(key, optionalNumber(key, least, most).orElse(fallback));
  }

  public Optional<Double> optionalNumber(String key, double least, double most) {
    Number number = value(key, Number.class, "a number, without quotes");
    if (number != null && !(number.doubleValue() >= least && number.doubleValue() <= most)) {
      throw problem(
          key, "must be from " + toml(least) + " to " + toml(most) + ", not " + toml(number));
    }
    return Optional.ofNullable(number).map(given -> keep(key, given.doubleValue()));
  }

  public int integer(String key, int fallback, int least, int most) {
    return keep(key, optionalInteger(key, least, most).orElse(fallback));
  }

  public Optional<Integer> optionalInteger(String key, int least, int most) {
    Optional<Double> number = optionalNumber(key, least, most);
    if (number.isPresent() && number.get() % 1 != 0) {
      throw problem(key, "must be a whole number, not " + number.get());
    }
    return number.map(Double::intValue);
  }

  /** A string passed through a parser, which refuses it with IllegalArgumentException. */
  public <T> T text(String key, String fallback, Function<String, T> parser) {
    return optionalText(key, parser).orElseGet(() -> convert(key, keep(key, fallback), parser));
  }

  public <T> T requiredText(String key, Function<String, T> parser) {
    return optionalText(key, parser).orElseThrow(() -> missing(key));
  }

  public <T> Optional<T> optionalText(String key, Function<String, T> parser) {
    return Optional.ofNullable(value(key, String.class, "text in quotes"))
        .map(text -> convert(key, keep(key, text), parser));
  }

  /** One of an enum's constants, written in lower case. */
  public <E extends Enum<E>> E choice(String key, E fallback) {
    return text(key, spelling(fallback), text -> parseChoice(fallback.getDeclaringClass(), text));
  }

  /** Finds a constant by name, in any case. */
  public static <E extends Enum<E>> E parseChoice(Class<E> type, String text) {
    List<E> choices = List.of(type.getEnumConstants());
    return choices.stream()
        .filter(choice -> spelling(choice).equalsIgnoreCase(text.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "expected one of "
                        + choices.stream()
                            .map(TomlSection::spelling)
                            .collect(Collectors.joining(", "))));
  }

  private static String spelling(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT);
  }

  /** An array of strings or numbers, each passed to the parser as text; empty if absent. */
  public <T> List<T> list(String key, Function<String, T> parser) {
    TomlArray array = value(key, TomlArray.class, "a list in [brackets]");
    if (array == null) {
      return List.of();
    }
    return keep(key, array.toList()).stream()
        .map(item -> convert(key, item.toString(), parser))
        .toList();
  }

  /** One string or an array of them, each passed through a parser. A null fallback requires it. */
  public <T> List<T> oneOrMore(String key, @Nullable String fallback, Function<String, T> parser) {
    if (!table.isArray(List.of(key))) {
      value(key, String.class, "text in quotes, or a list of such in [brackets]");
      return List.of(fallback == null ? requiredText(key, parser) : text(key, fallback, parser));
    }
    List<T> items = list(key, parser);
    if (items.isEmpty()) {
      throw problem(key, "the list is empty");
    }
    return items;
  }

  /** An array of arrays of numbers, such as the example; empty if absent. */
  public List<List<Double>> numberLists(String key, String example) {
    String expected = "a list of lists of numbers, such as " + example;
    TomlArray array = value(key, TomlArray.class, expected);
    if (array == null) {
      return List.of();
    }
    List<List<Double>> lists = new ArrayList<>();
    for (Object item : array.toList()) {
      if (!(item instanceof TomlArray inner)
          || !inner.toList().stream().allMatch(Number.class::isInstance)) {
        throw problem(key, "expected " + expected);
      }
      lists.add(inner.toList().stream().map(number -> ((Number) number).doubleValue()).toList());
    }
    return keep(key, lists);
  }

  /** An error about a key of this table, for checks that only the caller can make. */
  public BadInputException problem(String key, String cause) {
    return new BadInputException(locate(key) + ": " + cause);
  }

  public BadInputException missing(String key) {
    return problem(
        key,
        "missing"
            + (table.isEmpty() ? "" : "; this table has " + String.join(", ", table.keySet())));
  }

  /** The file, line and full name of a key, as errors give them. */
  public String locate(String key) {
    TomlPosition at = has(key) ? table.inputPositionOf(List.of(key)) : position;
    return source + (at == null ? "" : ":" + at.line()) + ": " + path + key;
  }

  /** Fails on the first key, here or below, that nobody asked for. Call it last. */
  public void refuseUnknownKeys() {
    for (String key : table.keySet()) {
      if (!knownKeys.contains(key)) {
        throw problem(key, "unknown key; known here: " + String.join(", ", knownKeys));
      }
    }
    children.forEach(TomlSection::refuseUnknownKeys);
  }

  /** Every value read, defaults included, as TOML that reads back the same. */
  public String effectiveToml() {
    StringBuilder text = new StringBuilder();
    if (!heading.isEmpty() && (!effective.isEmpty() || heading.startsWith("[["))) {
      text.append('\n').append(heading).append('\n');
    }
    effective.forEach(
        (key, value) -> text.append(key).append(" = ").append(toml(value)).append('\n'));
    children.forEach(child -> text.append(child.effectiveToml()));
    return text.toString();
  }

  /** A value as a file would have it. */
  public static String toml(Object value) {
    if (value instanceof String text) {
      // The library also escapes an apostrophe, which TOML does not allow.
      return "\"" + Toml.tomlEscape(text).toString().replace("\\'", "'") + "\"";
    }
    if (value instanceof List<?> items) {
      return items.stream().map(TomlSection::toml).collect(Collectors.joining(", ", "[", "]"));
    }
    if (value instanceof Double number && number == number.longValue()) {
      return Long.toString(number.longValue());
    }
    return value.toString();
  }

  private <T> @Nullable T value(String key, Class<T> type, String expected) {
    knownKeys.add(key);
    Object value = table.get(List.of(key));
    if (value != null && !type.isInstance(value)) {
      throw problem(key, "expected " + expected);
    }
    return type.cast(value);
  }

  private <T> T convert(String key, String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (NumberFormatException e) {
      throw problem(key, toml(text) + ": expected a number");
    } catch (IllegalArgumentException e) {
      throw problem(key, toml(text) + ": " + e.getMessage());
    }
  }

  private <T> T keep(String key, T value) {
    effective.put(key, value);
    return value;
  }
}
