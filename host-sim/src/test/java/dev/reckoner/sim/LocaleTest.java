package dev.reckoner.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.sim.box.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocaleTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"seconds = 2, 0", "'\"Überflug 東\" = 2', 1"})
  void resultsAndErrorsKeepTheirAccentsInTheCLocale(String traffic, int exit)
      throws IOException, InterruptedException {
    Path scenario =
        Files.writeString(
            folder.resolve("scenario.toml"),
            "name = \"Überflug 東\"\n[traffic]\nentities = 1\n"
                + traffic
                + "\n[[expect]]\ntimeout_s = 12\n");
    ProcessBuilder builder =
        Jvm.command(List.of(), ReckonerSim.class, "verify", "--csv", scenario.toString())
            .redirectErrorStream(true);
    builder.environment().put("LC_ALL", "C");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(output).contains("Überflug 東");
    assertThat(process.waitFor()).as(output).isEqualTo(exit);
  }
}
