package dev.reckoner.sim.report;

import dev.reckoner.output.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Model.CommandSpec;

/** Warnings go to standard error, a line each, so that results stay clean. */
public final class Warnings implements Consumer<String> {
  private final CommandSpec command;
  private final List<String> given = new ArrayList<>();

  private Warnings(CommandSpec command) {
    this.command = command;
  }

  public static Warnings of(CommandSpec command) {
    return new Warnings(command);
  }

  @Override
  public void accept(String text) {
    given.add(text);
    command
        .commandLine()
        .getErr()
        .println(Terminal.oneLine(command.root().name() + ": warning: " + text));
  }

  /** The warnings so far, for a report that is read away from the terminal. */
  public List<String> given() {
    return given.stream().distinct().toList();
  }
}
