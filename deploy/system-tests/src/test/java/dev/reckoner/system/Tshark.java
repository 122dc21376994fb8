package dev.reckoner.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.testing.Needs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Wireshark's decoder. */
public final class Tshark {
  private Tshark() {}

  /** A line for each packet of a capture, with these fields between tabs. */
  public static List<String> fields(Path capture, List<String> fields)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(Needs.program("tshark"), "-n", "-r", capture.toString(), "-Tfields"));
    fields.forEach(field -> command.add("-e" + field));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    List<String> lines = process.inputReader().lines().toList();
    assertThat(process.waitFor()).isZero();
    return lines;
  }
}
