package dev.reckoner.sim.predict.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.sim.report.Console;
import dev.reckoner.testing.Needs;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the example scenarios. */
final class Plans {
  private Plans() {}

  static Path example(String name) {
    return Needs.ROOT.resolve("host-sim/scenarios/plan/" + name + ".toml");
  }

  /** Each setting is a sweep, as in {@code seconds=10}. */
  static List<JsonNode> run(Path scenario, String... settings) {
    String sweeps =
        Stream.of(settings).map(setting -> " --sweep " + setting).collect(Collectors.joining());
    return Console.run("plan --json --no-progress" + sweeps, scenario).jsonLines();
  }

  static double figure(JsonNode result, String key) {
    assertThat(result.path(key).isNumber()).as(key).isTrue();
    return result.get(key).asDouble();
  }

  static List<Double> figures(List<JsonNode> results, String key) {
    return results.stream().map(result -> figure(result, key)).toList();
  }
}
