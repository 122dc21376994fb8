package dev.reckoner.cli;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.output.Terminal;
import dev.reckoner.report.Glance;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "top",
    description = "Shows the busiest senders and PDU types, and each host, live. Press q to leave.")
final class TopCommand implements Callable<Integer> {
  private static final double LEAST_INTERVAL_S = 0.1;
  private static final double MOST_INTERVAL_S = 3600;

  /** In a file or a pipe, the columns are cut no more than the rows. */
  private static final int UNCUT = 1000;

  @Spec private CommandLine.Model.CommandSpec spec;
  @Mixin private ConfigOption configOption;

  @Option(
      names = {"-n", "--count"},
      paramLabel = "N",
      description =
          "Print N screens one after another, or with 0, until stopped. Without it, a terminal gets a live screen, and anything else one screen.")
  private @Nullable Integer count;

  @Option(
      names = "--interval",
      paramLabel = "SECONDS",
      description = "Between screens. The default is 1, which is how often the rates change.")
  private double intervalS = 1;

  @Option(names = "--json", description = "Print each screen as one JSON object.")
  private boolean json;

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (count != null && count < 0) {
      throw new CommandLine.ParameterException(spec.commandLine(), "--count must be 0 or more");
    }
    if (!(intervalS >= LEAST_INTERVAL_S && intervalS <= MOST_INTERVAL_S)) {
      throw new CommandLine.ParameterException(
          spec.commandLine(), "--interval must be from 0.1 to 3600 seconds");
    }
    Path socket = configOption.adminSocket();
    Glance first = Glance.ask(socket);
    if (count == null && !json && LiveScreen.show(first, socket, Nanos.ofSeconds(intervalS))) {
      return 0;
    }
    print(first);
    boolean answered = true;
    int screens = Objects.requireNonNullElse(count, 1);
    for (long done = 1; done != screens && !System.out.checkError(); done++) {
      TimeUnit.NANOSECONDS.sleep(Nanos.ofSeconds(intervalS));
      answered = printNext(socket);
    }
    return answered ? 0 : CommandLine.ExitCode.SOFTWARE;
  }

  /** A box that is restarting costs a screen, and does not end the run. */
  private boolean printNext(@Nullable Path socket) throws IOException {
    try {
      Glance glance = Glance.ask(socket);
      System.out.print(json ? "" : "\n");
      print(glance);
      return true;
    } catch (BadInputException e) {
      System.err.println(Terminal.oneLine("reckoner: " + e.getMessage()));
      return false;
    }
  }

  private void print(Glance glance) throws IOException {
    if (json) {
      System.out.writeBytes(JSON.std.asBytes(glance.topJson()));
      System.out.println();
    } else {
      System.out.println(String.join("\n", glance.topScreen(UNCUT, UNCUT)));
    }
  }
}
