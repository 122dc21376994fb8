package dev.reckoner.sim.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.reckoner.cli.Program;
import dev.reckoner.cli.Reckoner;
import dev.reckoner.sim.report.Console;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs {@code reckoner inspect}. */
public final class Inspected {
  private Inspected() {}

  /** The JSON picture at each of these seconds of a capture or a recording. */
  public static List<JsonNode> picturesAt(Path capture, List<Double> timesS) {
    List<String> arguments = new ArrayList<>(List.of("inspect", capture.toString(), "--json"));
    timesS.forEach(timeS -> arguments.add("--at=" + timeS));
    PrintStream usual = System.out;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    System.setOut(new PrintStream(out, true, UTF_8));
    try {
      int exit = Program.commandLine(new Reckoner()).execute(arguments.toArray(String[]::new));
      return new Console(exit, out.toString(UTF_8), "").jsonLines();
    } finally {
      System.setOut(usual);
    }
  }
}
