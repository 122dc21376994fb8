package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityType;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.testing.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What real senders put in a datagram. */
@ExtendWith(Rig.Audit.class)
class OddPdusTest {
  private final Rig rig = new Rig();

  @ParameterizedTest
  @ValueSource(ints = {4, 5, 6, 7})
  void readsEveryVersion(int version) {
    rig.lan(0, State.of(1).version(version).speed(10));
    assertThat(rig.only(1).y).isEqualTo(10);
  }

  @Test
  void keepsExercisesAndZeroIdsApart() {
    rig.lan(0, State.of("0:0:0").exercise(0).at(0, 0, 0));
    rig.lan(0, State.of("0:0:0").exercise(255));
    rig.lan(0, State.of("65535:65535:65535").exercise(255));
    assertThat(rig.at(1).entities())
        .extracting(entity -> EntityKey.exercise(entity.key) + " " + EntityKey.format(entity.key))
        .containsExactly("0 0:0:0", "255 0:0:0", "255 65535:65535:65535");
  }

  @Test
  void entitiesWithEqualOrBlankMarkingsAllStay() {
    IntStream.range(0, 4).forEach(i -> rig.lan(0, State.of(i).marking(i < 2 ? "" : "SAME")));
    assertThat(rig.numbers(1)).containsExactly(0, 1, 2, 3);
  }

  @Test
  void markingsAreWholeAndNeverRawControlCharacters() {
    rig.lan(0, State.of(1).marking("ELEVENCHARS").put(EntityStatePdu.CAPABILITIES, 'X'));
    rig.lan(0, State.of(2).marking("TANK").put(EntityStatePdu.MARKING, 0));
    rig.lan(0, State.of(3).marking("\1\0\33A").put(EntityStatePdu.MARKING, 2));
    assertThat(rig.at(1).entities())
        .extracting(HostEntity::marking)
        .containsExactly("ELEVENCHARS", "TANK", "\\x01\\x00\\x1bA");
  }

  @Test
  void unlistedEnumerationsPass() {
    rig.lan(
        0,
        State.of(1)
            .type(200, 201)
            .put(EntityStatePdu.TYPE + 2, 0xAB)
            .force(99)
            .algorithm(77)
            .speed(5));
    byte[] experimental = State.other(200, 13);
    rig.lan(0, experimental);
    HostEntity entity = rig.only(1);
    assertThat(EntityType.format(entity.type)).isEqualTo("200:201:43776:0:0:0:0");
    assertThat(entity.force).isEqualTo(99);
    assertThat(entity.y).isZero();
    assertThat(rig.framePdus).containsExactly(experimental);
  }

  @Test
  void staticAndFrozenEntitiesDoNotMove() {
    rig.lan(0, State.of(1).algorithm(0).speed(9));
    rig.lan(0, State.of(2).algorithm(1).speed(9));
    rig.lan(0, State.of(3).speed(9).appearance(EntityStatePdu.FROZEN).part(4107, 0).part(4108, 1));
    assertThat(rig.at(2).entities()).hasSize(3).allMatch(entity -> entity.y == 0 && entity.vy == 0);
    assertThat(rig.at(2).entities().get(2).parts.get(0).value).isZero();
  }

  @Test
  void partsMoveByTheirRates() {
    rig.lan(
        0,
        State.of(1)
            .part(4108, 0.25)
            .part(4429, 0.78)
            .part(4107, 0.5)
            .part(3073, 0.5)
            .part(3074, 1));
    assertThat(rig.only(2).parts)
        .extracting(part -> part.value)
        .containsExactly(0.25f, 0.78f, 1f, 1f, 1f);
  }

  @Test
  void fiftyRecordsOfAnyKindAreKept() {
    State state = State.of(1);
    List<byte[]> records = new ArrayList<>();
    for (int i = 0; i < 50; i++) {
      byte[] record = new byte[VariableRecord.BYTES];
      Arrays.fill(record, (byte) 0xFF);
      record[0] = (byte) (20 + i % 13);
      records.add(record);
      state.record(record);
    }
    rig.lan(0, state);
    assertThat(rig.only(1).parts)
        .extracting(part -> part.record)
        .containsExactlyElementsOf(records);
  }

