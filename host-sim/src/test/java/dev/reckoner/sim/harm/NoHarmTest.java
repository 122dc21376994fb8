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
  private static final long HOURS = Long.getLong("harm.hours", 0);
  private static final double MINUTE_S = 60;

  @Test
  void whateverHappensTogether() {
    for (long seed = FROM; seed < FROM + SEEDS; seed++) {
      new Exercise(seed, Exercise.drawn(seed), MINUTE_S).run();
    }
  }

  @Test
  void whenEverythingHappensForLong() {
    new Exercise(FROM, EnumSet.allOf(Happening.class), Math.max(10 * MINUTE_S, 3600.0 * HOURS))
        .run();
  }

  @ParameterizedTest
  @EnumSource(Happening.class)
  void whenOneThingHappensAgainAndAgain(Happening happening) {
    for (long seed = 1; seed <= 8; seed++) {
      Exercise exercise = new Exercise(seed, EnumSet.of(happening), MINUTE_S);
      exercise.run();
      assertThat(List.of(exercise.site.frameReferee, exercise.site.disReferee))
          .as("each host's entities are compared")
          .allMatch(referee -> referee.comparisons > 100);
    }
  }
}
