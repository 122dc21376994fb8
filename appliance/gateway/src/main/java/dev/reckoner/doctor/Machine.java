package dev.reckoner.doctor;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** The system that is examined: its files under one root, and what its programs say. */
record Machine(File root, Function<List<String>, Optional<String>> programs) {
  private static final int ANSWER_WITHIN_S = 3;

  static Machine real() {
    return new Machine(new File("/"), Machine::output);
  }

  /** A File, because on Windows a Path cannot even name some of these. */
  File file(String name) {
    return new File(root, name);
  }

  /** Empty if the file is missing, or if the kernel has no value for it now. */
  Optional<String> text(String name) {
    try (InputStream in = new FileInputStream(file(name))) {
      return Optional.of(new String(in.readAllBytes(), StandardCharsets.UTF_8).strip());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  Optional<Long> number(String name) {
    return text(name).filter(text -> text.matches("-?\\d{1,18}")).map(Long::valueOf);
  }

  /** A program's short output; empty if it is missing or fails. */
  Optional<String> ask(String... command) {
    return programs.apply(List.of(command));
  }

  private static Optional<String> output(List<String> command) {
    try {
      Process process =
          new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
      if (process
          .onExit()
          .completeOnTimeout(process, ANSWER_WITHIN_S, TimeUnit.SECONDS)
          .join()
          .isAlive()) {
        process.destroyForcibly();
        return Optional.empty();
      }
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      return process.exitValue() == 0 ? Optional.of(output.strip()) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
