package dev.reckoner.sim.predict.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanTermsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "seed | Seed",
        "dead_reckoning.heartbeat_s | Heartbeat, s",
        "entities.tanks.count | Number of tanks",
        "entities.2.count | Number of entities in group 2",
        "entities.tanks.frame_rate_hz | Frame rate of tanks, Hz",
        "site.lab.bandwidth_mbps | Bandwidth at site lab, Mbit/s",
        "site.lab.layout | Cable layout at site lab",
        "site.lab.resend | Resending of dropped PDUs at site lab",
        "link.lab.bandwidth_mbps | Bandwidth of link lab, Mbit/s"
      })
  void aSettingHasWordsAndAUnit(String key, String label) {
    assertThat(PlanTerms.ofSetting(key).axisLabel()).isEqualTo(label);
  }

  @Test
  void everyFigureThatASearchMayLimitHasWordsOfItsOwn() {
    List<String> labels =
        Statistics.OF_RUN.stream()
            .map(figure -> PlanTerms.ofFigure(figure.key()).axisLabel())
            .toList();
    assertThat(labels)
        .doesNotHaveDuplicates()
        .noneMatch(label -> label.contains("_"))
        .contains(
            "Worst host's largest error, m",
            "99th-percentile network delay, ms",
            "Peak receive rate, PDU/s");
  }
}
