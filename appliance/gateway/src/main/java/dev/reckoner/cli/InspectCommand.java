package dev.reckoner.cli;

import dev.reckoner.box.BoxSettings;
import dev.reckoner.inspect.CaptureOptions;
import dev.reckoner.inspect.Inspection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "inspect", description = "Runs a capture through the box's world, in virtual time.")
final class InspectCommand implements Callable<Integer> {
  private static final double LATEST_S = 1e9;

  @Spec private CommandSpec command;
  @Mixin private CaptureOptions captureOptions;
  @Mixin private ConfigOption configOption;

  @Option(
      names = "--at",
      paramLabel = "SECONDS",
      description =
          "Show the picture this long after the first packet, in place of a summary. May be repeated.")
  private List<Double> timesS = new ArrayList<>();

  @Option(names = "--json", description = "Print JSON, one object a line.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    for (double timeS : timesS) {
      if (!(timeS >= 0 && timeS <= LATEST_S)) {
        throw new ParameterException(
            command.commandLine(), "--at must be from 0 to 1000000000 seconds, not " + timeS);
      }
    }
    // Starting the TOML parser takes longer than reading a small capture.
    boolean configured = command.commandLine().getParseResult().hasMatchedOption("--config");
    BoxSettings settings = configured ? configOption.load().box() : BoxSettings.DEFAULT;
    Inspection inspection = new Inspection(captureOptions, settings, json);
    if (timesS.isEmpty()) {
      inspection.printSummary();
    } else {
      inspection.printPictures(timesS);
    }
    CaptureOptions.warn(command.commandLine().getErr(), inspection.warnings());
    return 0;
  }
}
