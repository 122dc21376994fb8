package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.feed.Removal;
import dev.reckoner.frame.Picture;
import dev.reckoner.testing.State;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(Rig.Audit.class)
class InterestTest {
  private static Rig atOrigin(Consumer<Setup.Wants> rules) {
    return new Rig(
        set -> {
          set.frameHost.ownshipPosition = Setup.ORIGIN;
          rules.accept(set.frameHost);
        });
  }

  static Stream<Arguments> rules() {
    return Stream.of(
        rule("exercises", wants -> wants.exercises = Set.of(1)),
        rule("forces", wants -> wants.forces = Set.of(1)),
        rule("entity_types", wants -> wants.entityTypes = List.of("2", "1:2:*")),
        rule("sites", wants -> wants.sites = Set.of(1)),
        rule("applications", wants -> wants.applications = Set.of(1)),
        rule("range_m", wants -> wants.rangeM = 50),
        rule("range_m", wants -> wants.rangeByDomainM = Map.of(1, 50.0)),
        rule("nearest", wants -> wants.nearest = 1));
  }

  private static Arguments rule(String key, Consumer<Setup.Wants> rule) {
    return Arguments.of(key, rule);
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("rules")
  void eachRuleFiltersAndWhyNamesIt(String key, Consumer<Setup.Wants> rule) {
    Rig rig = atOrigin(rule);
    rig.lan(0, State.of(1));
    rig.lan(0, State.of("2:2:2").exercise(2).force(2).type(1, 1).at(100));
    assertThat(rig.numbers(1)).containsExactly(1);
    assertThat(rig.why("2:2:2")).contains("frames: filtered by " + key);
  }

  @Test
  void rangeHasHysteresis() {
    Rig rig = atOrigin(wants -> wants.rangeM = 1000);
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
    Rig rig =
        atOrigin(
            wants -> {
              wants.nearest = 2;
              wants.forces = Set.of(1);
              wants.always = Set.of(EntityKey.parseId("1:1:9"));
            });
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
    Rig rig = new Rig(set -> set.frameHost.rangeM = 100);
    rig.lan(0, State.of(1).at(0));
    rig.lan(0, State.of(2).at(5000));
    assertThat(rig.numbers(1)).containsExactly(1, 2);
    rig.fromFrameHost(1, State.of("5:5:4").type(2, 1).at(0).bytes());
    rig.fromFrameHost(1, State.of("5:5:5").at(5000).speed(-1000).bytes());
    assertThat(rig.numbers(1.05)).containsExactly(2);
    assertThat(rig.numbers(6.05)).containsExactly(1);
  }

  @Test
  void aChangedDescriptionIsJudgedAgain() {
    Rig rig = new Rig(set -> set.frameHost.forces = Set.of(2));
    rig.lan(0, State.of(1).force(1));
    rig.lan(1, State.of(1).force(2));
    assertThat(rig.numbers(2)).containsExactly(1);
    rig.lan(2, State.of(1).force(1));
    assertThat(rig.numbers(3)).isEmpty();
  }

  @Test
  void emissionsFollowTheirEntityAndEventsFollowOnlyTheirType() {
    Rig rig =
        new Rig(
            set -> {
              set.frameHost.forces = Set.of(1);
              set.frameHost.pduTypes = Set.of(1, 2, 23, 24, 28);
            });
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
    Rig rig = new Rig(set -> set.frameHost.forces = Set.of(1));
    rig.lan(0, State.of(1));
    rig.lan(0, State.of(2).force(2));
    rig.at(1);
    rig.reconfigureFrameHost(set -> set.frameHost.forces = Set.of(2));
    assertThat(rig.numbers(1.05)).containsExactly(2);
  }
}
