package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The Java example, run from its source against a real box. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class JavaCockpitTest {
  private static final Path SOURCE = Probe.CLIENTS.resolve("Cockpit.java");

  @Test
  void isShortAndCompilesWithoutAWarning(@TempDir Path classes) throws IOException {
    assertThat(Files.readAllLines(SOURCE)).hasSizeLessThan(80);
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "-Xlint:all,-path",
                    "-Werror",
                    "-proc:none",
                    "-cp",
                    System.getProperty("java.class.path"),
                    "-d",
                    classes.toString(),
                    SOURCE.toString()))
        .isZero();
  }

  @Test
  void fliesAndSeesItsAttackerInEveryKindOfAxes() throws Exception {
    Cockpits.assertFliesAndSeesItsAttackerInEveryKindOfAxes(
        Probe.Language.JAVA.command(Probe.CLIENTS, "cockpit").command());
  }
}
