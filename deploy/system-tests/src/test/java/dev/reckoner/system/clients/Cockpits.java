package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.client.FrameClient;
import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.testing.State;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Tries an example cockpit against a real box. */
final class Cockpits {
  private Cockpits() {}

  /** The command lacks the host and the port. */
  static void assertFliesAndSeesItsAttackerInEveryKindOfAxes(List<String> command)
      throws Exception {
    try (DatagramSocket lan = new DatagramSocket(0, InetAddress.getLoopbackAddress());
        BoxProcess box =
            BoxProcess.start(
                BoxProcess.LOOPBACK
                    + """
                    frames.coordinates = 'local'
                    frames.origin = [36, -117, 0]
                    world.stationary_heartbeat_s = 600
                    frame_host = [
                      { name = 'ecef', listen = '127.0.0.1:0', coordinates = 'ecef' },
                      { name = 'geodetic', listen = '127.0.0.1:0', coordinates = 'geodetic' }]
                    """);
        FrameClient watcher = FrameClient.connect(box.address("frames"))) {
      double[] centre = ContactTest.ecefOf(new double[] {36, -117, 1000});
      State bandit = State.of("2:2:2").version(7).marking("BANDIT");
      LiveBoxTest.send(lan, box, bandit.at(centre[0], centre[1], centre[2]).bytes());
      for (String port : List.of("frames", "ecef", "geodetic")) {
        List<String> words = new ArrayList<>(command);
        words.addAll(List.of("127.0.0.1", "" + box.address(port).getPort()));
        Process cockpit = new ProcessBuilder(words).redirectErrorStream(true).start();
        try {
          BufferedReader output = cockpit.inputReader(StandardCharsets.UTF_8);
          // It circles the bandit, so the range is the radius and does not change.
          assertThat(lineWith("BANDIT", output))
              .matches(" +BANDIT +range +(199\\d|200\\d) m  bearing \\d{3}  closure +-?0 m/s");
          assertFliesLevelRoundTheOrigin(watcher);
          LiveBoxTest.send(lan, box, State.other(Pdu.FIRE, 96, "3:3:3", "4:4:4"));
          LiveBoxTest.send(lan, box, State.other(Pdu.FIRE, 96, "2:2:2", "1:99:1"));
          LiveBoxTest.send(lan, box, State.other(Pdu.FIRE, 96, "5:5:5", "1:99:1"));
          assertThat(lineWith("fired", output)).isEqualTo("fired at by BANDIT");
          assertThat(lineWith("fired", output)).isEqualTo("fired at by 5:5:5");
        } finally {
          cockpit.destroy();
        }
        while (watcher.next().findMarked("ownship").isPresent()) {}
      }
    }
  }

  private static String lineWith(String text, BufferedReader output) {
    return output.lines().filter(line -> line.contains(text)).findFirst().orElseThrow();
  }

  private static void assertFliesLevelRoundTheOrigin(FrameClient watcher) throws IOException {
    while (watcher.next().findMarked("ownship").isEmpty()) {}
    HostEntity own = watcher.picture().find(1, "1:99:1").orElseThrow();
    assertThat(Math.hypot(own.x, own.y)).isCloseTo(2000, within(50.0));
    assertThat(new double[] {Math.sin(own.psi), Math.cos(own.psi), own.theta, own.phi})
        .containsExactly(new double[] {own.vx / 100, own.vy / 100, 0, 0}, within(0.1));
  }
}
