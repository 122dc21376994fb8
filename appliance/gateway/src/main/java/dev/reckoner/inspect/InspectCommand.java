package dev.reckoner.inspect;

import dev.reckoner.box.BoxSettings;
import dev.reckoner.capture.CaptureReader;
import dev.reckoner.cli.ConfigOption;
import dev.reckoner.frame.Coordinates;
import dev.reckoner.frame.Picture;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.output.PictureJson;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "inspect", description = "Runs a capture through the box's world, in virtual time.")
public final class InspectCommand implements Callable<Integer> {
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
    try (CaptureReader capture = captureOptions.open()) {
      CaptureRun run = new CaptureRun(capture, settings);
      if (timesS.isEmpty()) {
        printSummary(Summary.of(run));
      } else {
        printPictures(run);
      }
      PrintWriter err = command.commandLine().getErr();
      CaptureOptions.warn(err, capture.warnings());
      if (run.isEmpty()) {
        CaptureOptions.warn(err, List.of(captureOptions.noDis(capture)));
      }
    }
    return 0;
  }

  private void printSummary(Summary summary) throws IOException {
    print(
        json
            ? com.fasterxml.jackson.jr.ob.JSON.std.asString(summary.asMap()) + "\n"
            : SummaryText.of(summary));
  }

  /** The capture is read once, so a picture that is taken before its turn waits for it. */
  private void printPictures(CaptureRun run) throws IOException {
    PictureJson pictures = new PictureJson(System.out);
    Map<Integer, Picture> waiting = new HashMap<>();
    int turn = 0;
    for (int index :
        IntStream.range(0, timesS.size())
            .boxed()
            .sorted(Comparator.comparing(timesS::get))
            .toList()) {
      waiting.put(
          index,
          run.pictureAt(
              Nanos.ofSeconds(timesS.get(index)), json ? Coordinates.ECEF : Coordinates.GEODETIC));
      for (Picture due; (due = waiting.remove(turn)) != null; turn++) {
        if (json) {
          pictures.write(due, timesS.get(turn));
          checkOutput();
        } else {
          print((turn == 0 ? "" : "\n") + PictureText.of(due, timesS.get(turn)));
        }
      }
    }
  }

  private static void print(String text) {
    System.out.print(text);
    checkOutput();
  }

  private static void checkOutput() {
    if (System.out.checkError()) {
      throw new BadInputException("cannot write to standard output");
    }
  }
}
