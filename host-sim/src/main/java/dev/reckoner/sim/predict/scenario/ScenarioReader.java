package dev.reckoner.sim.predict.scenario;

import dev.reckoner.input.TomlSection;
import dev.reckoner.sim.model.Route;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Turns the tables of a scenario file into one {@link Scenario}. */
final class ScenarioReader {
  static final int MAX_ENTITIES = 100_000;

  private static final int MAX_SITES = 16;
  private static final int MAX_HOSTS = 8;
  private static final int MAX_GROUPS = 256;
  private static final int MAX_INTERIMS = 1000;
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N} _-]{0,63}");

  private final Keys root;
  private final List<String> siteNames = new ArrayList<>();

  private ScenarioReader(Keys root) {
    this.root = root;
  }

  static Scenario read(Keys root, String usualTitle, Function<Keys, Route> tracks) {
    return new ScenarioReader(root).scenario(usualTitle, tracks);
  }

  private Scenario scenario(String usualTitle, Function<Keys, Route> tracks) {
    String title = root.section.text("title", usualTitle, text -> text);
    String note = root.section.optionalText("note", text -> text).orElse("");
    int seed = root.integer("seed", 1, 0, Integer.MAX_VALUE);
    Scenario.Timing timing = timing();
    Keys deadReckoning = root.child(root.section.section("dead_reckoning"), "dead_reckoning");
    GroupKeys groupKeys = new GroupKeys(deadReckoning, tracks);
    Scenario.ReceiverTime receiverTime =
        deadReckoning.choice("receiver_time", Scenario.ReceiverTime.TIMESTAMP);

    List<Scenario.Site> sites =
        named(
            "site",
            MAX_SITES,
            (keys, name) ->
                new Scenario.Site(name, NetworkKeys.site(keys), keys.bool("resend", false)));
    if (sites.isEmpty()) {
      throw root.section.problem("site", "add a [[site]] table, with a network");
    }
    sites.forEach(site -> siteNames.add(site.name()));
    List<Scenario.Link> links =
        named("link", MAX_SITES * MAX_SITES / 2, (keys, name) -> link(keys));
    checkJoined(links);
    List<Scenario.Group> groups =
        named(
            "entities", MAX_GROUPS, (keys, name) -> groupKeys.read(keys, name, site(keys, "site")));
    List<Scenario.Host> hosts = named("host", MAX_HOSTS, (keys, name) -> host(keys, name, groups));
    Scenario scenario =
        new Scenario(title, note, seed, timing, receiverTime, sites, links, groups, hosts);
    if (scenario.entities() < 1 || scenario.entities() > MAX_ENTITIES) {
      throw root.section.problem(
          "entities",
          "the [[entities]] tables must add up to between 1 and "
              + MAX_ENTITIES
              + ", not "
              + scenario.entities());
    }
    return scenario;
  }

  private Scenario.Timing timing() {
    double seconds = root.number("seconds", 100, 0.1, 86_400);
    return new Scenario.Timing(
        seconds,
        root.number("warm_up_s", 5, 0, 3600),
        root.optionalNumber("interim_s", seconds / MAX_INTERIMS, 86_400).orElse(seconds / 5),
        root.optionalNumber("statistics_interval_s", 0.001, seconds).orElse(Math.min(0.2, seconds)),
        root.number("late_ms", 30, 0, 60_000));
  }

  /** Reads an array of tables. One with no name is known by its number, from 1. */
  private <T> List<T> named(String kind, int most, BiFunction<Keys, String, T> reader) {
    List<TomlSection> tables = root.section.sections(kind);
    if (tables.size() > most) {
      throw root.section.problem(kind, "more than the limit of " + most + " tables");
    }
    Set<String> names = new HashSet<>();
    List<T> items = new ArrayList<>();
    for (TomlSection table : tables) {
      String name = table.text("name", Integer.toString(items.size() + 1), text -> text);
      if (!NAME.matcher(name).matches()) {
        throw table.problem("name", "use up to 64 letters, digits, spaces, - and _");
      }
      if (!names.add(name)) {
        throw table.problem("name", "another [[" + kind + "]] is also called " + name);
      }
      items.add(reader.apply(root.child(table, kind + "." + name), name));
    }
    return items;
  }

  /** With only one site, the key may be left out. */
  private int site(Keys keys, String key) {
    return keys.optionalText(
            key,
            name -> {
              if (!siteNames.contains(name)) {
                throw new IllegalArgumentException(
                    "no such site; there is " + String.join(", ", siteNames));
              }
              return siteNames.indexOf(name);
            })
        .or(() -> siteNames.size() == 1 ? Optional.of(0) : Optional.empty())
        .orElseThrow(() -> keys.section.missing(key));
  }

  private Scenario.Link link(Keys keys) {
    Scenario.Link link =
        new Scenario.Link(site(keys, "from"), site(keys, "to"), NetworkKeys.link(keys));
    if (link.from() == link.to()) {
      throw keys.problem("to", "a link joins two different sites");
    }
    return link;
  }

  private void checkJoined(List<Scenario.Link> links) {
    Routes routes = new Routes(links, 0);
    for (int site = 0; site < siteNames.size(); site++) {
      if (!routes.reaches(site)) {
        throw root.section.problem(
            "site", "no [[link]] leads from " + siteNames.get(0) + " to " + siteNames.get(site));
      }
    }
  }

  private Scenario.Host host(Keys keys, String name, List<Scenario.Group> groups) {
    Scenario.Host host =
        new Scenario.Host(
            name,
            site(keys, "site"),
            keys.requiredInteger("max_packets_per_second", 1, 1_000_000),
            keys.integer("buffer_packets", 64, 1, 100_000),
            keys.number("frame_rate_hz", 60, 1, 240),
            keys.bool("reckoner", false),
            keys.choice("feed", Scenario.Feed.DIS));
    if (host.feed() == Scenario.Feed.FRAMES && !host.reckoner()) {
      throw keys.problem("feed", "frames come from a box, so add reckoner = true");
    }
    if (host.reckoner()
        && groups.stream().anyMatch(group -> group.model() instanceof Scenario.Distribution)) {
      throw keys.problem(
          "reckoner", "the box chooses PDUs by position, which two_state entities do not have");
    }
    return host;
  }
}
