package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.config.Config;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.State;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Entity 1 is at the origin and entity 2 is 500 km away; the host's range is 1 km. */
class OwnshipTest {
  private static final double FAR_M = 500_000;

  private static Rig rig(String keys) {
    Rig rig = new Rig(toml(keys));
    rig.lan(0, State.of(1).version(7));
    rig.lan(0, State.of(2).version(7).at(FAR_M));
    return rig;
  }

  private static String toml(String keys) {
    return "[frames.interest]\nrange_m = 1000\n" + keys;
  }

  private static void send(Rig rig, double atS, State own) {
    rig.fromHost(rig.frames, atS, own.version(7).bytes());
  }

  @Test
  void aNamedOwnshipIsTakenFromTheHostsExercise() {
    Rig rig = new Rig(toml("exercises = [2]\nownship = '1:1:1'"));
    rig.lan(0, State.of(1));
    rig.lan(0, State.of(1).exercise(2).at(FAR_M));
    rig.lan(0, State.of(2).exercise(2));
    rig.lan(0, State.of(3).exercise(2).at(FAR_M + 10));
    assertThat(rig.numbers(1)).containsExactly(1, 3);
    assertThat(rig.status("host.frames.ownship")).isEqualTo("1:1:1 in exercise 2");
  }

  @Test
  void amongExercisesTheOwnshipThatTheHostSendsWins() {
    Rig rig = rig("ownship = '1:1:1'");
    send(rig, 1, State.of(1).exercise(2).at(FAR_M));
    assertThat(rig.numbers(2)).containsExactly(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ownship = '5:5:5'"})
  void aReloadOfTheSameFileKeepsALostOwnship(String keys) {
    Rig rig = rig(keys);
    rig.fromHost(rig.frames, 0, State.of("5:5:5").bytes());
    assertThat(rig.numbers(20)).containsExactly(1);
    rig.frames.reconfigure(
        Config.parse(toml(keys)).framePorts().get(0).settings(), 20 * Nanos.SECOND);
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
      value = {
        "'' | set ownship or ownship_position",
        "ownship = \"7:7:7\" | 7:7:7 has not been heard"
      })
  void aRangeWithNoOwnshipSaysSo(String keys, String words) {
    Rig rig = rig(keys);
    assertThat(rig.numbers(1)).containsExactly(1, 2);
    assertThat((String) rig.status("host.frames.ownship_problem")).contains(words);
    assertThat(rig.why("1:1:2")).contains("frames: delivered; ", "no range applies");
  }
}
