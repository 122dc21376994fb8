package dev.reckoner.system.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.telemetry.Mosquitto;

/** A host that closes its client is not lost, and one that is killed is. */
final class GoodbyeTest {
  @EachClient
  void onlyTheHostThatIsKilledIsLost(Probe.Language language) throws Exception {
    try (BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK)) {
      int port = box.address("frames").getPort();
      Probe killed = new Probe(language);
      try (Probe leaving = new Probe(language)) {
        leaving.tell("connect", port);
        killed.tell("connect", port);
        // Alarms look once a second. Frames pile up unread, which makes closing a reset.
        await().atMost(Mosquitto.PATIENCE).until(() -> box.figure("frame_hosts") == 2);
        long seenS = box.figure("uptime_s") + 2;
        await().atMost(Mosquitto.PATIENCE).until(() -> box.figure("uptime_s") >= seenS);
      } finally {
        killed.kill();
      }
      await().atMost(Mosquitto.PATIENCE).until(() -> box.log().toString().contains("lost_host"));
      assertThat(box.log().toString()).contains("lost_host raised: host frames-2 has disconnected");
      assertThat(box.status()).containsEntry("hosts_departed", "frames");
    }
  }
}
