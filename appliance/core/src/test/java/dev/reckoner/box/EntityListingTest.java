package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.math.Nanos;
import dev.reckoner.testing.State;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(Rig.Audit.class)
class EntityListingTest {
  private final Rig rig = Rig.withDisHost();

  private List<String> ids(String pattern) {
    return rig.entities(pattern).stream().map(row -> EntityKey.format(row.state.key)).toList();
  }

  private static String drawn(Random random, String letters, int length) {
    return random
        .ints(length, 0, letters.length())
        .mapToObj(i -> letters.substring(i, i + 1))
        .collect(Collectors.joining());
  }

  @Test
  void aPatternPicksWhatARegularExpressionDoes() {
    Random random = new Random(14);
    Map<String, String> markings = new LinkedHashMap<>();
    for (int number = 1; number <= 120; number++) {
      String id = (1 + number / 11) + ":2:" + number;
      markings.put(id, drawn(random, "aAb1. ", random.nextInt(6)));
      rig.lan(0, State.of(id).marking(markings.get(id)));
    }
    int found = 0;
    for (int i = 0; i < 2000; i++) {
      String pattern = drawn(random, i % 2 == 0 ? "**aB1." : "**12:", 1 + random.nextInt(6));
      Pattern oracle =
          Pattern.compile(pattern.replace(".", "\\.").replace("*", ".*"), Pattern.CASE_INSENSITIVE);
      List<String> expected =
          markings.keySet().stream()
              .filter(
                  id -> Stream.of(id, markings.get(id).strip()).anyMatch(oracle.asMatchPredicate()))
              .toList();
      assertThat(ids(pattern)).as(pattern).isEqualTo(expected);
      found += expected.isEmpty() ? 0 : 1;
    }
    assertThat(found).isGreaterThan(500);
    assertThat(ids("")).hasSize(120);
    assertThat(ids(" 01:2:003 ")).containsExactly("1:2:3");
  }

  @Test
  @Timeout(60)
  void aPatternThatWouldMakeABacktrackerRunForEverIsAnswered() {
    rig.lan(0, State.of(1).marking("\1".repeat(11)));
    assertThat(ids("*".repeat(900) + "z")).isEmpty();
    assertThat(ids("*\\x01".repeat(11))).hasSize(1);
  }

  @Test
  void anEntityIsListedAsAFrameHostSeesIt() {
    State turning =
        State.of(1)
            .algorithm(8)
            .speed(100)
            .vector(EntityStatePdu.ANGULAR_VELOCITY, 0, 0.1, 0.2)
            .part(4107, 0.5)
            .part(4108, 0.25)
            .marking("VIPER1");
    rig.lan(0, turning);
    HostEntity seen = rig.only(2);

    ListedEntity listed = rig.entities("viper1").get(0);
    assertThat(listed.state)
        .usingRecursiveComparison()
        .comparingOnlyFields(
            "key",
            "type",
            "force",
            "appearance",
            "held",
            "x",
            "y",
            "z",
            "vx",
            "vy",
            "vz",
            "psi",
            "theta",
            "phi")
        .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-3, Double.class)
        .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-3, Float.class)
        .isEqualTo(seen);
    assertThat(listed.state.parts).extracting(part -> part.value).containsExactly(1f, 0.25f);
    assertThat(listed.speedMPerS()).isCloseTo(100, within(1e-3));
    assertThat(listed.ageNanos).isEqualTo(2 * Nanos.SECOND);
    assertThat(listed.source).isEqualTo(Rig.SOURCE);
    assertThat(listed.jumpM).isNaN();
  }

  @Test
  void theJumpIsThatOfTheLastReport() {
    rig.lan(0, State.of(1).speed(10));
    rig.lan(1, State.of(1).speed(10).at(40));
    rig.lan(2, State.of(1).speed(10).at(53));
    assertThat(rig.entities("").get(0).jumpM).isEqualTo(3);
  }

  @Test
  void eachHostGetsItOrHasAReason() {
    Rig filtered = Rig.withDisHost(set -> set.disHost.forces = Set.of(1));
    filtered.lan(0, State.of(1));
    filtered.lan(0, State.of(2).force(2));
    filtered.fromDisHost(0, State.of(3).bytes());

    List<ListedEntity> listed = filtered.entities("");
    assertThat(listed)
        .extracting(ListedEntity::hosts)
        .containsExactly(List.of("frames", "dis"), List.of("frames"), List.of("frames"));
    assertThat(listed).extracting(ListedEntity::owningHost).containsExactly(null, null, "dis");
    assertThat(listed.get(1).withheld()).isEqualTo(Map.of("dis", "filtered by forces"));

    filtered.setPassThrough(true);
    assertThat(filtered.entities("1:1:2").get(0).hosts()).containsExactly("frames", "dis");
  }

  @Test
  void passThroughDoesNotClaimToDeliverWhatAHostHearsForItself() {
    Rig shared = Rig.withDisHost();
    shared.letDisHostOverhearFrameHost();
    shared.setPassThrough(true);
    shared.fromFrameHost(0, State.of(1).bytes());

    assertThat(shared.entities("").get(0).hosts()).isEmpty();
    assertThat(shared.why("1:1:1")).contains("dis: not sent again");
    assertThat(shared.toDisHost).isEmpty();
  }

  @Test
  void anEntityThatMovesToALaterSlotDuringAListingIsListedOnce() {
    IntStream.rangeClosed(1, 100).forEach(number -> rig.lan(0, State.of(number)));
    AtomicInteger slices = new AtomicInteger();
    List<ListedEntity> listed =
        rig.entities(
            "",
            () -> {
              if (slices.getAndIncrement() == 0) {
                rig.lan(1, State.of(1).deactivated());
                rig.lan(1, State.of(100).deactivated());
                rig.lan(2, State.of(1));
              }
            });

    assertThat(listed)
        .extracting(row -> EntityKey.number(row.state.key))
        .isEqualTo(IntStream.rangeClosed(1, 99).boxed().toList());
  }

  @Test
  void whyExplainsTheLowestTwentyMatchesAndCountsTheRest() {
    for (int number = 30; number > 0; number--) {
      rig.lan(0, State.of(number).marking("TANK" + number));
    }
    rig.lan(1, State.of(12).marking("TANK12").deactivated());

    assertThat(rig.why("tank*").lines().filter(line -> line.contains("live,")))
        .hasSize(20)
        .first()
        .asString()
        .startsWith("1:1:1 ");
    assertThat(rig.why("1:*")).contains("first 20 of 30 matches");
    assertThat(rig.why("*k*2"))
        .contains("TANK2\"", "TANK22", "TANK12\" in exercise 1: deactivated");
    assertThat(rig.why("ship*")).isEqualTo("ship*: never heard");
  }
}
