package dev.reckoner.sim.traffic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Kinematics;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.dis.VariableRecord;
import dev.reckoner.math.Nanos;
import dev.reckoner.reckoning.Motion;
import dev.reckoner.sending.Deviation;
import dev.reckoner.sending.Thresholds;
import dev.reckoner.sending.TrueState;
import dev.reckoner.sim.model.Platform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TrafficTest {
  private static final class Datagram {
    final long nanos;
    final long source;
    final byte[] pdu;

    Datagram(Traffic traffic) {
      nanos = traffic.timeNanos();
      source = traffic.source();
      pdu = traffic.data().clone();
    }

    int type() {
      return Pdu.type(pdu, 0);
    }

    long key() {
      return EntityStatePdu.key(pdu, 0);
    }
  }

  private static List<Datagram> run(TrafficSettings settings) {
    List<Datagram> sent = new ArrayList<>();
    Traffic traffic = new Traffic(settings);
    while (traffic.next()) {
      sent.add(new Datagram(traffic));
    }
    return sent;
  }

  private static List<String> hex(TrafficSettings settings) {
    return run(settings).stream().map(d -> d.nanos + HexFormat.of().formatHex(d.pdu)).toList();
  }

  @Test
  void theSeedDecidesEveryByte() {
    assertThat(hex(TrafficSettings.of(30, 1, 20)))
        .isEqualTo(hex(TrafficSettings.of(30, 1, 20)))
        .isNotEqualTo(hex(TrafficSettings.of(30, 2, 20)));
  }

  @Test
  void aBattleIsRepeatableAndLeavesThePlatformsAsTheyWere() {
    TrafficSettings calm = TrafficSettings.of(30, 1, 20);
    TrafficSettings battle =
        calm.withBattle(
            BattleSettings.NONE.withRadios(9, 50).withEmitters(9, 9).withData(5, EntityKey.NONE));
    List<String> platforms = hex(calm);
    assertThat(hex(battle)).isEqualTo(hex(battle)).hasSizeGreaterThan(2 * platforms.size());
    assertThat(hex(battle)).filteredOn(Set.copyOf(platforms)::contains).isEqualTo(platforms);
  }

  @ParameterizedTest
  @EnumSource(Algorithm.class)
  void aReceiverIsWithinTheThresholdsAtEveryFrameAndHearsEveryHeartbeat(Algorithm algorithm) {
    TrafficSettings settings =
        TrafficSettings.of(20, 3, 60).withSending(Thresholds.DEFAULT, algorithm);
    GroundTruth truth = new GroundTruth(settings);
    Map<Long, Motion> beliefs = new HashMap<>();
    Kinematics report = new Kinematics();
    Deviation deviation = new Deviation();
    TrueState state = new TrueState();
    List<Datagram> sent = run(settings);
    assertThat(sent).isSortedAccordingTo(Comparator.comparingLong(datagram -> datagram.nanos));
    for (Datagram datagram : sent) {
      int index = truth.indexOf(datagram.key());
      if (datagram.type() != Pdu.ENTITY_STATE || index < 0) {
        continue;
      }
      Motion belief = beliefs.get(datagram.key());
      if (belief == null) {
        assertThat(datagram.nanos).isLessThan(Nanos.SECOND);
        belief = new Motion();
        beliefs.put(datagram.key(), belief);
      } else {
        assertThat(datagram.nanos - belief.validAtNanos()).isLessThanOrEqualTo(5 * Nanos.SECOND);
        long frameBefore = datagram.nanos - Nanos.SECOND / truth.platform(index).frameRateHz();
        deviation.measure(belief, frameBefore, truth.at(index, frameBefore, state));
        assertThat(deviation.distanceM()).isLessThanOrEqualTo(1);
        assertThat(Math.toDegrees(deviation.angleRadians())).isLessThanOrEqualTo(3);
      }
      EntityStatePdu.read(datagram.pdu, 0, report);
      assertThat(report.algorithm).isEqualTo(algorithm.number());
      belief.set(report, datagram.nanos);
      deviation.measure(belief, datagram.nanos, truth.at(index, datagram.nanos, state));
      assertThat(deviation.distanceM()).isLessThan(1e-6);
      assertThat(deviation.angleRadians()).isLessThan(1e-5);
    }
    assertThat(beliefs).hasSize(20);
  }

  @Test
  void aMissileIsFiredFliesDetonatesAndDeactivates() {
    List<Datagram> sent = run(TrafficSettings.of(1, 5, 900).withMix(Mix.parse("strike")));
    StringBuilder story = new StringBuilder();
    for (Datagram datagram : sent) {
      if (datagram.type() != Pdu.ENTITY_STATE) {
        story.append(datagram.type() == Pdu.FIRE ? 'F' : 'D');
        assertThat(EntityKey.format(Pdu.entityKey(datagram.pdu, 0, 24))).isEqualTo("1:1:30001");
      } else if (EntityKey.number(datagram.key()) == 30_001) {
        boolean gone =
            (EntityStatePdu.appearance(datagram.pdu, 0) & EntityStatePdu.DEACTIVATED) != 0;
        story.append(gone ? 'x' : 'm');
      }
    }
    assertThat(story).matches("(Fm+Dx){2,}(Fm+)?");
  }

  @Test
  void tanksParkAndReportTheirTurretsWithRates() {
    List<byte[]> states =
        run(TrafficSettings.of(10, 1, 120).withMix(Mix.parse("tank"))).stream()
            .filter(datagram -> datagram.type() == Pdu.ENTITY_STATE)
            .map(datagram -> datagram.pdu)
            .toList();
    int rateAt = EntityStatePdu.recordOffset(1);
    assertThat(states)
        .allMatch(pdu -> VariableRecord.partType(pdu, rateAt) == 4108)
        .anyMatch(pdu -> VariableRecord.value(pdu, rateAt) != 0)
        .anyMatch(pdu -> Bytes.f32(pdu, EntityStatePdu.VELOCITY) == 0);
  }

  @Test
  void eachSenderHasItsOwnAddressAndASteadyClockOfItsOwn() {
    Map<Long, List<Datagram>> bySource =
        run(TrafficSettings.of(40, 1, 30)).stream()
            .collect(Collectors.groupingBy(datagram -> datagram.source));
    Set<Long> offsetsS = new HashSet<>();
    for (List<Datagram> sent : bySource.values()) {
      Datagram first = sent.get(0);
      Datagram last = sent.get(sent.size() - 1);
      assertThat(Timestamp.nanosBetween(Pdu.timestamp(first.pdu, 0), Pdu.timestamp(last.pdu, 0)))
          .isCloseTo(last.nanos - first.nanos, within(Nanos.MILLISECOND));
      offsetsS.add(Timestamp.nanosBetween(0, Pdu.timestamp(first.pdu, 0)) / Nanos.SECOND);
    }
    assertThat(offsetsS).hasSize(4);
  }

  @Test
  void theLargestRunHasValidDistinctIds() {
    GroundTruth truth = new GroundTruth(TrafficSettings.of(TrafficSettings.MAX_ENTITIES, 1, 1));
    assertThat(IntStream.range(0, truth.entities()))
        .allMatch(i -> truth.indexOf(truth.key(i)) == i)
        .allMatch(i -> EntityKey.number(truth.key(i)) + GroundTruth.MAX_PER_SENDER <= 65_533)
        .allMatch(i -> truth.indexOf(truth.key(i) + GroundTruth.MAX_PER_SENDER) == -1);
  }

  @Test
  void fightersOfferAtLeastTwoPdusASecondEach() {
    assertThat(run(TrafficSettings.of(100, 1, 30).withMix(Mix.parse("fighter"))).size())
        .isGreaterThan(100 * 30 * 2);
  }

  @Test
  void theMixIsDealtInItsShares() {
    assertThat(Mix.parse("Fighter=1, tank = 3").deal(400))
        .filteredOn(p -> p == Platform.TANK)
        .hasSize(300);
    assertThatThrownBy(() -> Mix.parse("tank=0")).hasMessageContaining("not all 0");
    assertThatThrownBy(() -> Mix.parse("blimp")).hasMessageContaining("expected one of fighter");
  }
}
