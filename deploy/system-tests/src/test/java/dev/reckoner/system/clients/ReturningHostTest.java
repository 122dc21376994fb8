package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.testing.State;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.List;

/** Hosts and real boxes that go away and come back. */
final class ReturningHostTest {
  private static final String PATIENT = "world.stationary_heartbeat_s = 600\n";

  /** The entities that the box has for this host now. */
  private static List<String> entities(Probe probe) throws IOException {
    return Probe.after("entity", probe.frameWith("frame " + probe.line("request", 0) + " "));
  }

  @EachClient
  void aHostThatConnectsAgainIsNotShownItsOwnEntity(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        Probe other = new Probe(language);
        BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK + PATIENT)) {
      int port = box.address("frames").getPort();
      other.tell("connect", port + " name=other");
      probe.tell("connect", port);
      probe.tell("send", HexFormat.of().formatHex(LiveBoxTest.state(0)));
      other.frameWith("entity 1 2:3:4 ");

      probe.tell("connect", port);

      assertThat(probe.next()).as("the first frame").hasSize(1);
      assertThat(entities(probe)).isEmpty();
      assertThat(entities(other)).hasSize(1);
    }
  }

  @EachClient
  void aClientThatReconnectsLivesThroughARestart(Probe.Language language) throws Exception {
    try (Probe probe = new Probe(language);
        DatagramSocket lan = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      int port;
      try (BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK + PATIENT)) {
        port = box.address("frames").getPort();
        probe.tell("connect", port + " reconnect");
        LiveBoxTest.send(lan, box, LiveBoxTest.state(0));
        probe.frameWith("entity 1 2:3:4 ");
        box.process().destroyForcibly().waitFor();
      }
      assertThat(probe.frameWith("removed")).hasSize(2).contains("removed 1 2:3:4 2");
      assertThat(probe.line("connected", "-")).isEqualTo("0");

      try (BoxProcess box =
          BoxProcess.start(
              "lan.listen = '127.0.0.1:0'\nframes.listen = '127.0.0.1:" + port + "'")) {
        assertThat(probe.next()).hasSize(1);
        assertThat(probe.line("connected", "-")).isEqualTo("1");
        LiveBoxTest.send(lan, box, State.of("5:5:5").speed(100).bytes());
        assertThat(probe.frameWith("entity 1 5:5:5 ")).hasSize(2);
      }
    }
  }
}
