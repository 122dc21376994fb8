package dev.reckoner.sim.exercise.extract;

import dev.reckoner.input.BadInputException;
import dev.reckoner.output.OutputFile;
import dev.reckoner.output.Terminal;
import dev.reckoner.sim.report.Warnings;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "export", description = "Writes a capture's tracks and shots to new CSV files.")
public final class ExportCommand implements Runnable {
  @Spec private CommandSpec command;
  @Mixin private ExtractOptions options;

  @Option(
      names = "--tracks",
      paramLabel = "FILE.csv",
      description = "The file to make of the entities' reports, or /dev/stdout.")
  private @Nullable Path tracksFile;

  @Option(
      names = "--shots",
      paramLabel = "FILE.csv",
      description = "The file to make of the Fire and Detonation PDUs, or /dev/stdout.")
  private @Nullable Path shotsFile;

  @Override
  public void run() {
    if (tracksFile == null && shotsFile == null) {
      throw new BadInputException("give --tracks FILE.csv, --shots FILE.csv or both");
    }
    if (tracksFile != null
        && shotsFile != null
        && tracksFile.toAbsolutePath().normalize().equals(shotsFile.toAbsolutePath().normalize())) {
      throw new BadInputException("--tracks and --shots need a file each, as their columns differ");
    }
    Export export =
        tracksFile == null ? exportWith(null) : OutputFile.create(tracksFile, this::exportWith);
    report(tracksFile, export.trackRows());
    report(shotsFile, export.shotRows());
  }

  private Export exportWith(@Nullable OutputStream tracks) {
    return shotsFile == null
        ? export(tracks, null)
        : OutputFile.create(shotsFile, shots -> export(tracks, shots));
  }

  private Export export(@Nullable OutputStream tracks, @Nullable OutputStream shots) {
    Extraction extraction = new Extraction(options, Warnings.of(command));
    Export export =
        new Export(
            sheet(tracksFile, tracks),
            sheet(shotsFile, shots),
            extraction.chosen,
            extraction.world);
    extraction.run(export);
    if (export.shotsCutShort() > 0) {
      Warnings.of(command)
          .accept("shots left out because their PDUs are cut short: " + export.shotsCutShort());
    }
    return export;
  }

  private static @Nullable Sheet sheet(@Nullable Path file, @Nullable OutputStream out) {
    return file == null || out == null ? null : new Sheet(file, out);
  }

  /** On standard error, since standard output may be the file. */
  private void report(@Nullable Path file, long rows) {
    if (file != null) {
      command
          .commandLine()
          .getErr()
          .println(Terminal.oneLine(String.format(Locale.ROOT, "%s: %,d rows", file, rows)));
    }
  }
}
