package dev.reckoner.sim.exercise.extract;

import dev.reckoner.capture.PcapWriter;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.output.OutputFile;
import dev.reckoner.output.Terminal;
import dev.reckoner.sim.report.Warnings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "cut",
    description = "Writes a span of a capture, or some of its entities, to a new pcap file.")
public final class CutCommand implements Runnable {
  @Spec private CommandSpec command;
  @Mixin private ExtractOptions options;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE.pcap",
      description = "The file to make. One that exists is never replaced.")
  private Path file;

  @Override
  public void run() {
    String summary = OutputFile.create(file, this::cut);
    // Standard output may be the file.
    command.commandLine().getErr().println(Terminal.oneLine(file + ": " + summary));
  }

  private String cut(OutputStream out) throws IOException {
    Extraction extraction = new Extraction(options, Warnings.of(command));
    try (PcapWriter writer = new PcapWriter(out)) {
      Cut cut = new Cut(file, writer, extraction.chosen, extraction.world);
      long nanos = extraction.run(cut);
      if (cut.copied() + cut.announced() == 0) {
        throw new BadInputException("nothing that was chosen is live or is sent in that span");
      }
      return String.format(
          Locale.ROOT,
          "%,d datagrams in %.3f s, and %,d PDUs for what was live at the start",
          cut.copied(),
          Nanos.toSeconds(nanos),
          cut.announced());
    }
  }
}