  @Test
  void anUpdateMergesIntoTheLastStateAndCannotCreateOne() {
    rig.lan(0, State.of(2).asUpdate());
    rig.lan(
        0,
        State.of(1)
            .marking("KEPT")
            .algorithm(5)
            .vector(EntityStatePdu.ACCELERATION, 0, 2, 0)
            .part(4107, 0)
            .part(4108, 0.1)
            .part(4429, 1));
    rig.lan(10, State.of(1).at(500).speed(3).part(4429, 2).asUpdate());
    HostEntity entity = rig.only(20);
    assertThat(entity.marking()).isEqualTo("KEPT");
    assertThat(entity.y).isEqualTo(500 + 30 + 100);
    assertThat(entity.parts).extracting(part -> part.value).containsExactly(2f, 0.1f, 2f);
    assertThat(rig.count(CoreFigure.PDUS_UNKNOWN_ENTITY)).isOne();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4})
  void readsABundleWithOrWithoutPadding(int padding) {
    byte[] signal = State.other(Pdu.SIGNAL, 36, "1:1:1");
    rig.lan(0, State.join(signal, new byte[padding], State.of(1).bytes()));
    assertThat(rig.numbers(1)).containsExactly(1);
    assertThat(rig.framePdus).containsExactly(signal);
    assertThat(rig.count(CoreFigure.PDUS_MALFORMED)).isZero();
  }

  @Test
  void longOddAndCoupledPdusArriveWholeDespiteTrailingBytes() {
    List<byte[]> pdus =
        List.of(
            State.other(Pdu.ATTRIBUTE, 40),
            State.other(20, 2000),
            State.other(20, 8192),
            State.other(Pdu.TRANSMITTER, 21));
    rig.lan(
        0,
        State.join(
            State.of(1).coupled().bytes(),
            State.join(pdus.toArray(byte[][]::new)),
            new byte[] {99, 98}));
    assertThat(rig.numbers(1)).containsExactly(1);
    assertThat(rig.framePdus).containsExactlyElementsOf(pdus);
    assertThat(rig.count(CoreFigure.PDUS_RECEIVED)).isEqualTo(5);
    assertThat(rig.count(CoreFigure.DATAGRAMS_WITH_TRAILING_BYTES)).isOne();
  }

  @Test
  void aLoneStateWithLengthZeroIsReadAndCountedAgainstItsSender() {
    rig.lan(0, State.of(1).put(9, 0));
    assertThat(rig.numbers(1)).containsExactly(1);
    assertThat(rig.count(CoreFigure.PDUS_ZERO_LENGTH)).isOne();
    assertThat(rig.status("sender.1.malformed")).isEqualTo(1L);
  }

  static Stream<Object[]> badPdus() {
    return Stream.of(
        new Object[] {new byte[0], CoreFigure.MALFORMED_CUT_SHORT},
        new Object[] {Arrays.copyOf(moved().bytes(), 143), CoreFigure.MALFORMED_CUT_SHORT},
        new Object[] {moved().put(8, 1).bytes(), CoreFigure.MALFORMED_CUT_SHORT},
        new Object[] {
          moved().put(EntityStatePdu.RECORD_COUNT, 1).bytes(), CoreFigure.MALFORMED_CUT_SHORT
        },
        new Object[] {moved().put(9, 11).bytes(), CoreFigure.MALFORMED_LENGTH},
        new Object[] {
          Arrays.copyOf(moved().put(9, 0).bytes(), 143), CoreFigure.MALFORMED_CUT_SHORT
        },
        new Object[] {moved().version(3).bytes(), CoreFigure.MALFORMED_VERSION},
        new Object[] {moved().version(8).bytes(), CoreFigure.MALFORMED_VERSION},
        new Object[] {
          moved().at(Double.NaN).deactivated().bytes(), CoreFigure.MALFORMED_NOT_FINITE
        },
        new Object[] {
          moved().speed(Double.POSITIVE_INFINITY).asUpdate(), CoreFigure.MALFORMED_NOT_FINITE
        },
        new Object[] {
          moved().vector(EntityStatePdu.ANGULAR_VELOCITY, 0, 0, Double.NaN).bytes(),
          CoreFigure.MALFORMED_NOT_FINITE
        },
        new Object[] {moved().part(4107, Double.NaN).bytes(), CoreFigure.MALFORMED_NOT_FINITE},
        new Object[] {moved().at(1e300).bytes(), CoreFigure.MALFORMED_OUT_OF_BOUNDS},
        new Object[] {
          moved().vector(EntityStatePdu.ACCELERATION, 1e30, 0, 0).bytes(),
          CoreFigure.MALFORMED_OUT_OF_BOUNDS
        });
  }

  private static State moved() {
    return State.of(1).at(999);
  }

  @ParameterizedTest
  @MethodSource("badPdus")
  void aBadPduIsCountedByReasonAndChangesNothing(byte[] bad, CoreFigure reason) {
    rig.lan(0, State.of(1).at(5));
    rig.lan(10, bad);
    assertThat(rig.only(11).y).isEqualTo(5);
    assertThat(rig.count(reason)).isOne();
    assertThat(rig.count(CoreFigure.PDUS_MALFORMED)).isOne();
    assertThat(rig.numbers(12)).isEmpty();
  }

  @Test
  void datagramsThatAreReadTogetherActInOrder() {
    rig.lan(0, State.of(1).at(5));
    rig.lan(
        1,
        List.of(
            State.of(1).deactivated().bytes(),
            State.of(2).at(6).bytes(),
            new byte[3],
            State.of(1).at(7).bytes(),
            State.of(2).at(8).bytes()),
        Rig.SOURCE);
    assertThat(rig.at(2).entities()).extracting(entity -> entity.y).containsExactly(7.0, 8.0);
    assertThat(rig.removed).hasSize(1);
    assertThat(rig.count(CoreFigure.DATAGRAMS_RECEIVED)).isEqualTo(6);
    assertThat(rig.count(CoreFigure.PDUS_MALFORMED)).isOne();
  }

  @Test
  void theRestOfADatagramStillCounts() {
    rig.lan(
        0,
        State.join(
            State.of(1).bytes(),
            State.of(2).at(Double.NaN).bytes(),
            State.of(3).bytes(),
            Arrays.copyOf(State.of(4).bytes(), 50)));
    assertThat(rig.numbers(1)).containsExactly(1, 3);
    assertThat(rig.count(CoreFigure.PDUS_MALFORMED)).isEqualTo(2);
  }

  @Test
  void endlessBadInputIsLoggedOnceASecondWithSenderAndReason() {
    IntStream.range(0, 3000).forEach(i -> rig.lan(i / 1000.0, moved().put(8, 1)));
    assertThat(rig.log).hasSize(3).allMatch(line -> line.contains("10.0.0.1:3000: cut short"));
    assertThat(rig.log.get(1)).contains("999 more");
  }

  @Test
  void aFullTableRefusesNewEntitiesAndKeepsItsOwn() {
    Rig small = new Rig(set -> set.maxEntities = 2);
    IntStream.rangeClosed(1, 3).forEach(i -> small.lan(0, State.of(i)));
    small.lan(1, State.of(2).at(7));
    assertThat(small.at(2).entities()).extracting(entity -> entity.y).containsExactly(0.0, 7.0);
    assertThat(small.count(CoreFigure.PDUS_TABLE_FULL)).isOne();
    small.lan(3, State.of(1).deactivated());
    small.lan(3, State.of(3));
    assertThat(small.numbers(4)).containsExactly(2, 3);
  }

  @Test
  void aSenderCanBeSaidToIncludeTheCentripetalTerm() {
    Rig total = new Rig(set -> set.totalAccelerationSenders = Set.of(EntityKey.parseSender("1:2")));
    for (String id : List.of("1:1:1", "1:2:1")) {
      total.lan(
          0,
          State.of(id)
              .algorithm(8)
              .at(0, 0, 0)
              .vector(EntityStatePdu.VELOCITY, 100, 5, -2)
              .vector(EntityStatePdu.ACCELERATION, 3, -1, 0.5)
              .vector(EntityStatePdu.ORIENTATION, 0.5, -0.3, 1)
              .vector(EntityStatePdu.ANGULAR_VELOCITY, 0.1, -0.2, 0.3));
    }
    assertThat(total.at(2).entities().get(0).x).isCloseTo(136.46765, within(1e-3));
    assertThat(total.at(2).entities().get(1).x).isCloseTo(176.73232, within(1e-3));
  }
}
