package dev.reckoner.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "release",
    description = "Ends holds from a Stop/Freeze, so that silent entities time out.")
final class ReleaseCommand implements Runnable {
  @Mixin private ConfigOption configOption;

  @Parameters(
      paramLabel = "ID",
      arity = "0..1",
      description =
          "site:application:entity, or a marking, with * for any characters. Without it, every held entity.")
  private String entity = "";

  @Override
  public void run() {
    System.out.writeBytes(configOption.ask("release", entity));
  }
}
