package dev.reckoner.sim.bench;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A process that the benchmarks talk to in lines of text. Its errors go to this one's. */
final class Child implements Closeable {
  private final Process process;
  private final BufferedReader output;

  Child(ProcessBuilder command) throws IOException {
    process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    output = process.inputReader(StandardCharsets.UTF_8);
  }

  /** Runs a command to its end. If it fails, the exception holds the last line that it printed. */
  static void run(ProcessBuilder command) throws IOException {
    Process process = command.redirectErrorStream(true).start();
    List<String> lines = process.inputReader(StandardCharsets.UTF_8).lines().toList();
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(
          lines.isEmpty()
              ? String.join(" ", command.command()) + " failed"
              : lines.get(lines.size() - 1));
    }
  }

  Process process() {
    return process;
  }

  /** Sends an empty line. */
  void prompt() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
  }

  String readLine() throws IOException {
    String line = output.readLine();
    if (line == null) {
      throw new EOFException("a process of the benchmark ended early");
    }
    return line;
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
