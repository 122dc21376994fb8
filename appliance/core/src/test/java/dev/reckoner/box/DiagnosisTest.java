package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.testing.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Rig.Audit.class)
class DiagnosisTest {
  private final Rig rig =
      new Rig(
          set -> {
            set.exercises = Set.of(1);
            set.maxEntities = 3;
          });

  @Test
  void whyTellsEachFate() {
    IntStream.rangeClosed(1, 4).forEach(i -> rig.lan(0, State.of(i).marking("UNIT" + i)));
    rig.lan(10, State.of(1).marking("UNIT1"));
    rig.lan(10, State.of(2).marking("UNIT2").deactivated());
    rig.lan(10, State.of(5).exercise(2));
    rig.lan(10, State.of(6).at(Double.NaN));
    rig.lan(10, State.of(7).asUpdate());
    rig.at(15);
    assertThat(rig.why("unit1"))
        .isEqualTo(
            "1:1:1 \"UNIT1\" in exercise 1: live, last heard 5.0 s ago, from 10.0.0.1:3000\n  frames: delivered");
    assertThat(rig.why("UNIT2")).contains("frames: deactivated");
    assertThat(rig.why("1:1:3")).contains("timed out, 3.0 s ago");
    assertThat(rig.why("1:1:4")).contains("table was full");
    assertThat(rig.why("1:1:5")).contains("in exercise 2: wrong exercise");
    assertThat(rig.why("1:1:6")).contains("malformed (motion not finite)");
    assertThat(rig.why("1:1:7")).contains("Entity State Update");
    assertThat(rig.why("1:1:8")).isEqualTo("1:1:8: never heard");
  }

  @Test
  void theScorecardPutsTheFaultySenderFirstAndSaysWhatIsWrong() {
    for (int second = 0; second <= 21; second++) {
      rig.lan(second, State.of("1:1:1").stampS(second + 2.5));
      if (second % 7 == 0) {
        rig.lan(
            second, State.of("2:2:1").at(30 * second / 7.0).bytes(), Endpoint.of(second % 2, 1));
      }
    }
    List<Map<String, Object>> rows = rig.scorecard(5);
    assertThat(rows.get(0))
        .containsAllEntriesOf(
            Map.of(
                "id",
                "2:2",
                "clock",
                "unusable",
                "late_heartbeats",
                3L,
                "jump_max_m",
                30.0,
                "id_conflicts",
                3L,
                "conflict",
                "2:2:1 from 0.0.0.0:1 and 0.0.0.1:1"));
    assertThat(rows.get(1))
        .containsAllEntriesOf(
            Map.of(
                "id",
                "1:1",
                "clock",
                "usable",
                "clock_offset_s",
                2.5,
                "pdus_per_second",
                1.0,
                "trouble",
                0.0));
  }

  @Test
  void ratesShowTheMeanAndThePeak() {
    IntStream.range(0, 100).forEach(i -> rig.lan(1.3 + i / 1000.0, State.of(1)));
    rig.at(2);
    assertThat(rig.status("pdus_per_second")).isEqualTo(100L);
    assertThat(rig.status("bytes_per_second_peak")).isEqualTo(500L * 144);
    rig.at(60);
    assertThat(rig.status("pdus_per_second_peak")).isEqualTo(0L);
  }

  @Test
  void theRecorderKeepsARejectedDatagramThroughAFloodOfGoodOnes() {
    rig.lan(0, new byte[] {1, 2, 3});
    IntStream.range(0, 50_000).forEach(i -> rig.lan(1 + i / 1e4, State.of(1).stamp(i)));
    DatagramStream recorded = rig.recorded();
    assertThat(recorded.next() && recorded.length() == 3).isTrue();
    List<Integer> stamps = new ArrayList<>();
    while (recorded.next()) {
      stamps.add(Pdu.timestamp(recorded.data(), recorded.offset()));
    }
    assertThat(stamps)
        .hasSizeBetween(20_000, 25_000)
        .isEqualTo(IntStream.range(50_000 - stamps.size(), 50_000).boxed().toList());
  }
}
