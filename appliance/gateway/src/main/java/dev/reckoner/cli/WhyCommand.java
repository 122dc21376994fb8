package dev.reckoner.cli;

import dev.reckoner.box.Why;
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
      description =
          "site:application:entity or a marking, with * for any characters; or site:application:entity:radio. At most "
              + Why.MAX_MATCHES
              + " matches are explained.")
  private String entity;

  @Override
  public void run() {
    System.out.writeBytes(configOption.ask("why", entity));
  }
}
