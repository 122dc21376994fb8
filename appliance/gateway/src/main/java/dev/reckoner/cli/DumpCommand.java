package dev.reckoner.cli;

import dev.reckoner.input.BadInputException;
import dev.reckoner.output.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "dump",
    description = "Saves the running box's recent and rejected datagrams as a pcap file.")
final class DumpCommand implements Runnable {
  @Mixin private ConfigOption configOption;

  @Parameters(paramLabel = "FILE", description = "The capture to write.")
  private Path file;

  @Option(names = "--rejected", description = "Only datagrams that held a bad PDU.")
  private boolean rejectedOnly;

  @Option(names = "--force", description = "Replace FILE if it holds something.")
  private boolean force;

  @Override
  public void run() {
    try {
      if (!force && Files.isRegularFile(file) && Files.size(file) > 0) {
        throw new BadInputException(file + ": exists; name another file, or add --force");
      }
      byte[] capture = configOption.ask("dump", rejectedOnly ? "rejected" : "all");
      OutputFile.writeBytes(file, capture);
      System.err.println("Wrote " + capture.length + " bytes to " + file);
    } catch (IOException e) {
      throw BadInputException.forFile(file, e);
    }
  }
}
