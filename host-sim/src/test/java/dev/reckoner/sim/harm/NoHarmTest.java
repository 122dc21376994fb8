package dev.reckoner.sim.harm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A host behind the box is never worse off than on the LAN itself. docs/reliability.md says what is
 * compared, and how to run more of it.
 */
class NoHarmTest {
  private static final long FROM = Long.getLong("harm.from", 1);
  private static final long SEEDS = Long.getLong("harm.seeds", 150);

  @Test
  void whateverHappensTogether() {
    for (long seed = FROM; seed < FROM + SEEDS; seed++) {
      new Exercise(seed, Exercise.drawn(seed)).run();
    }
  }

  @ParameterizedTest
  @EnumSource(Happening.class)
  void whenOneThingHappensAgainAndAgain(Happening happening) {
    for (long seed = 1; seed <= 8; seed++) {
      Exercise exercise = new Exercise(seed, EnumSet.of(happening));
      exercise.run();
      assertThat(List.of(exercise.site.frameReferee, exercise.site.disReferee))
          .as("each host's entities are compared")
          .allMatch(referee -> referee.comparisons > 100);
    }
  }
}
