package dev.reckoner.sim.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.Timestamp;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The seeded fault simulation. docs/reliability.md shows how to run more of it. */
class FaultSimulationTest {
  private static final long FROM = Long.getLong("faults.from", 1);
  private static final long SEEDS = Long.getLong("faults.seeds", 60);
  private static final long HOURS = Long.getLong("faults.hours", 0);

  @Test
  void everyInvariantHolds() {
    for (long seed = FROM; seed < FROM + SEEDS; seed++) {
      new FaultRun(seed).run(HOURS * Timestamp.HOUR_NANOS);
    }
  }

  @Test
  void aSeedAlwaysGivesTheSameRun() {
    assertThat(new FaultRun(FROM).run(0)).isEqualTo(new FaultRun(FROM).run(0));
  }

  @Test
  void theFaultsReachTheBox() {
    List<Map<String, Object>> statuses =
        LongStream.range(0, 30).mapToObj(seed -> new FaultRun(seed).run(0)).toList();

    assertThat(
            List.of(
                "pdus_late",
                "pdus_echoed",
                "pdus_unknown_entity",
                "malformed_cut_short",
                "entities_timed_out",
                "host.one.pdus_coalesced",
                "host.one.pdus_filtered",
                "host.one.voice_dropped",
                "host.one.transmissions_muted",
                "host.one.heartbeats_late",
                "host.one.pdus_overdue",
                "host.frames.frames_skipped",
                "sender.1.clock_faults"))
        .allMatch(
            key ->
                statuses.stream()
                    .anyMatch(status -> status.get(key) instanceof Long count && count > 0));
  }
}
