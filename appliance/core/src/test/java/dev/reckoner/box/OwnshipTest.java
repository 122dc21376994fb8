package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.testing.State;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Entity 1 is at the origin and entity 2 is 500 km away; the host's range is 1 km. */
@ExtendWith(Rig.Audit.class)
class OwnshipTest {
  private static final double FAR_M = 500_000;

  private static Rig rig(String ownship) {
    Rig rig = new Rig(around(ownship));
    rig.lan(0, State.of(1).version(7));
    rig.lan(0, State.of(2).version(7).at(FAR_M));
    return rig;
  }

  /**
   * The host's range, around the ownship with this ID; or with no ID, around the one that the box
   * learns.
   */
  private static Consumer<Setup> around(String ownship) {
    return set -> {
      set.frameHost.rangeM = 1000;
      set.frameHost.ownship = ownship;
    };
  }

  private static void send(Rig rig, double atS, State own) {
    rig.fromFrameHost(atS, own.version(7).bytes());
  }

  @Test
  void aNamedOwnshipIsTakenFromTheHostsExercise() {
    Rig rig = new Rig(around("1:1:1").andThen(set -> set.frameHost.exercises = Set.of(2)));
    rig.lan(0, State.of(1));
    rig.lan(0, State.of(1).exercise(2).at(FAR_M));
    rig.lan(0, State.of(2).exercise(2));
    rig.lan(0, State.of(3).exercise(2).at(FAR_M + 10));
    assertThat(rig.numbers(1)).containsExactly(1, 3);
    assertThat(rig.status("host.frames.ownship")).isEqualTo("1:1:1 in exercise 2");
  }

  @Test
  void amongExercisesTheOwnshipThatTheHostSendsWins() {
    Rig rig = rig("1:1:1");
    send(rig, 1, State.of(1).exercise(2).at(FAR_M));
    assertThat(rig.numbers(2)).containsExactly(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "5:5:5"})
  void aReloadOfTheSameFileKeepsALostOwnship(String ownship) {
    Rig rig = rig(ownship);
    rig.fromFrameHost(0, State.of("5:5:5").bytes());
    assertThat(rig.numbers(20)).containsExactly(1);
    rig.reconfigureFrameHost(around(ownship));
    assertThat(rig.numbers(21)).containsExactly(1);
    assertThat(rig.removed).hasSizeLessThan(2);
    assertThat((String) rig.status("host.frames.ownship_problem")).contains("5:5:5 is gone");
  }

  @Test
  void aParkedHostThatRestartsElsewhereIsFollowed() {
    Rig rig = rig("");
    send(rig, 0, State.of("5:5:5"));
    send(rig, 3, State.of("5:5:6").at(FAR_M));
    assertThat(rig.numbers(3.05)).contains(2);
    assertThat(rig.numbers(10.2)).containsExactly(2);
    assertThat(rig.status("host.frames.ownship")).isEqualTo("5:5:6 in exercise 1");
  }

  @Test
  void aParkedOwnshipKeepsItsNeighboursWhenItsHostSendsACompanion() {
    Rig rig = rig("");
    send(rig, 0, State.of("5:5:5"));
    send(rig, 0.1, State.of("5:5:6").at(FAR_M));
    assertThat(rig.numbers(59)).containsExactly(1);
    send(rig, 60, State.of("5:5:5"));
    send(rig, 70, State.of("5:5:7").at(FAR_M));
    assertThat(rig.numbers(119)).contains(1);
    send(rig, 120, State.of("5:5:5"));
    assertThat(rig.numbers(121)).containsExactly(1);
  }

  @Test
  void aPlatformReplacesAHelperThatIsNone() {
    Rig rig = rig("");
    send(rig, 0, State.of("5:5:5").type(7, 1).at(FAR_M));
    send(rig, 0, State.of("5:5:6"));
    assertThat(rig.numbers(1)).containsExactly(1);
  }

  @Test
  void statusAndWhyNameAFarOffOwnshipAndGiveTheDistance() {
    Rig rig = rig("");
    send(rig, 0, State.of("5:5:5").at(-80_000));
    assertThat(rig.numbers(1)).isEmpty();
    assertThat(rig.why("1:1:1"))
        .endsWith("filtered by range_m: 80000 m from ownship 5:5:5 in exercise 1");
    assertThat(rig.status("host.frames.ownship_to_nearest_m")).isEqualTo(80_000L);
    assertThat(rig.status("host.frames.ownship_problem")).isEqualTo("");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"'' | set ownship or ownship_position", "7:7:7 | 7:7:7 has not been heard"})
  void aRangeWithNoOwnshipSaysSo(String ownship, String words) {
    Rig rig = rig(ownship);
    assertThat(rig.numbers(1)).containsExactly(1, 2);
    assertThat((String) rig.status("host.frames.ownship_problem")).contains(words);
    assertThat(rig.why("1:1:2")).contains("frames: delivered; ", "no range applies");
  }
}
