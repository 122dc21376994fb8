package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.Pdu;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.testing.State;
import dev.reckoner.world.SenderTable;
import dev.reckoner.world.TypeRates;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(Rig.Audit.class)
class ScorecardTest {
  private final Rig rig = new Rig(set -> set.exercises = Set.of(1));

  /** Each second, quiet senders with stamps of zero send a PDU each, and a busy one sends many. */
  private void run(int quietSenders, int seconds, IntFunction<byte[]> busyAtSecond) {
    for (int second = 0; second < seconds; second++) {
      for (int site = 1; site <= quietSenders; site++) {
        rig.lan(second, State.of(site + ":1:1"));
      }
      for (int i = 0; i < 228; i++) {
        rig.lan(second, busyAtSecond.apply(second));
      }
    }
    rig.at(seconds);
  }

  private Map<String, Object> row(String id) {
    return rig.scorecard(10).stream()
        .filter(row -> row.get("id").equals(id))
        .findAny()
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "12, 1, ''",
    "12, 2, excluded by lan.exercises",
    "9000, 1, not in the sender table",
    "9000, 2, excluded by lan.exercises"
  })
  void theBusiestSenderIsAlwaysThere(int quietSenders, int exercise, String standing) {
    run(quietSenders, 5, second -> State.of("60000:2:1").exercise(exercise).stampS(second).bytes());

    assertThat(rig.status("sender.1.clock")).isEqualTo("unusable");
    assertThat(row("60000:2"))
        .containsEntry("pdus_per_second", 228.0)
        .containsEntry("pdus", 5 * 228L)
        .containsEntry("exercise", exercise)
        .containsEntry("standing", standing);
  }

  @Test
  void soIsOneWhosePdusNameNoSender() {
    run(12, 5, second -> State.other(200, 40));
    assertThat(row("10.0.0.1")).containsEntry("pdus_per_second", 228.0);
  }

  @Test
  void soIsOneThatSendsInBurstsBesideTheBusiestOfTheLastSecond() {
    run(12, 1, second -> State.of("77:2:1").bytes());
    for (int second = 1; second < 4; second++) {
      for (int site = 1; site <= 12; site++) {
        rig.lan(second, State.of(site + ":1:1"));
      }
      rig.lan(second, State.join(State.other(2, 96, "88:2:1"), State.other(2, 96, "88:2:1")));
    }
    rig.at(4);

    assertThat(row("77:2")).containsEntry("pdus_per_second", 0.0);
    assertThat(row("88:2")).containsEntry("pdus_per_second", 2.0);
  }

  @Test
  void anExcludedExerciseTakesNoRoomFromTheSendersThatCount() {
    for (int site = 1; site <= 2 * SenderTable.MAX_SENDERS; site++) {
      rig.lan(0, State.of(site + ":1:1").exercise(2));
    }
    rig.lan(0, State.of(1));

    assertThat(rig.count(CoreFigure.SENDERS_REFUSED)).isZero();
    assertThat(rig.scorecard(5000)).allMatch(row -> row.get("pdus").equals(1L));
  }

  @Test
  void theWorstEntityIsNamedUntilALesserFaultIsNewerByEnough() {
    for (int second = 0; second <= 100; second++) {
      rig.lan(second, State.of(1).stampS(second));
      rig.lan(second, State.of(2).stampS(second).at(second < 3 ? 0 : 35));
      rig.lan(second, State.of(3).stampS(second).at(8 * (second % 2)));
      if (second == 10) {
        assertThat(row("1:1"))
            .containsEntry("worst_entity", "1:1:2")
            .containsEntry("worst_entity_fault", "jumped 35.0 m");
      }
    }
    assertThat(row("1:1"))
        .containsEntry("worst_entity", "1:1:3")
        .containsEntry("worst_entity_fault", "jumped 8.0 m");
  }

  @Test
  void anEntityThatTimesOutIsItsSendersWorst() {
    rig.lan(0, State.of(5));
    rig.at(13);
    assertThat(row("1:1")).containsEntry("worst_entity", "1:1:5");
  }

  @Test
  void typesAreRatedByTheLastSecondInEveryExercise() {
    run(3, 2, second -> State.other(second == 0 ? Pdu.FIRE : Pdu.SIGNAL, 96));
    rig.lan(2, State.of(1).exercise(2));

    assertThat(rig.typeRates())
        .containsExactly(
            new TypeRates.Rate(1, 7, 3),
            new TypeRates.Rate(2, 228, 0),
            new TypeRates.Rate(26, 228, 228));
  }

  @Test
  void aSendersRowCountsItsOwnEntitiesJumpsAndLatePdus() {
    for (int second = 0; second <= 4; second++) {
      // It says that it stands still, but moves 3 m each second.
      rig.lan(second, State.of("5:5:1").stampS(second).at(3 * second));
    }
    rig.lan(4.1, State.of("5:5:1").stampS(3.9).at(12));
    rig.lan(4.2, State.of("5:5:2").stampS(4.2));
    rig.lan(4.3, State.of("5:5:2").stampS(4.3).deactivated());
    rig.lan(4.4, State.of("6:6:1").stampS(4.4));

    assertThat(row("5:5"))
        .containsEntry("entities", 1)
        .containsEntry("late_pdus", 1L)
        .containsEntry("jump_mean_m", 3.0);
    assertThat(row("6:6")).containsEntry("entities", 1).containsEntry("late_pdus", 0L);
  }
}
