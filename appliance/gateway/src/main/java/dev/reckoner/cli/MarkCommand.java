package dev.reckoner.cli;

import dev.reckoner.record.BookmarkText;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "mark", description = "Leaves a bookmark in the recording.")
final class MarkCommand implements Runnable {
  @Mixin private ConfigOption configOption;

  @Parameters(
      paramLabel = "TEXT",
      description =
          "The bookmark's name, of up to "
              + BookmarkText.MAX_CHARACTERS
              + " characters. Put quotes round several words.")
  private String text;

  @Override
  public void run() {
    System.out.writeBytes(configOption.ask("mark", BookmarkText.of(text)));
  }
}
