package dev.reckoner.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
final class LaunchersIT {
  @TempDir Path folder;

  @Test
  void theArchiveRunsFromAnyFolderAndThroughLinks() throws IOException {
    Path place = Files.createDirectory(folder.resolve("my programs"));
    Shell.run(Needs.program("tar"), "-xzf", Built.ARCHIVE, "-C", place);
    Path links = Files.createDirectory(folder.resolve("links"));
    for (String name : List.of("reckoner", "reckoner-sim")) {
      Files.createSymbolicLink(
          links.resolve(name), Path.of("../my programs/reckoner-" + Built.VERSION, "bin", name));
    }
    Built.assertMainJobWorks(links, folder);
  }

  @Test
  void onlyShortCommandsDoWithoutTheOptimisingCompiler() throws IOException {
    Shell.run(Needs.program("tar"), "-xzf", Built.ARCHIVE, "-C", folder, "--strip-components=1");
    assertThat(flagsOf("check")).contains("TieredStopAtLevel=1");
    assertThat(flagsOf("run")).contains("UseSerialGC").doesNotContain("TieredStopAtLevel");
  }

  private String flagsOf(String command) throws IOException {
    ProcessBuilder help = Shell.command(folder.resolve("bin/reckoner"), command, "--help");
    help.environment().put("JAVA_OPTS", "-XX:+PrintCommandLineFlags");
    return Shell.run(help);
  }

  @Test
  @EnabledIfEnvironmentVariable(
      named = "CI",
      matches = "true",
      disabledReason = "it runs a second build")
  void aCloneBuildsItselfAndRuns() throws IOException {
    Needs.that(Files.exists(Needs.ROOT.resolve(".git")), "a git checkout");
    Needs.program("mvn");
    Path clone = folder.resolve("a clone");
    Shell.run(
        Needs.program("git"),
        "-c",
        "safe.directory=*",
        "clone",
        "--quiet",
        Needs.ROOT.toUri(),
        clone);
    Built.assertMainJobWorks(clone.resolve("bin"), folder);
    assertThat(Shell.run("git", "-C", clone, "status", "--porcelain")).isEmpty();
  }
}
