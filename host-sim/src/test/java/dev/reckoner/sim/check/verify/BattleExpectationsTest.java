package dev.reckoner.sim.check.verify;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reckoner.dis.PduClass;
import dev.reckoner.sim.report.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each expectation of delay, voice and threats passes on a box that meets it, and fails otherwise.
 */
final class BattleExpectationsTest {
  private static final String BATTLE =
      """
      [traffic]
      entities = 60
      seconds = 40
      radio_nets = 4
      talk_percent = 100
      radars = 30
      data_per_second = 5
      salvo_rounds = 20
      ownship = '1:1:1'
      [[expect]]
      host = '%s'
      %s
      [box.frames]
      interest.ownship = '1:1:1'
      %s
      [[box.dis_host]]
      name = 'cockpit'
      listen = '127.0.0.1:0'
      send_to = '127.0.0.1:3002'
      %s
      """;

  @TempDir Path folder;

  private String result(String host, String expectation, String settings) throws IOException {
    boolean frames = host.equals("frames");
    Path file =
        Files.writeString(
            folder.resolve("battle.toml"),
            BATTLE.formatted(host, expectation, frames ? settings : "", frames ? "" : settings));
    JsonNode outcome = new ObjectMapper().readTree(Console.run("verify --json", file).out());
    assertThat(outcome.get("value").isNumber()).as("measured: " + outcome).isTrue();
    return outcome.get("result").asText();
  }

  /** At 10 frames a second, a PDU waits from 0 to 100 ms for its frame, and at 5 twice that. */
  @ParameterizedTest
  @EnumSource(PduClass.class)
  void eachClassHasItsDelays(PduClass pduClass) throws IOException {
    String name = pduClass.name().toLowerCase(Locale.ROOT);
    for (String bound :
        List.of(
            "max_median_%s_delay_ms = 65", "max_p99_%s_delay_ms = 100", "max_%s_delay_ms = 100")) {
      assertThat(result("frames", bound.formatted(name), "rate_hz = 10"))
          .as(bound)
          .isEqualTo("PASS");
      assertThat(result("frames", bound.formatted(name), "rate_hz = 5"))
          .as(bound)
          .isEqualTo("FAIL");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"events", "voice", "threats", "entities"})
  void aTranslatedHostIsMeasuredByTheLansNames(String what) throws IOException {
    String translated =
        """
        dis_version = 5
        host_exercise = 9
        lan_exercise = 1
        id_map = [{ host = '7:7', lan = '1:1' }]
        type_map = [{ from = '2', to = '2:1:0:0:0:0:0' }]
        interest.ownship = '1:1:1'
        """;
    assertThat(result("cockpit", "min_" + what + "_percent = 100", translated)).isEqualTo("PASS");
  }

  @Test
  void aHostThatHangsForGoodHasItsCallsCutWithNoGapInThem() throws IOException {
    String hangs = "[[fault]]\nkind = 'host_stall'\nfrom_s = 5";
    assertThat(result("frames", "min_whole_calls_percent = 100", "")).isEqualTo("PASS");
    assertThat(result("frames", "min_whole_calls_percent = 100", hangs)).isEqualTo("FAIL");
    assertThat(result("frames", "max_voice_gaps = 0", hangs)).isEqualTo("PASS");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cockpit | min_voice_percent = 100   | ''                | max_packets_per_second = 100
          cockpit | max_heartbeat_gap_s = 3   | heartbeat_s = 3   | heartbeat_s = 4
          frames  | max_threat_delay_ms = 17  | rate_hz = 60      | rate_hz = 5
          frames  | min_threats_percent = 100 | ''                | interest.forces = [1]
          """)
  void oneHostMeetsWhatAWorseOneMisses(String host, String expectation, String sound, String worse)
      throws IOException {
    assertThat(result(host, expectation, sound)).isEqualTo("PASS");
    assertThat(result(host, expectation, worse)).isEqualTo("FAIL");
  }
}
