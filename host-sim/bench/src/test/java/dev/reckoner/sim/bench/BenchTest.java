package dev.reckoner.sim.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.Greeting;
import dev.reckoner.geodesy.LocalFrame;
import dev.reckoner.math.Vector;
import edu.nps.moves.dis.EntityStatePdu;
import edu.nps.moves.disutil.PduFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Only that the benchmarks measure what they say. Speed itself is never asserted. */
class BenchTest {
  @Test
  void theBoxTakesTheWholeLoadWithItsPartsAndEvents() {
    LoadedBox box = new LoadedBox("", 1, Greeting.Detail.WHOLE, 300, 600, Algorithms.RVW);
    long bytes = box.runFor(100);
    Map<String, Object> status = box.status();
    assertThat(status).containsEntry("entities", 300L).containsEntry("pdus_malformed", 0L);
    assertThat(status.get("host.frames0.packets")).isEqualTo(status.get("frames"));
    assertThat((long) status.get("pdus_received"))
        .isCloseTo(Math.round(100.5 * 600 * 1.004), within(20L));
    assertThat(bytes / (100 * 60))
        .as("every pose, and a turret for more than a quarter of them")
        .isGreaterThan(300L * FrameFormat.POSE_BYTES + 75L * FrameFormat.PART_BYTES);
    assertThat(new LoadedBox("", 1, 300, 600, Algorithms.RVW).runFor(100))
        .as("a default host's compact frames")
        .isLessThan(bytes / 4);
  }

  @Test
  void thePeerDecodesThePartsAndEventsOfALoadThatStaysOnItsPatch() {
    PduFactory factory = new PduFactory();
    Map<String, Integer> kinds = new HashMap<>();
    Vector centre = new LocalFrame().setGeodetic(36, -117, 0).origin;
    for (BenchLoad load = new BenchLoad(30, 1, 5001, Algorithms.RVW); load.next(); ) {
      var pdu = factory.createPdu(load.copy());
      if (pdu instanceof EntityStatePdu state) {
        kinds.merge(state.getArticulationParameters().size() + " parts", 1, Integer::sum);
        var at = state.getEntityLocation();
        assertThat(Math.hypot(at.getX() - centre.x, at.getY() - centre.y)).isLessThan(160_000);
      } else {
        kinds.merge(pdu.getClass().getSimpleName(), 1, Integer::sum);
      }
    }
    assertThat(kinds)
        .containsOnlyKeys("0 parts", "3 parts", "FirePdu", "DetonationPdu")
        .containsEntry("FirePdu", 10)
        .containsEntry("DetonationPdu", 10);
  }

  @Test
  void aStallCountsInEveryProbeThatItHeldUp() {
    ProbeTimes times = new ProbeTimes(0, 0, 0.715);
    // The first 60 of the 100 probes wait until the last of those is due, and the last is lost.
    for (int number = 1; number < times.count(); number++) {
      times.answered(number, times.dueNanos(Math.max(number, 60)));
    }
    List<Row> rows = times.rows("");
    assertThat(rows.get(0).reckoner()).isCloseTo(10 * 7.1, within(0.1));
    assertThat(rows.get(2).reckoner()).isCloseTo(59 * 7.1, within(0.5));
    assertThat(rows.get(3).reckoner()).isOne();
  }

  @Test
  void theBenchCountsEveryMessage() {
    FleetBench.Result result = FleetBench.run(5, 1);
    assertThat(result.messagesSent()).isEqualTo(5);
    assertThat(result.messagesReceived()).isEqualTo(5);
    assertThat(result.monitorCpuPercent()).isPositive();
  }

  @Test
  void theThrottleBeatsALatestWinsQueueByItsTargets() {
    assertThat(ThrottleBench.run())
        .filteredOn(row -> row.met() != null)
        .hasSize(5)
        .allMatch(Row::met);
  }
}
