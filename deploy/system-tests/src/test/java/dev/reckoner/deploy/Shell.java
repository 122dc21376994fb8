package dev.reckoner.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a program to its end. */
final class Shell {
  /** Standard output and standard error, together. */
  record Result(int exitCode, String output) {}

  private static final int LIMIT_MINUTES = 5;

  private Shell() {}

  static Result attempt(ProcessBuilder command) throws IOException {
    Process process = command.redirectErrorStream(true).start();
    process.getOutputStream().close();
    CompletableFuture.delayedExecutor(LIMIT_MINUTES, TimeUnit.MINUTES)
        .execute(process::destroyForcibly);
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Result(process.onExit().join().exitValue(), output);
  }

  /** Returns the output, and fails the test unless the program succeeds. */
  static String run(ProcessBuilder command) throws IOException {
    Result result = attempt(command);
    assertThat(result.exitCode()).as("%s%n%s", command.command(), result.output()).isZero();
    return result.output();
  }

  static String run(Object... words) throws IOException {
    return run(command(words));
  }

  static ProcessBuilder command(Object... words) {
    return new ProcessBuilder(Stream.of(words).map(String::valueOf).collect(Collectors.toList()));
  }
}
