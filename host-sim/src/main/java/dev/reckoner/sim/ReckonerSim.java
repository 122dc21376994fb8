package dev.reckoner.sim;

import dev.reckoner.cli.Program;
import dev.reckoner.sim.check.compare.CompareCommand;
import dev.reckoner.sim.check.verify.VerifyCommand;
import dev.reckoner.sim.exercise.ReplayCommand;
import dev.reckoner.sim.exercise.TrafficCommand;
import dev.reckoner.sim.exercise.extract.CutCommand;
import dev.reckoner.sim.exercise.extract.ExportCommand;
import dev.reckoner.sim.predict.plan.PlanCommand;
import dev.reckoner.sim.predict.study.StudyCommand;
import dev.reckoner.sim.watch.demo.DemoCommand;
import dev.reckoner.sim.watch.host.HostCommand;
import dev.reckoner.sim.watch.monitor.MonitorCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The program on a PC. The benchmarks, which are a module of their own, add one more command. */
@Command(
    name = "reckoner-sim",
    description = "Tests, watches and plans for Reckoner boxes, with no hardware.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Program.class,
    subcommands = {
      DemoCommand.class,
      HostCommand.class,
      MonitorCommand.class,
      CompareCommand.class,
      VerifyCommand.class,
      TrafficCommand.class,
      ReplayCommand.class,
      CutCommand.class,
      ExportCommand.class,
      StudyCommand.class,
      PlanCommand.class
    })
public class ReckonerSim {
  public static void main(String[] arguments) {
    System.exit(Program.run(new ReckonerSim(), arguments));
  }
}
