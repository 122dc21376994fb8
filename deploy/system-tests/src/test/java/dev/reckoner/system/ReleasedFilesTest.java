package dev.reckoner.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.sim.box.Jvm;
import dev.reckoner.sim.report.Console;
import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tomlj.Toml;

/** The released configurations and scenarios still work, and the configurations mean the same. */
final class ReleasedFilesTest {
  private static final Path RELEASED =
      Needs.ROOT.resolve("deploy/system-tests/src/test/resources/released");

  static List<Path> configurations() throws IOException {
    return filesIn("configurations");
  }

  static List<Path> verifyScenarios() throws IOException {
    return filesIn("verify");
  }

  static List<Path> planScenarios() throws IOException {
    return filesIn("plan");
  }

  @ParameterizedTest
  @MethodSource("configurations")
  void aConfigurationPassesCheckWithTheValuesThatItGives(Path file) throws IOException {
    assertThat(checked(file)).containsAllEntriesOf(settings(Files.readString(file)));
  }

  @Test
  void noDefaultHasChanged(@TempDir Path folder) throws IOException {
    assertThat(checked(Files.createFile(folder.resolve("empty.toml"))))
        .containsAllEntriesOf(settings(Files.readString(RELEASED.resolve("defaults.toml"))));
  }

  @ParameterizedTest
  @MethodSource("verifyScenarios")
  void aVerifyScenarioPasses(Path file) {
    Console run = Console.run("verify", file);
    assertThat(run.exit()).as(run.out() + run.err()).isZero();
    assertThat(run.out()).contains(" 0 failed").doesNotContain("Note:");
  }

  /** Each is cut to two seconds, and keeps its own sweeps and its search. */
  @ParameterizedTest
  @MethodSource("planScenarios")
  void aPlanScenarioRuns(Path file) {
    assertThat(
            Console.run("plan --json --no-progress --sweep seconds=2 --sweep warm_up_s=1", file)
                .jsonLines())
        .isNotEmpty()
        .allSatisfy(
            run ->
                assertThat(run.path("pdus_per_second").asDouble()).as(run.toString()).isPositive());
  }

  private static Map<String, Object> checked(Path file) throws IOException {
    Process check =
        Jvm.command(List.of(), Reckoner.class, "check", "--config", file.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String effective = new String(check.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(check.onExit().join().exitValue()).isZero();
    return settings(effective);
  }

  /** Every value by its full name, as in {@code /dis_host/0/interest/range_m}. */
  private static Map<String, Object> settings(String toml) throws IOException {
    Map<String, Object> settings = new HashMap<>();
    flatten("", new ObjectMapper().readTree(Toml.parse(toml).toJson()), settings);
    assertThat(settings).isNotEmpty();
    return settings;
  }

  private static void flatten(String name, JsonNode node, Map<String, Object> into) {
    if (node.isValueNode()) {
      into.put(name, node);
    }
    node.properties()
        .forEach(child -> flatten(name + "/" + child.getKey(), child.getValue(), into));
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      flatten(name + "/" + i, node.get(i), into);
    }
  }

  private static List<Path> filesIn(String folder) throws IOException {
    try (Stream<Path> files = Files.list(RELEASED.resolve(folder))) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
