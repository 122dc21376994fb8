package dev.reckoner.sim.demo;

import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.model.Bounds;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = "Runs traffic, a box and a host together on loopback, and shows what each does.")
public final class DemoCommand implements Runnable {
  private static final int MAX_ENTITIES = 20_000;
  private static final int MAX_SECONDS = 86_400;

  @Spec private CommandSpec spec;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "How long to run; each phase takes a third. Default: ${DEFAULT-VALUE}.")
  private int seconds = 45;

  @Option(
      names = "--entities",
      paramLabel = "N",
      description =
          "Platforms while calm; the storm adds twice as many. Default: ${DEFAULT-VALUE}.")
  private int entities = 1000;

  @Option(names = "--seed", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Option(names = "--json", description = "Print one JSON object a second.")
  private boolean json;

  @Override
  public void run() {
    Bounds.check("--seconds", seconds, 1, MAX_SECONDS);
    Bounds.check("--entities", entities, 1, MAX_ENTITIES);
    Narrator narrator =
        new Narrator(spec.commandLine().getOut(), spec.commandLine().getErr(), json);
    try (Interruption interruption = new Interruption()) {
      try {
        play(narrator, interruption);
      } catch (IOException | BadInputException e) {
        if (!interruption.explainsFailure()) {
          throw new BadInputException("the demo stopped: " + e.getMessage(), e);
        }
      }
    }
  }

  private void play(Narrator narrator, Interruption interruption) throws IOException {
    try (BoxProcess box = BoxProcess.start("name = 'demo'\n" + BoxProcess.LOOPBACK);
        Exercise exercise = new Exercise(box.address("lan"), entities, seed, seconds)) {
      narrator.say(
          "Traffic -> box (UDP %s) -> host (TCP %s), for %d s. Ctrl-C stops it.",
          Addresses.format(box.address("lan")), Addresses.format(box.address("frames")), seconds);
      new DemoHost(box, exercise, narrator).run(seconds, interruption::happened);
    }
  }
}
