package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.config.Config;
import dev.reckoner.dis.Pdu;
import dev.reckoner.feed.Removal;
import dev.reckoner.frame.Picture;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.State;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterestTest {
  private static final String AT_ORIGIN = "[frames.interest]\nownship_position = [0, 0, 0]\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "exercises = [1] | exercises", "forces = [1] | forces",
            "entity_types = ['2', '1:2:*'] | entity_types", "sites = [1] | sites",
        "applications = [1] | applications", "range_m = 50 | range_m",
            "land_range_m = 50 | range_m", "nearest = 1 | nearest"
      })
  void eachRuleFiltersAndWhyNamesIt(String rule, String key) {
    Rig rig = new Rig(AT_ORIGIN + rule);
    rig.lan(0, State.of(1));
    rig.lan(0, State.of("2:2:2").exercise(2).force(2).type(1, 1).at(100));
    assertThat(rig.numbers(1)).containsExactly(1);
    assertThat(rig.why("2:2:2")).contains("frames: filtered by " + key);
  }

  @Test
  void rangeHasHysteresis() {
    Rig rig = new Rig(AT_ORIGIN + "range_m = 1000");
    rig.lan(0, State.of(1).at(900).speed(100));
    assertThat(rig.numbers(1.9)).containsExactly(1);
    assertThat(rig.numbers(2.15)).isEmpty();
    assertThat(rig.removed).extracting(Picture.Removed::reason).containsExactly(Removal.FILTERED);
    rig.lan(3, State.of(1).at(1200).speed(-100));
    assertThat(rig.numbers(4.95)).isEmpty();
    assertThat(rig.numbers(5.15)).containsExactly(1);
  }

  @Test
  void nearestNeverExceedsItsCountAndAlwaysComesOnTop() {
    Rig rig = new Rig(AT_ORIGIN + "nearest = 2\nforces = [1]\nalways = ['1:1:9']");
    rig.lan(0, State.of(9).force(2).at(1e6));
    IntStream.rangeClosed(1, 4).forEach(i -> rig.lan(0, State.of(i).at(1000 - 200 * i)));
    assertThat(rig.numbers(0.02)).containsExactly(3, 4, 9);
    rig.lan(1.01, State.of(5).at(10));
    assertThat(rig.numbers(1.02)).containsExactly(4, 5, 9);
    rig.lan(2, State.of(5).deactivated());
    assertThat(rig.numbers(2.15)).containsExactly(3, 4, 9);
  }

  @Test
  void ownshipIsLearntFromTheHostsFirstPlatform() {
    Rig rig = new Rig("frames.interest.range_m = 100");
    rig.lan(0, State.of(1).at(0));
    rig.lan(0, State.of(2).at(5000));
    assertThat(rig.numbers(1)).containsExactly(1, 2);
    rig.fromHost(rig.frames, 1, State.of("5:5:4").type(2, 1).at(0).bytes());
    rig.fromHost(rig.frames, 1, State.of("5:5:5").at(5000).speed(-1000).bytes());
    assertThat(rig.numbers(1.05)).containsExactly(2);
    assertThat(rig.numbers(6.05)).containsExactly(1);
  }

  @Test
  void aChangedDescriptionIsJudgedAgain() {
    Rig rig = new Rig("frames.interest.forces = [2]");
    rig.lan(0, State.of(1).force(1));
    rig.lan(1, State.of(1).force(2));
    assertThat(rig.numbers(2)).containsExactly(1);
    rig.lan(2, State.of(1).force(1));
    assertThat(rig.numbers(3)).isEmpty();
  }

  @Test
  void emissionsFollowTheirEntityAndEventsFollowOnlyTheirType() {
    Rig rig = new Rig("frames.interest = { forces = [1], pdu_types = [1, 2, 23, 24, 28] }");
    rig.lan(0, State.of(1));
    rig.lan(0, State.of(2).force(2));
    for (int type : new int[] {Pdu.EMISSION, Pdu.DESIGNATOR, Pdu.IFF, Pdu.FIRE, Pdu.SIGNAL}) {
      rig.lan(0, State.join(State.other(type, 96, "1:1:1"), State.other(type, 96, "1:1:2")));
    }
    rig.at(1);
    assertThat(rig.framePdus)
        .extracting(pdu -> Pdu.type(pdu, 0) + " of " + pdu[17])
        .containsExactly("23 of 1", "24 of 1", "28 of 1", "2 of 1", "2 of 2");
  }

  @Test
  void newRulesApplyToTheEntitiesThatAreThere() {
    Rig rig = new Rig("frames.interest.forces = [1]");
    rig.lan(0, State.of(1));
    rig.lan(0, State.of(2).force(2));
    rig.at(1);
    rig.frames.reconfigure(
        Config.parse("frames.interest.forces = [2]").framePorts().get(0).settings(), Nanos.SECOND);
    assertThat(rig.numbers(1.05)).containsExactly(2);
  }
}
