package dev.reckoner.sim;

import dev.reckoner.cli.Program;
import dev.reckoner.sim.compare.CompareCommand;
import dev.reckoner.sim.demo.DemoCommand;
import dev.reckoner.sim.host.HostCommand;
import dev.reckoner.sim.monitor.MonitorCommand;
import dev.reckoner.sim.plan.PlanCommand;
import dev.reckoner.sim.replay.ReplayCommand;
import dev.reckoner.sim.study.StudyCommand;
import dev.reckoner.sim.traffic.TrafficCommand;
import dev.reckoner.sim.verify.VerifyCommand;
import picocli.CommandLine.Command;

/** The program on a PC. The benchmarks, which are a module of their own, add one more command. */
@Command(
    name = "reckoner-sim",
    description = "Tests, watches and plans for Reckoner boxes, with no hardware.",
    mixinStandardHelpOptions = true,
    scope = picocli.CommandLine.ScopeType.INHERIT,
    versionProvider = Program.class,
    subcommands = {
      DemoCommand.class,
      HostCommand.class,
      MonitorCommand.class,
      CompareCommand.class,
      VerifyCommand.class,
      TrafficCommand.class,
      ReplayCommand.class,
      StudyCommand.class,
      PlanCommand.class
    })
public class ReckonerSim {
  public static void main(String[] arguments) {
    System.exit(Program.run(new ReckonerSim(), arguments));
  }
}
