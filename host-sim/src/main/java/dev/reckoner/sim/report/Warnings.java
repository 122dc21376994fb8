package dev.reckoner.sim.report;

import dev.reckoner.output.Terminal;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;

/** Warnings go to standard error, a line each, so that results stay clean. */
public final class Warnings {
  private Warnings() {}

  public static Consumer<String> of(CommandSpec command) {
    return text ->
        command
            .commandLine()
            .getErr()
            .println(Terminal.oneLine(command.root().name() + ": warning: " + text));
  }
}
