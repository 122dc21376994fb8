package dev.reckoner.sim.bench;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * The measured programs that are not Java's, built in a temporary folder when they are asked for.
 */
final class Programs implements Closeable {
  private static final String CLIENTS = "host-sim/clients";
  private static final String RECEIVER = "../shared/baseline/receiver.c";

  /** Something that a measurement needs is not on this machine. The message says what. */
  static final class MissingException extends Exception {
    private static final long serialVersionUID = 1;

    MissingException(String what) {
      super("needs " + what);
    }

    String reason() {
      return String.valueOf(getMessage());
    }
  }

  private final Path folder = Files.createTempDirectory("reckoner-bench");

  Programs() throws IOException {}

  /** A C host that reads every pose. {@code poses} is "compact" or "whole". */
  Function<InetSocketAddress, ProcessBuilder> cHost(String poses)
      throws IOException, MissingException {
    String program = compile(unpack("pose_host.c"));
    return box -> host(box, poses, program);
  }

  /** A Python host that takes every position as one array, by "positions" or "pose_records". */
  Function<InetSocketAddress, ProcessBuilder> pythonHost(String call)
      throws IOException, MissingException {
    String python =
        Stream.of("python3", "/usr/bin/python3")
            .filter(name -> succeeds(name, "-c", "import numpy"))
            .findFirst()
            .orElseThrow(() -> new MissingException("python3 with numpy"));
    String script = unpack("position_host.py").toString();
    String clients = home().resolve(CLIENTS).toString();
    return box -> {
      ProcessBuilder command = host(box, call, python, "-B", script);
      command.environment().put("PYTHONPATH", clients);
      // Otherwise numpy starts threads that this host never uses.
      command.environment().put("OPENBLAS_NUM_THREADS", "1");
      return command;
    };
  }

  /** The plain C receiver, which is no part of this project, and is taken from beside it. */
  String receiver() throws IOException, MissingException {
    Path source = home().resolve(RECEIVER);
    if (!Files.exists(source)) {
      throw new MissingException(RECEIVER);
    }
    return compile(source);
  }

  private static ProcessBuilder host(InetSocketAddress box, String choice, String... program) {
    ProcessBuilder command = new ProcessBuilder(program);
    Stream.of(box.getHostString(), Integer.toString(box.getPort()), choice)
        .forEach(command.command()::add);
    return command;
  }

  private String compile(Path source) throws IOException, MissingException {
    if (!succeeds("cc", "--version")) {
      throw new MissingException("cc");
    }
    Path program = folder.resolve(PathUtils.getBaseName(source));
    if (!Files.exists(program)) {
      String include = "-I" + home().resolve(CLIENTS);
      Child.run(
          new ProcessBuilder(
              "cc", "-O2", include, source.toString(), "-o", program.toString(), "-lm"));
    }
    return program.toString();
  }

  private static boolean succeeds(String... command) {
    try {
      Child.run(new ProcessBuilder(command));
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private Path unpack(String resource) throws IOException {
    Path file = folder.resolve(resource);
    if (!Files.exists(file)) {
      PathUtils.copyFile(Objects.requireNonNull(Programs.class.getResource(resource)), file);
    }
    return file;
  }

  /** The top of the checkout or the unpacked archive that this class was loaded from. */
  private static Path home() throws IOException, MissingException {
    try {
      Path jar =
          Path.of(Programs.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return Stream.iterate(jar, Objects::nonNull, Path::getParent)
          .filter(above -> Files.isDirectory(above.resolve(CLIENTS)))
          .findFirst()
          .orElseThrow(() -> new MissingException(CLIENTS));
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    PathUtils.deleteDirectory(folder);
  }
}
