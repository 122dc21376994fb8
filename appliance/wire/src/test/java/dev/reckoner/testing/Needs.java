package dev.reckoner.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a test needs beyond a JDK. Where it is missing the test skips, or fails under CI. */
public final class Needs {
  /** The top of the checkout. */
  public static final Path ROOT =
      Path.of(System.getProperty("reckoner.root", ".")).toAbsolutePath().normalize();

  private Needs() {}

  /** A file in the {@code shared} folder beside the checkout. */
  public static Path shared(String name) {
    Path path = ROOT.resolveSibling("shared").resolve(name);
    that(Files.exists(path), "../shared/" + name);
    return path;
  }

  /** The path of an installed program. */
  public static String program(String name) {
    Optional<Path> found =
        Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getenv("PATH") + File.pathSeparator + "/usr/sbin")
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst();
    that(found.isPresent(), "the program " + name);
    return found.orElseThrow().toString();
  }

  public static void root() {
    that("root".equals(System.getProperty("user.name")), "root");
  }

  public static void that(boolean present, String what) {
    if (!present && "true".equals(System.getenv("CI"))) {
      throw new AssertionError("CI needs " + what);
    }
    assumeTrue(present, "needs " + what);
  }
}
