package dev.reckoner.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reckoner.net.Threads;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.core.ConditionFactory;

/** A program that runs beside a test, with its output kept. */
final class Running implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Process process;
  private final List<String> lines = new CopyOnWriteArrayList<>();

  Running(ProcessBuilder command) throws IOException {
    process = command.redirectErrorStream(true).start();
    Threads.daemons("output")
        .newThread(() -> process.inputReader(StandardCharsets.UTF_8).lines().forEach(lines::add))
        .start();
  }

  static ConditionFactory eventually() {
    return await().pollDelay(Duration.ZERO).pollInterval(Duration.ofMillis(50)).atMost(PATIENCE);
  }

  /** Waits for the first line that holds this text. */
  String awaitLine(String text) {
    eventually().untilAsserted(() -> assertThat(lines).anyMatch(line -> line.contains(text)));
    return lines.stream().filter(line -> line.contains(text)).findFirst().orElseThrow();
  }

  List<String> lines() {
    return List.copyOf(lines);
  }

  void type(String line) throws IOException {
    process.getOutputStream().write((line + "\n").getBytes(StandardCharsets.UTF_8));
    process.getOutputStream().flush();
  }

  Process process() {
    return process;
  }

  @Override
  public void close() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }
}
