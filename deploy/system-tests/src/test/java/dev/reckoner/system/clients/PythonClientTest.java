package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The Python client's own tests, its linters, its package and its cockpit. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class PythonClientTest {
  private static final Path PROBES = Needs.ROOT.resolve("deploy/system-tests/src/test/clients");
  private static final Path TESTS = PROBES.resolve("python");

  @TempDir Path folder;

  @Test
  void passesItsTestsWithNumpy() throws Exception {
    passesItsTests("ndarray", pythonWith("numpy"));
  }

  /** Python sees no installed package under -S. */
  @Test
  void passesItsTestsWithoutNumpy() throws Exception {
    passesItsTests("list", Needs.program("python3"), "-S");
  }

  private void passesItsTests(String arrayType, String... python) throws Exception {
    ProcessBuilder tests = command(python);
    tests.command().addAll(List.of("-X", "dev", "-W", "error", "-m", "unittest", "discover"));
    tests.environment().putAll(Map.of("PYTHONPATH", "" + Probe.CLIENTS, "ARRAY_TYPE", arrayType));
    assertThat(Probe.outputOf(tests.directory(TESTS.toFile()).start(), 0))
        .matches("\\.+\\s+-+\\s+Ran \\d+ tests in \\S+\\s+OK\\s+");
  }

  @Test
  void passesMypyAsPython38() throws Exception {
    assertThat(lint(pythonWith("mypy, numpy"), "-m", "mypy", "--strict", "--python-version=3.8"))
        .startsWith("Success");
  }

  /** E203 is against the way that black lays out slices. */
  @Test
  void passesFlake8() throws Exception {
    String python = pythonWith("flake8");
    assertThat(lint(python, "-m", "flake8", "--max-line-length=100", "--extend-ignore=E203"))
        .isEmpty();
  }

  private String lint(String... words) throws Exception {
    ProcessBuilder linter = command(words);
    for (Path sources : List.of(Probe.CLIENTS, PROBES)) {
      try (Stream<Path> files = Files.walk(sources)) {
        files.map(Path::toString).filter(n -> n.endsWith(".py")).forEach(linter.command()::add);
      }
    }
    return Probe.outputOf(linter.start(), 0);
  }

  /** From a copy of the folder, because pip builds where the sources are. */
  @Test
  void installsWithPipAsOneModuleOfTheProjectsVersion() throws Exception {
    String python = pythonWith("setuptools, wheel, pip");
    Path copy = Files.createDirectory(folder.resolve("clients"));
    try (Stream<Path> files = Files.list(Probe.CLIENTS)) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(file.getFileName()));
      }
    }
    ProcessBuilder pip = command(python, "-m", "pip", "--isolated", "install", "./clients");
    pip.command().addAll(List.of("--no-index", "--no-build-isolation", "--no-cache-dir"));
    pip.command().addAll(List.of("--no-compile", "--target=site"));
    Probe.outputOf(pip.start(), 0);

    Path site = folder.resolve("site");
    assertThat(site.toFile().list())
        .containsExactlyInAnyOrder("reckoner.py", "reckoner-" + projectVersion() + ".dist-info");
    ProcessBuilder host =
        command(python, "-S", "-c", "import reckoner; print(reckoner.Axes(2).name)");
    host.environment().put("PYTHONPATH", site.toString());
    assertThat(Probe.outputOf(host.start(), 0)).isEqualToIgnoringNewLines("LOCAL");
  }

  private static String projectVersion() throws IOException {
    return Files.readString(Needs.ROOT.resolve("pom.xml")).split("</?version>", -1)[1];
  }

  @Test
  void theCockpitIsShortAndFliesInEveryKindOfAxes() throws Exception {
    assertThat(Files.readAllLines(Probe.CLIENTS.resolve("cockpit.py"))).hasSizeLessThan(80);
    Cockpits.assertFliesAndSeesItsAttackerInEveryKindOfAxes(
        Probe.Language.PYTHON.command(Probe.CLIENTS, "cockpit").command());
  }

  /** Debian's packages are for its own Python, which need not be the first on the path. */
  private String pythonWith(String modules) throws Exception {
    List<String> found = new ArrayList<>();
    for (String python : List.of("/usr/bin/python3", Needs.program("python3"))) {
      if (Files.isExecutable(Path.of(python))
          && command(python, "-c", "import " + modules).start().waitFor() == 0) {
        found.add(python);
      }
    }
    Needs.that(!found.isEmpty(), "python3 with " + modules);
    return found.get(0);
  }

  /** It runs in the temporary folder, and leaves no compiled files beside the sources. */
  private ProcessBuilder command(String... words) {
    ProcessBuilder command = new ProcessBuilder(words).directory(folder.toFile());
    command.environment().put("PYTHONDONTWRITEBYTECODE", "1");
    return command.redirectErrorStream(true);
  }
}
