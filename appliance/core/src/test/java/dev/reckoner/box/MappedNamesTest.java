package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.Pdu;
import dev.reckoner.interest.TypePattern;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.testing.State;
import dev.reckoner.translate.IdMap;
import dev.reckoner.translate.Translation;
import dev.reckoner.translate.TypeRule;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A host that calls itself 1:1 in exercise 9, and is 20:5 in exercise 1 on the LAN. */
@ExtendWith(Rig.Audit.class)
class MappedNamesTest {
  private static final IdMap IDS =
      new IdMap(9, 1, List.of(new IdMap.SenderPair(0x0001_0001, 0x0014_0005)));

  private static final List<TypeRule> TYPES =
      List.of(rule("1:2:225:1", "1:2:225:1:3:0:0"), rule("1:2", "*:*:222:1:*:0:0"));

  private static TypeRule rule(String from, String to) {
    return new TypeRule(TypePattern.parse(from), TypeRule.parseTarget(to));
  }

  private static Rig mapped(List<TypeRule> types, Consumer<Setup.Wants> rules) {
    return Rig.withDisHost(
        set -> {
          set.translation =
              new Translation(0, 0, IDS, types, List.of(rule("1:2:222", "1:2:57:*:*:*:*")));
          rules.accept(set.disHost);
        });
  }

  private static Rig mapped() {
    return mapped(TYPES, wants -> {});
  }

  private static byte[] inHostsExercise(byte[] pdu) {
    return Emits.with(pdu, 1, 9);
  }

  private static byte[] typed(byte[] pdu, int at, String type) {
    Bytes.putI64(pdu, at, EntityType.parse(type));
    return pdu;
  }

  private static byte[] state(String id, String type) {
    return typed(State.of(id).bytes(), EntityStatePdu.TYPE, type);
  }

  private static String typeIn(Rig.Sent sent, int at) {
    return EntityType.format(Bytes.i64(sent.bytes, at));
  }

  @Test
  void theLanAndTheOtherHostsKnowTheHostByItsNewName() {
    Rig rig = mapped();
    rig.fromDisHost(0, inHostsExercise(state("1:1:7", "1:2:222:1:0:0:0")));
    rig.fromDisHost(
        0, inHostsExercise(State.other(Pdu.FIRE, 96, "1:1:7", "3:3:3", "1:1:8", "1:1:1")));

    assertThat(rig.toLan.stream().map(sent -> sent.bytes))
        .containsExactly(
            state("20:5:7", "1:2:57:1:0:0:0"),
            State.other(Pdu.FIRE, 96, "20:5:7", "3:3:3", "20:5:8", "20:5:1"));
    assertThat(rig.only(0.1).key).isEqualTo(Emits.key("20:5:7"));
    assertThat(rig.why("20:5:7")).contains("the host knows it as 1:1:7, part of exercise 9");
  }

  @Test
  void anEntityThatReallyHasTheHostsNumbersIsSwappedAndCanBeShotAt() {
    Rig rig = mapped();
    rig.fromDisHost(0, inHostsExercise(State.of("1:1:7").bytes()));
    rig.lan(0, State.of("1:1:7"));
    rig.lan(0.1, State.other(Pdu.FIRE, 96, "1:1:7", "20:5:7"));
    rig.fromDisHost(0.2, inHostsExercise(State.other(Pdu.FIRE, 96, "1:1:7", "20:5:7")));

    assertThat(Emits.names(Emits.sentSince(rig, 0))).containsExactly("1 of 20:5:7", "2 of 20:5:7");
    assertThat(rig.toDisHost.get(1).bytes)
        .isEqualTo(inHostsExercise(State.other(Pdu.FIRE, 96, "20:5:7", "1:1:7")));
    assertThat(rig.toLan.get(1).bytes).isEqualTo(State.other(Pdu.FIRE, 96, "20:5:7", "1:1:7"));
    assertThat(rig.at(0.5).entities()).hasSize(2);
    assertThat(rig.status("id_conflict")).isEqualTo("");
  }

  @ParameterizedTest
  @CsvSource({"false", "true"})
  void theHostNeverGetsItsOwnPdusBack(boolean passThrough) {
    Rig rig = mapped();
    rig.setPassThrough(passThrough);
    rig.fromDisHost(0, inHostsExercise(State.of("1:1:7").bytes()));
    rig.lan(0.01, rig.toLan.get(0).bytes);
    rig.at(1);

    assertThat(rig.count(CoreFigure.PDUS_ECHOED)).isOne();
    assertThat(rig.toDisHost).isEmpty();
  }

