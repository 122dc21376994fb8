package dev.reckoner.sim.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reckoner.cli.Program;
import dev.reckoner.sim.ReckonerSim;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** What a user sees of one run of {@code reckoner-sim}. */
public record Console(int exit, String out, String err) {
  /** Splits {@code words} at spaces, and adds each of {@code more} whole. */
  public static Console run(String words, Object... more) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Program.commandLine(new ReckonerSim())
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(
                Stream.concat(Stream.of(words.split(" ")), Stream.of(more).map(Object::toString))
                    .toArray(String[]::new));
    return new Console(exit, out.toString(), err.toString());
  }

  /** One object for each line of a run that must have succeeded. */
  public List<JsonNode> jsonLines() {
    assertThat(exit).as(err).isZero();
    try {
      return new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(out).readAll();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public JsonNode json() {
    List<JsonNode> lines = jsonLines();
    assertThat(out).hasLineCount(1);
    return lines.get(0);
  }

  /** The one line of a run that must have failed. */
  public String refusal() {
    assertThat(exit).as(out).isNotZero();
    assertThat(out).isEmpty();
    assertThat(err).hasLineCount(1);
    return err.strip();
  }
}
