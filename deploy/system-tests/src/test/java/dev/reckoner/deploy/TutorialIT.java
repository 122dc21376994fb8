package dev.reckoner.deploy;

import static dev.reckoner.deploy.Running.eventually;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows docs/tutorial.md in the PC archive, typing its commands into one shell. The shell has a
 * loopback of its own, so the page's ports are free.
 */
final class TutorialIT {
  private static final Pattern BLOCK = Pattern.compile("(?s)```(sh|toml|python)\n(.*?)```");
  private static final String ENDED = "-- ended with ";

  private final Deque<MatchResult> blocks = new ArrayDeque<>();
  private Running shell;
  private Path workFolder;

  @Test
  void itsCommandsDoWhatItSays(@TempDir Path folder) throws IOException {
    Needs.program("python3");
    Shell.run(Needs.program("tar"), "-xzf", Built.ARCHIVE, "-C", folder, "--strip-components=1");
    BLOCK
        .matcher(Files.readString(Needs.ROOT.resolve("docs/tutorial.md")))
        .results()
        .forEach(blocks::add);
    ProcessBuilder bash = Shell.command(Needs.program("bash")).directory(folder.toFile());
    bash.environment().put("TMPDIR", folder.toString());
    try (Machine pc = new Machine()) {
      shell = pc.start(bash);
      try {
        watchTheDemo();
        startABoxAndAnExercise();
        runFrameHosts();
        runADisHost();
        run(next("sh"));
        run("wait");
      } finally {
        shell.process().descendants().forEach(ProcessHandle::destroyForcibly);
      }
    }
    assertThat(workFolder.resolve("box.log")).content().contains("INFO stopped");
    assertThat(blocks).as("blocks that were not tried").isEmpty();
  }

  private void watchTheDemo() throws IOException {
    run(next("sh"));
    workFolder = Path.of(run("pwd"));
    shell.type(next("sh"));
    shell.awaitLine("Fleet page: http://127.0.0.1:");
    eventually().until(() -> shell.lines().stream().anyMatch(line -> line.matches(" +\\d+ s .*")));
    // In place of Ctrl-C.
    shell.process().children().forEach(ProcessHandle::destroy);
    run("true");
  }

  private void startABoxAndAnExercise() throws IOException {
    addTo("box.toml", next("toml"));
    assertThat(run(next("sh"))).contains("name = \"first-box\"");
    run(next("sh"));
    repeatUntil("ready: lan=127.0.0.1:3000 frames=127.0.0.1:3100");
    run(next("sh"));
    repeatUntil("(?s)first-box: .*Entities 5\\d\\d;");
    repeatUntil("1:1:1 +1 +TANK1 +1:1:225:1:1:0:0 +35\\.");
  }

  private void runFrameHosts() throws IOException {
    addTo("first.py", next("python"));
    repeatUntil("5\\d\\d entities\nTANK1 is at 35\\.\\d+, -116\\.\\d+");
    repeatUntil("5\\d\\d contacts\n +\\w+ +range +\\d+ m");
  }

  private void runADisHost() throws IOException {
    addTo("box.toml", next("toml"));
    addTo("count.py", next("python"));
    assertThat(run(next("sh"))).contains("Reloaded.");
    repeatUntil("(?m)^([1-9]\\d|100) packets a second");
    repeatUntil("cockpit +[12]\\d\\d .*% of 100 .* 9:1:1 in exercise 1");
    repeatUntil("cockpit: filtered by range_m: \\d+ m from ownship 9:1:1");
  }

  private String next(String language) {
    MatchResult block = blocks.remove();
    assertThat(block.group(1)).as(block.group(2)).isEqualTo(language);
    return block.group(2);
  }

  private void addTo(String file, String text) throws IOException {
    Files.writeString(workFolder.resolve(file), text, CREATE, APPEND);
  }

  /** Runs the next block until it prints this, as a reader would who had been too quick. */
  private void repeatUntil(String pattern) {
    String commands = next("sh");
    eventually()
        .pollInSameThread()
        .atMost(Running.PATIENCE.multipliedBy(3))
        .untilAsserted(() -> assertThat(run(commands)).containsPattern(pattern));
  }

  /** Returns what the commands print, and fails unless the last succeeds. */
  private String run(String commands) throws IOException {
    int start = shell.lines().size();
    String end = start + ENDED;
    shell.type(commands + "\necho \"" + end + "$?\"");
    String last = shell.awaitLine(end);
    List<String> lines = shell.lines();
    String output = String.join("\n", lines.subList(start, lines.indexOf(last)));
    assertThat(last).as("%s%n%s", commands, output).isEqualTo(end + 0);
    return output;
  }
}