  @Test
  void twoBoxesWithTheSameKeysPutABroadcastOnTheLanOnce() {
    List<Rig> boxes = List.of(mapped(), mapped());
    for (int i = 0; i < 2; i++) {
      boxes.get(i).setNetworks(new HostNetwork(i, HostNetwork.EVERYBODY, 3000, 3000), i + 1);
      boxes.get(i).fromDisHost(0, inHostsExercise(State.of("1:1:7").bytes()));
    }
    boxes.get(0).at(0.03);
    boxes.get(1).lan(0.03, boxes.get(0).toLan.get(0).bytes);
    boxes.get(1).at(1);

    assertThat(boxes.get(1).toLan).isEmpty();
    assertThat(boxes.get(1).count(CoreFigure.DATAGRAMS_LEFT_TO_OTHER_BOX)).isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "20:5:65535, 1:1:65535",
    "20:65535:65535, 1:65535:65535",
    "1:65535:65535, 20:65535:65535",
    "65535:5:0, 65535:1:0",
    "65535:1:0, 65535:5:0",
    "65535:65535:65535, 65535:65535:65535",
    "3:65535:65535, 3:65535:65535",
    "0:0:0, 0:0:0"
  })
  void anAddresseeTakesInTheHostOnlyIfItDoesOnTheLan(String onLan, String atHost) {
    Rig rig = mapped();
    rig.lan(0, State.other(Pdu.STOP_FREEZE, 40, "3:3:0", onLan));

    assertThat(rig.toDisHost.get(0).bytes)
        .isEqualTo(inHostsExercise(State.other(Pdu.STOP_FREEZE, 40, "3:3:0", atHost)));
  }

  @Test
  void theHostsWildcardsAndOtherExercisesAreKeptApart() {
    Rig rig = mapped();
    rig.fromDisHost(0, inHostsExercise(State.other(Pdu.STOP_FREEZE, 40, "1:1:0", "1:65535:0")));
    rig.lan(0, State.of("3:3:3").exercise(9));
    rig.lan(0, State.of("3:3:4").exercise(4));
    rig.at(0.1);

    assertThat(rig.toLan.get(0).bytes)
        .isEqualTo(State.other(Pdu.STOP_FREEZE, 40, "20:5:0", "1:65535:0"));
    assertThat(rig.toDisHost.stream().map(sent -> (int) sent.bytes[1]))
        .containsExactlyInAnyOrder(1, 4);
  }

  @Test
  void interestAndThreatsGoByTheLansNames() {
    Rig rig =
        mapped(
            TYPES,
            wants -> {
              wants.exercises = Set.of(1);
              wants.entityTypes = List.of("1:2:0");
              wants.ownship = "20:5:7";
              wants.rangeM = 1000;
              wants.managementForOthers = false;
            });
    rig.fromDisHost(0, inHostsExercise(State.of("1:1:7").bytes()));
    rig.lan(0.1, State.of("3:3:3").at(50_000));
    rig.lan(0.1, State.of("3:3:4").at(50_000));
    rig.lan(0.5, Emits.emission("3:3:3", Emits.track(1, "20:5:7")));
    rig.lan(0.5, Emits.emission("3:3:4", Emits.track(1, "1:1:7")));
    rig.lan(0.6, State.other(22, 32, "3:3:0", "20:5:0"));
    rig.lan(0.6, State.other(22, 32, "3:4:0", "1:1:0"));
    rig.at(1);

    assertThat(Emits.names(Emits.sentSince(rig, 0)))
        .containsExactly("1 of 3:3:3", "23 of 3:3:3", "22 of 3:3:0");
    assertThat(rig.toDisHost.get(1).bytes)
        .isEqualTo(inHostsExercise(Emits.emission("3:3:3", Emits.track(1, "1:1:7"))));
  }

  @Test
  void theFirstRuleWinsAndTypesThatMatchNoneAreListed() {
    Rig rig = mapped();
    rig.lan(0, state("3:3:1", "1:2:225:1:12:4:1"));
    rig.lan(0, state("3:3:2", "1:2:71:2:6:4:1"));
    rig.lan(0, state("3:3:3", "1:1:225:1:1:0:0"));
    rig.fromDisHost(0, state("1:1:1", "3:1:0:0:0:0:0"));
    rig.at(0.1);

    assertThat(rig.toDisHost.stream().map(sent -> typeIn(sent, EntityStatePdu.TYPE)))
        .containsExactlyInAnyOrder("1:2:225:1:3:0:0", "1:2:222:1:6:0:0", "1:1:225:1:1:0:0");
    assertThat(rig.status("host.dis.unmapped_types")).isEqualTo("1:1:225:1:1:0:0");
    assertThat(rig.status("host.dis.unmapped_own_types")).isEqualTo("3:1:0:0:0:0:0");
    assertThat(rig.why("3:3:2")).contains("type 1:2:222:1:6:0:0");
  }

  @Test
  void theListOfUnmappedTypesIsCapped() {
    Rig rig = mapped();
    for (int country = 1; country <= 3000; country++) {
      rig.lan(0, typed(State.other(Pdu.FIRE, 96, "3:3:3"), 64, "2:1:" + country + ":0:0:0:0"));
    }

    assertThat((String) rig.status("host.dis.unmapped_types"))
        .startsWith("2:1:1:0:0:0:0, 2:1:2:0:0:0:0, ")
        .endsWith(", 2:1:64:0:0:0:0 and more");
  }

  @Test
  void aRuleForEverythingSparesRadiosAndTypesThatAreNotGiven() {
    Rig rig =
        mapped(List.of(rule("7:2", "7:2:225:1:0:0:0"), rule("*", "1:1:0:0:0:0:0")), wants -> {});
    rig.lan(0, state("3:3:1", "3:1:0:0:0:0:0"));
    rig.at(0.1);
    rig.lan(0.1, typed(Emits.transmitter("3:3:1", 1, 251), 20, "7:1:0:1:0:0:0"));
    rig.lan(0.1, typed(Emits.transmitter("3:3:1", 2, 251), 20, "7:2:0:1:0:0:0"));

    assertThat(rig.toDisHost.stream().map(sent -> typeIn(sent, 20)))
        .containsExactly("1:1:0:0:0:0:0", "7:1:0:1:0:0:0", "7:2:225:1:0:0:0");
    assertThat(typeIn(rig.toDisHost.get(0), EntityStatePdu.ALTERNATIVE_TYPE))
        .isEqualTo("0:0:0:0:0:0:0");
  }
}
