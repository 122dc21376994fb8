package dev.reckoner.sim.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.hostmodel.Deliveries;
import dev.reckoner.sim.traffic.BattleSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Only that the benchmark sends and measures what it says. Speed itself is never asserted. */
class CockpitBenchTest {
  private static CockpitLan lan() {
    return new CockpitLan(
        100,
        BattleSettings.NONE.withRadios(2, 100),
        new CockpitLan.Shots(10, 1),
        LiveRun.SETTLE_S + 2);
  }

  @Test
  void theLanHasItsWholeLoadAndItsSalvosInTimeOrder() {
    int states = 0;
    Map<Long, Integer> salvos = new HashMap<>();
    List<Long> stepsBack = new ArrayList<>();
    long lastNanos = 0;
    for (CockpitLan lan = lan(); lan.next(); lastNanos = lan.timeNanos()) {
      states += lan.isLoad() ? 1 : 0;
      if (Pdu.type(lan.data(), lan.offset()) == Pdu.DETONATION) {
        salvos.merge(lan.timeNanos() / Nanos.MILLISECOND, 1, Integer::sum);
      }
      if (lan.timeNanos() < lastNanos) {
        stepsBack.add(lastNanos);
      }
    }
    assertThat(stepsBack).isEmpty();
    assertThat(states).isEqualTo(7 * 50_000);
    assertThat(salvos).isEqualTo(Map.of(5500L, 10, 6500L, 10));
  }

  @Test
  void aRunMatchesWhatTheHostGotWithWhatWasSentAfterSettling() throws IOException {
    CockpitRun run = CockpitRun.play(1000, "sites = [" + CockpitLan.SITE + "]", lan());
    Deliveries got = run.deliveries(pdu -> true);
    assertThat(got.events().offered()).isEqualTo(20);
    assertThat(got.calls().packetsOffered()).isCloseTo(2 * 2 * 50, within(10L));
    assertThat(got.calls().packetsHeard()).isPositive();
    assertThat(got.waits(PduClass.VOICE).medianMs()).isPositive();
    assertThat(run.longestGapS()).as("a parked truck's heartbeat").isGreaterThan(4);
    assertThat(run.deliveries(pdu -> false).calls().packetsHeard()).isZero();
  }
}
