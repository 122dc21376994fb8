package dev.reckoner.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "reload",
    description = "Makes the running box read its configuration file again, keeping its entities.")
final class ReloadCommand implements Runnable {
  @Mixin private ConfigOption configOption;

  @Override
  public void run() {
    System.out.writeBytes(configOption.ask("reload", ""));
  }
}
