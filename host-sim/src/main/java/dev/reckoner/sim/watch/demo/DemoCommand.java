package dev.reckoner.sim.watch.demo;

import dev.reckoner.config.MqttSettings;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.sim.model.Bounds;
import dev.reckoner.sim.watch.Interruption;
import dev.reckoner.sim.watch.monitor.EmbeddedBroker;
import dev.reckoner.sim.watch.monitor.Monitor;
import java.io.IOException;
import java.net.DatagramSocket;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = "Runs traffic, a box, a host and the fleet page together on loopback.")
public final class DemoCommand implements Runnable {
  private static final int MAX_ENTITIES = 20_000;
  private static final int MAX_SECONDS = 86_400;
  private static final String BOX =
      """
      name = "demo"
      lan.send_to = "127.0.0.1:%s"
      mqtt.broker = "%s"
      [[frame_host]]
      name = "plan-view"
      listen = "127.0.0.1:0"
      interest.pdu_types = [1, 2, 3]
      """;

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
    // The broker and the monitor would otherwise chatter between the rows.
    System.setProperty("tinylog.level", "warn");
    // The logger cannot start once Ctrl-C has come, so it starts first.
    Logger.debug("the demo is starting");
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
    try (EmbeddedBroker broker = new EmbeddedBroker();
        Cockpit cockpit = new Cockpit();
        // No simulator on this LAN listens, but the box must have somewhere to send the cockpit's
        // PDUs.
        DatagramSocket unread = new DatagramSocket(Addresses.parse("127.0.0.1:0"));
        BoxProcess box =
            BoxProcess.start(
                BoxProcess.LOOPBACK
                    + BOX.formatted(unread.getLocalPort(), broker.url())
                    + cockpit.toml(entities));
        Monitor monitor =
            Monitor.start(
                MqttSettings.of(broker.url()),
                Addresses.parse("127.0.0.1:0"),
                box.address("plan-view"));
        Exercise exercise =
            new Exercise(box.address("lan"), entities, seed, seconds, cockpit.radio()::onLan)) {
      narrator.say(
          "Traffic -> box (UDP %s) -> host (TCP %s), for %d s. Ctrl-C stops it.",
          Addresses.format(box.address("lan")), Addresses.format(box.address("frames")), seconds);
      narrator.say("Fleet page: %s", monitor.url());
      new DemoHost(box, cockpit, exercise, narrator).run(seconds, interruption::happened);
    }
  }
}
