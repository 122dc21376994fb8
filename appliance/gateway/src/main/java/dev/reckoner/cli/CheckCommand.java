package dev.reckoner.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "check", description = "Checks a configuration, and prints the effective settings.")
final class CheckCommand implements Runnable {
  @Mixin private ConfigOption configOption;

  @Override
  public void run() {
    System.out.print(configOption.load().effectiveToml());
  }
}
