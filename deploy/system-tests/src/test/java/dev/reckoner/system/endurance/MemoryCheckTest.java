package dev.reckoner.system.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.cli.Reckoner;
import dev.reckoner.config.Config;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.box.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code check} and {@code run} say of memory on a machine with 2 GB. */
class MemoryCheckTest {
  private static final String SETTINGS =
      BoxProcess.LOOPBACK + "frames.smoothing_s = 0.5\nworld.max_entities = ";

  private record Result(int status, String out, String error) {}

  @TempDir Path folder;

  @Test
  void aTableThatCannotFitIsRefusedWithASizeThatDoes() throws IOException {
    Result check = reckoner("check", SETTINGS + 1_048_576);
    assertThat(check.status()).isOne();
    assertThat(check.out()).isEmpty();
    assertThat(check.error())
        .matches("reckoner: .*box.toml: world.max_entities: 1048576 entities need \\d+ MiB .*\\R");
    assertThat(reckoner("run", SETTINGS + 1_048_576)).isEqualTo(check);

    String most = check.error().replaceAll("(?s).*set it to (\\d+) or less.*", "$1");
    Result fitting = reckoner("check", SETTINGS + most);
    assertThat(fitting.status()).isZero();
    assertThat(fitting.out())
        .containsPattern("# +each host on the port frames: \\d+ MiB, so room is reserved for 1\n");
    assertThat(Config.parse(fitting.out()).effectiveToml())
        .isEqualTo(Config.parse(SETTINGS + most).effectiveToml());
  }

  private Result reckoner(String command, String toml) throws IOException {
    Path file = Files.writeString(folder.resolve("box.toml"), toml);
    Path out = folder.resolve("out");
    Path error = folder.resolve("error");
    Process process =
        Jvm.command(
                Jvm.boxOptions(List.of("-XX:MaxRAM=2g")),
                Reckoner.class,
                command,
                "--config",
                file.toString())
            .redirectOutput(out.toFile())
            .redirectError(error.toFile())
            .start();
    process.onExit().completeOnTimeout(process, 60, TimeUnit.SECONDS).join().destroyForcibly();
    return new Result(
        process.onExit().join().exitValue(), Files.readString(out), Files.readString(error));
  }
}
