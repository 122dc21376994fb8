package dev.reckoner.sim.bench;

import dev.reckoner.cli.Program;
import dev.reckoner.sim.ReckonerSim;
import picocli.CommandLine.Command;

/** What the launchers start: {@code reckoner-sim} with its {@code bench} command. */
@Command(subcommands = BenchCommand.class)
public final class SimWithBench extends ReckonerSim {
  public static void main(String[] arguments) {
    System.exit(Program.run(new SimWithBench(), arguments));
  }
}
