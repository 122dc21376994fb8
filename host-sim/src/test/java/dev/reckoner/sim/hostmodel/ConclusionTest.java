package dev.reckoner.sim.hostmodel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ConclusionTest {
  private static final Conclusion.Cap FULL = new Conclusion.Cap("cockpit", 200, 200);

  @Test
  void onePacketOverACapIsNamedWhateverTheOthersDid() {
    assertThat(Conclusion.of(List.of(FULL, new Conclusion.Cap("tower", 1000, 1001)), 5000))
        .isEqualTo(
            "A cap did not hold: tower got at most 1,001 packets in any one second, with a cap of 1,000.");
  }

  @Test
  void saysWhenEveryCapHeldAndWhenThereIsNone() {
    Conclusion.Cap roomy = new Conclusion.Cap("tower", 1000, 900);
    assertThat(Conclusion.of(List.of(roomy, FULL), 5000))
        .isEqualTo(
            "Both caps held, even the fullest: cockpit got at most 200 packets in any one second, with a cap of 200, where a host with no box got up to 5,000.");
    assertThat(Conclusion.of(List.of(roomy, FULL, roomy), 5000)).startsWith("All 3 caps held");
    assertThat(Conclusion.of(List.of(), 5000)).startsWith("No host has a cap").contains("5,000");
  }
}
