package dev.reckoner.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "why", description = "Says why each host does or does not see an entity.")
final class WhyCommand implements Runnable {
  @Mixin private ConfigOption configOption;

  @Parameters(paramLabel = "ID", description = "site:application:entity, or a marking.")
  private String entity;

  @Override
  public void run() {
    System.out.writeBytes(configOption.ask("why", entity));
  }
}
