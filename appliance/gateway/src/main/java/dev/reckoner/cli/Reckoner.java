package dev.reckoner.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The program on the box. */
@Command(
    name = "reckoner",
    description = "Receives DIS, dead-reckons every entity and feeds host simulators.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Program.class,
    subcommands = {
      RunCommand.class,
      CheckCommand.class,
      StatusCommand.class,
      TopCommand.class,
      EntitiesCommand.class,
      WhyCommand.class,
      DumpCommand.class,
      MarkCommand.class,
      ReloadCommand.class,
      ReleaseCommand.class,
      InspectCommand.class,
      DoctorCommand.class,
      MeasureCommand.class
    })
public final class Reckoner {
  public static void main(String[] arguments) {
    System.exit(Program.run(new Reckoner(), arguments));
  }
}
