package dev.reckoner.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.output.Terminal;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import picocli.CommandLine;

/** What both programs share: parsing, the version, and errors as one line. */
public final class Program implements CommandLine.IVersionProvider {
  /** Runs a command line and returns the exit code: 1 for bad input, 2 for bad usage. */
  public static int run(Object command, String... arguments) {
    // Java would otherwise write "?" for each letter that the locale's character set lacks.
    System.setOut(new PrintStream(System.out, true, UTF_8));
    System.setErr(new PrintStream(System.err, true, UTF_8));
    CommandLine line =
        commandLine(command)
            .setOut(new PrintWriter(System.out, true, UTF_8))
            .setErr(new PrintWriter(System.err, true, UTF_8));
    int exitCode = line.execute(arguments);
    // These streams swallow errors. A pipe's reader may stop when it likes, but a file is then cut
    // off.
    if (exitCode == 0
        && (line.getOut().checkError() || System.out.checkError())
        && Files.isRegularFile(Path.of("/dev/stdout"))) {
      line.getErr()
          .println(
              line.getCommandName()
                  + ": the output is cut off, since its file could not take all of it");
      return CommandLine.ExitCode.SOFTWARE;
    }
    return exitCode;
  }

  public static CommandLine commandLine(Object command) {
    CommandLine line = new CommandLine(command);
    return line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .registerConverter(InetSocketAddress.class, Program::destination)
        .setParameterExceptionHandler(
            (error, arguments) -> {
              String name = error.getCommandLine().getCommandSpec().qualifiedName();
              line.getErr()
                  .println(Terminal.oneLine(name + ": " + error.getMessage() + " (see --help)"));
              return CommandLine.ExitCode.USAGE;
            })
        .setExecutionExceptionHandler(
            (error, failed, parsed) -> {
              if (!(error instanceof BadInputException)) {
                throw error;
              }
              line.getErr()
                  .println(Terminal.oneLine(line.getCommandName() + ": " + error.getMessage()));
              return CommandLine.ExitCode.SOFTWARE;
            });
  }

  private static InetSocketAddress destination(String text) {
    try {
      return Addresses.parseDestination(text);
    } catch (IllegalArgumentException e) {
      throw new CommandLine.TypeConversionException(text + ": " + e.getMessage());
    }
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Program.class.getPackage().getImplementationVersion(), "unpackaged");
  }

  @Override
  public String[] getVersion() {
    return new String[] {"Reckoner " + version()};
  }
}
