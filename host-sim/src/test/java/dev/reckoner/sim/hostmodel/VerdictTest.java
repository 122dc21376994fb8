package dev.reckoner.sim.hostmodel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class VerdictTest {
  private static final Verdict.Cap FULL = new Verdict.Cap("cockpit", 200, 200);

  @Test
  void onePacketOverACapIsNamedWhateverTheOthersDid() {
    assertThat(Verdict.of(List.of(FULL, new Verdict.Cap("tower", 1000, 1001)), 5000))
        .isEqualTo(
            "A cap did not hold: tower got at most 1,001 packets in any one second, with a cap of 1,000.");
  }

  @Test
  void saysWhenEveryCapHeldAndWhenThereIsNone() {
    assertThat(Verdict.of(List.of(FULL, FULL), 5000))
        .startsWith("All 2 caps held")
        .contains("5,000");
    assertThat(Verdict.of(List.of(), 5000)).startsWith("No host has a cap").contains("5,000");
  }
}
