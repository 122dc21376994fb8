package dev.reckoner.sim.predict.scenario;

import dev.reckoner.input.TomlSection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A search for the largest whole value of a key at which no figure is above its limit. */
public record SearchSettings(String key, int from, int to, Map<String, Double> limits) {
  static SearchSettings read(TomlSection table, String usualKey, List<String> figures) {
    String key = table.text("key", usualKey, text -> text);
    int from = table.integer("from", 2, 0, 1_000_000);
    int to = table.integer("to", Math.max(from, 10_000), from, 1_000_000);
    TomlSection limitTable = table.section("limits");
    Map<String, Double> limits = new LinkedHashMap<>();
    for (String figure : figures) {
      limitTable.optionalNumber(figure, 0, 1e12).ifPresent(limit -> limits.put(figure, limit));
    }
    limitTable.refuseUnknownKeys();
    if (limits.isEmpty()) {
      throw table.problem(
          "limits", "add a [search.limits] table, with a line such as late_percent = 1");
    }
    return new SearchSettings(key, from, to, limits);
  }
}
