package dev.reckoner.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "why",
    description = "Says why each host does or does not see an entity, or hear a radio.")
final class WhyCommand implements Runnable {
  @Mixin private ConfigOption configOption;

  @Parameters(
      paramLabel = "ID",
      description = "site:application:entity, a marking, or site:application:entity:radio.")
  private String entity;

  @Override
  public void run() {
    System.out.writeBytes(configOption.ask("why", entity));
  }
}
