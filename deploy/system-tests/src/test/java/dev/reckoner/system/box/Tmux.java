package dev.reckoner.system.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A real terminal, on a tmux server of its own, in which a shell runs one command. */
final class Tmux implements AutoCloseable {
  private final String program = Needs.program("tmux");
  private final Path folder;

  Tmux(Path folder, int columns, int lines, List<String> command) throws IOException {
    this.folder = folder;
    // The shell outlives a Ctrl-C, and then compares the terminal's modes with those of before.
    Path script =
        Files.writeString(
            folder.resolve("run.sh"),
            """
            trap : INT
            echo before
            modes=$(stty -g)
            %s
            code=$?
            [ "$modes" = "$(stty -g)" ] && echo "exit $code, modes kept"
            sleep 120
            """
                .formatted(
                    command.stream()
                        .map(word -> "'" + word + "'")
                        .collect(Collectors.joining(" "))));
    run("new-session", "-d", "-x", "" + columns, "-y", "" + lines, "sh", script.toString());
  }

  String run(String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(program, "-f", "/dev/null", "-S", folder + "/tmux"));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
    return output;
  }

  String screen() throws IOException {
    return run("capture-pane", "-p");
  }

  @Override
  public void close() throws IOException {
    run("kill-server");
  }
}
