package dev.reckoner.deploy;

import dev.reckoner.cli.Program;
import dev.reckoner.cli.Reckoner;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import picocli.CommandLine;

/** A step of the build: it makes the package's manual page and changelog, compressed. */
public final class PackageDocs {
  /** Where a gzip header says how hard it was compressed, and its value for the most (RFC 1952). */
  private static final int EXTRA_FLAGS_AT = 8;

  private static final byte BEST_COMPRESSION = 2;

  private PackageDocs() {}

  /** The arguments are the folder of the sources and the folder to write to. */
  public static void main(String[] arguments) throws IOException {
    Path from = Path.of(arguments[0]);
    Path to = Path.of(arguments[1]);
    String commands =
        Program.commandLine(new Reckoner()).getSubcommands().values().stream()
            .map(PackageDocs::section)
            .collect(Collectors.joining("\n"));
    String page = Files.readString(from.resolve("reckoner.1")).replace("@COMMANDS@", commands);
    Files.write(to.resolve("reckoner.1.gz"), gzip(page));
    Files.write(to.resolve("changelog.gz"), gzip(Files.readString(from.resolve("changelog"))));
  }

  /** The command's own help, escaped so that roff prints it as it is. */
  private static String section(CommandLine command) {
    String help =
        command
            .setUsageHelpWidth(70)
            .getUsageMessage(CommandLine.Help.Ansi.OFF)
            .replace("\\", "\\e")
            .replace("-", "\\-")
            .lines()
            .map(line -> "\\&" + line + "\n")
            .collect(Collectors.joining());
    return ".SS " + command.getCommandName() + "\n.EX\n" + help + ".EE";
  }

  /** Debian asks for gzip -9. Java can compress so, but does not say it in the header. */
  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    try (OutputStream out =
        new GZIPOutputStream(buffer) {
          {
            def.setLevel(Deflater.BEST_COMPRESSION);
          }
        }) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    byte[] bytes = buffer.toByteArray();
    bytes[EXTRA_FLAGS_AT] = BEST_COMPRESSION;
    return bytes;
  }
}
