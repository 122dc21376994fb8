package dev.reckoner.sim.predict.scenario;

import static java.util.Objects.requireNonNull;

import dev.reckoner.input.BadInputException;
import dev.reckoner.input.TomlSection;
import dev.reckoner.sim.model.Route;
import dev.reckoner.sim.predict.sweep.Sweep;
import dev.reckoner.sim.predict.track.TrackFiles;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A scenario file: its scenario, its sweeps and search, and the text that would repeat them. */
public final class ScenarioFile {
  /** Where a key was asked to vary, and where its values were given. */
  private record Origin(String ofKey, String ofValues) {}

  private final Map<String, Origin> origins = new HashMap<>();
  private final TomlSection root;
  private final TrackFiles tracks;
  private final Map<String, String> absoluteTracks = new HashMap<>();
  private final Map<String, Sweep> sweeps = new LinkedHashMap<>();
  private final @Nullable SearchSettings search;
  private final String text;

  /**
   * Reads and checks the file.
   *
   * @param moreSweeps each is added to the file's own, or replaces the one with the same key
   * @param figures the results that a search may limit
   */
  public ScenarioFile(Path file, List<Sweep> moreSweeps, List<String> figures, TrackFiles tracks) {
    this.tracks = tracks;
    root = TomlSection.read(file);
    Scenario asWritten = read(new Keys(root, Map.of(), this::originOfValues));
    for (TomlSection table : root.sections("sweep")) {
      Sweep sweep = sweep(table);
      sweeps.put(sweep.key(), sweep);
      origins.put(sweep.key(), new Origin(table.locate("key"), table.locate("values")));
    }
    for (Sweep sweep : moreSweeps) {
      sweeps.put(sweep.key(), sweep);
      origins.put(sweep.key(), new Origin("--sweep", "--sweep"));
    }
    search =
        root.has("search")
            ? SearchSettings.read(
                root.section("search"),
                "entities." + asWritten.groups().get(0).name() + ".count",
                figures)
            : null;
    root.refuseUnknownKeys();
    if (search != null && sweeps.containsKey(search.key())) {
      throw root.problem("search", search.key() + " cannot be both searched and swept");
    }
    if (search != null) {
      origins.put(search.key(), new Origin(root.locate("search"), root.locate("search")));
    }
    text = repeatable(root.effectiveToml(), moreSweeps);
  }

  private static Sweep sweep(TomlSection table) {
    String key = table.requiredText("key", text -> text);
    try {
      return new Sweep(
          key, table.list("values", Sweep::expand).stream().flatMap(List::stream).toList());
    } catch (IllegalArgumentException e) {
      throw table.problem("values", "give a list, such as [1, 2, 5] or [\"100:500:100\"]");
    }
  }

  private String repeatable(String effective, List<Sweep> moreSweeps) {
    StringBuilder toml = new StringBuilder();
    effective
        .lines()
        .forEach(line -> toml.append(absoluteTracks.getOrDefault(line, line)).append('\n'));
    for (Sweep sweep : moreSweeps) {
      String values =
          sweep.values().stream().map(TomlSection::toml).collect(Collectors.joining(", "));
      toml.append(
          "\n[[sweep]]\nkey = " + TomlSection.toml(sweep.key()) + "\nvalues = [" + values + "]\n");
    }
    return toml.toString();
  }

  /** The scenario with some values replaced, each named as in {@code entities.tanks.count}. */
  public Scenario scenario(Map<String, String> overrides) {
    Keys keys = new Keys(root, overrides, this::originOfValues);
    Scenario scenario = read(keys);
    for (String key : overrides.keySet()) {
      if (!keys.names().contains(key)) {
        throw new BadInputException(
            requireNonNull(origins.get(key)).ofKey()
                + ": cannot vary "
                + key
                + "; the keys in use are "
                + String.join(", ", keys.names()));
      }
    }
    return scenario;
  }

  private String originOfValues(String key) {
    return requireNonNull(origins.get(key)).ofValues();
  }

  private Scenario read(Keys keys) {
    return ScenarioReader.read(keys, "Network plan", this::track);
  }

  private Route track(Keys keys) {
    Path track =
        keys.optionalText(
                "track",
                name -> {
                  Path path = root.resolve(name);
                  absoluteTracks.put(
                      "track = " + TomlSection.toml(name),
                      "track = " + TomlSection.toml(path.toString()));
                  return path;
                })
            .orElseThrow(() -> keys.section.missing("track"));
    String entity = keys.optionalText("track_entity", id -> id).orElse(null);
    try {
      return tracks.read(track, entity);
    } catch (BadInputException e) {
      throw keys.problem("track", requireNonNull(e.getMessage()));
    }
  }

  public List<Sweep> sweeps() {
    return List.copyOf(sweeps.values());
  }

  public Optional<SearchSettings> search() {
    return Optional.ofNullable(search);
  }

  /** The settings with their defaults, as a scenario that gives the same results from anywhere. */
  public String text() {
    return text;
  }
}
