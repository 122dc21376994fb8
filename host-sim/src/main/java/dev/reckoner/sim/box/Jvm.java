package dev.reckoner.sim.box;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** Starts other JVMs on this one's class path. */
public final class Jvm {
  private Jvm() {}

  public static ProcessBuilder command(List<String> options, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  /** The options that the launcher gives the box, and then the extra ones. */
  public static List<String> boxOptions(List<String> extra) throws IOException {
    String options = IOUtils.resourceToString("/dev/reckoner/jvm.options", StandardCharsets.UTF_8);
    return Stream.concat(options.lines().filter(line -> line.startsWith("-")), extra.stream())
        .toList();
  }
}
