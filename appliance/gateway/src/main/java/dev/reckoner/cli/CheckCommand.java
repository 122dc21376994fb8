package dev.reckoner.cli;

import dev.reckoner.config.Config;
import dev.reckoner.config.MemoryPlan;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "check",
    description =
        "Checks a configuration, and prints its need of memory and the effective settings.")
final class CheckCommand implements Runnable {
  @Mixin private ConfigOption configOption;

  @Override
  public void run() {
    Config config = configOption.load();
    MemoryPlan memory = MemoryPlan.onThisMachine(config);
    memory.refuseWhatCannotFit(configOption.name());
    System.out.print(memory.comments() + "\n" + config.effectiveToml());
  }
}
