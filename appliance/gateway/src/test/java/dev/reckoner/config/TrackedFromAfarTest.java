package dev.reckoner.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.box.Box;
import dev.reckoner.box.VirtualRun;
import dev.reckoner.box.Why;
import dev.reckoner.capture.CaptureReader;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.Needs;
import dev.reckoner.testing.State;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A capture in which the site 3:1:1, 40 km away, tracks 9:9:1; and then that site fires. */
class TrackedFromAfarTest {
  @Test
  void theHostGetsTheSiteThenItsEmissionThenTheFire() {
    Config config =
        Config.parse(
            """
            [[dis_host]]
            name = "cockpit"
            listen = "127.0.0.1:1"
            send_to = "127.0.0.1:2"
            max_packets_per_second = 1000
            interest = { ownship = "9:9:1", range_m = 15000 }
            """);
    Box box = new Box(config.box());
    List<String> sent = new ArrayList<>();
    box.addDisHost(
        "cockpit",
        config.disHosts().get(0).settings(),
        (data, at, length, nanos) ->
            sent.add(Pdu.type(data, at) + " of " + EntityKey.format(EntityStatePdu.key(data, at))),
        0);
    VirtualRun run = new VirtualRun(box);
    try (CaptureReader capture =
        CaptureReader.open(
            Needs.ROOT.resolve(
                "appliance/gateway/src/test/resources/cases/tracked-from-afar.pcap"))) {
      while (capture.next()) {
        run.receiveFromLan(capture);
      }
    }
    byte[] fire = State.other(Pdu.FIRE, 96, "3:1:1", "9:9:1");
    run.receiveFromLan(fire, 0, fire.length, Endpoint.UNKNOWN, run.nowNanos());
    run.runUntil(2 * Nanos.SECOND);

    assertThat(sent).containsExactly("1 of 9:9:1", "1 of 3:1:1", "23 of 3:1:1", "2 of 3:1:1");
    assertThat(Why.explain(box, "3:1:1", run.nowNanos()).get(1))
        .startsWith("  cockpit: delivered as a threat, tracking ownship")
        .contains("40000 m from ownship 9:9:1");
  }
}
