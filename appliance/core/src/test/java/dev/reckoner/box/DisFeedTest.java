package dev.reckoner.box;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.box.Rig.Sent;
import dev.reckoner.dis.Algorithm;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.frame.HostEntity;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.testing.State;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(Rig.Audit.class)
class DisFeedTest {
  private static int mostWithin(List<Sent> sent, double seconds) {
    int most = 0;
    for (int first = 0, last = 0; last < sent.size(); last++) {
      while (sent.get(last).atS - sent.get(first).atS > seconds) {
        first++;
      }
      most = Math.max(most, last - first + 1);
    }
    return most;
  }

  private static void assertHeartbeats(Rig rig, int entities, double heartbeatS, double untilS) {
    Map<Integer, List<Sent>> byEntity =
        rig.sent(Sent::isState).stream().collect(Collectors.groupingBy(Sent::number));
    assertThat(byEntity).hasSize(entities);
    byEntity.forEach(
        (number, sent) -> {
          for (int i = 0; i < sent.size(); i++) {
            assertThat((i + 1 < sent.size() ? sent.get(i + 1).atS : untilS) - sent.get(i).atS)
                .as("entity %d", number)
                .isLessThanOrEqualTo(heartbeatS);
          }
        });
  }

  @ParameterizedTest
  @EnumSource(Algorithm.class)
  void aReissuedStateCarriesOnAlongTheSamePathWithAStampToMatch(Algorithm algorithm) {
    Rig rig = Rig.withDisHost(set -> set.heartbeatNanos = 2 * Nanos.SECOND);
    byte[] original =
        State.of("7:8:9")
            .version(5)
            .marking("SAME")
            .stampS(3599)
            .algorithm(algorithm.number())
            .vector(EntityStatePdu.VELOCITY, 100, 5, -2)
            .vector(EntityStatePdu.ACCELERATION, 3, -1, 0.5)
            .vector(EntityStatePdu.ORIENTATION, 0.5, -0.3, 1)
            .vector(EntityStatePdu.ANGULAR_VELOCITY, 0.1, -0.2, 0.3)
            .part(4107, 0)
            .part(4108, 0.5)
            .bytes();
    rig.lan(0, original);
    HostEntity truth = rig.only(5);
    Sent last = rig.toDisHost.get(rig.toDisHost.size() - 1);
    assertThat(last.atS).isGreaterThan(3);
    assertThat(Arrays.copyOf(last.bytes, 4)).isEqualTo(Arrays.copyOf(original, 4));
    assertThat(EntityStatePdu.sameDescription(last.bytes, 0, original, 0)).isTrue();
    assertThat(
            Timestamp.nanosBetween(Pdu.timestamp(original, 0), Pdu.timestamp(last.bytes, 0)) / 1e9)
        .isCloseTo(last.atS, within(1e-5));

    Rig host = new Rig();
    host.lan(last.atS, last.bytes);
    HostEntity believed = host.only(5);
    assertThat(believed.key).isEqualTo(truth.key);
    assertThat(
            new double[] {
              believed.x,
              believed.y,
              believed.z,
              believed.psi,
              believed.theta,
              believed.phi,
              believed.parts.get(0).value
            })
        .containsExactly(
            new double[] {truth.x, truth.y, truth.z, truth.psi, truth.theta, truth.phi, 2.5},
            within(2e-4));
  }

  @Test
  void withNoCapAnEntityIsSentAtMostOnceAFrame() {
    Rig rig = Rig.withDisHost();
    IntStream.range(0, 1000).forEach(i -> rig.lan(i / 1000.0, State.of(1).at(i).appearance(i % 2)));
    rig.at(2);
    assertThat(rig.toDisHost).hasSize(60);
    assertThat(rig.toDisHost.get(59).motion().y).isEqualTo(999);
    rig.assertEveryPduAccountedFor();
  }

  @ParameterizedTest
  @CsvSource({"100, 1", "100, 10", "100, 100", "1000, 25"})
  void underEveryFloodAtOnceTheCapHoldsAndNothingStarves(int cap, int burst) {
    Rig rig =
        Rig.withDisHost(
            set -> {
              set.maxPacketsPerSecond = cap;
              set.burst = burst;
            });
    int entities = cap;
    for (int ms = 0; ms < 20_000; ms++) {
      rig.lan(ms / 1e3, State.of(ms % entities).at(ms));
      rig.lan(
          ms / 1e3,
          State.join(
              State.other(Pdu.FIRE, 96), State.other(Pdu.SIGNAL, 40), State.other(Pdu.SIGNAL, 40)));
      if (ms % 500 == 0) {
        rig.lan(ms / 1e3, State.other(Pdu.EMISSION, 28));
      }
    }
    assertThat(mostWithin(rig.toDisHost, 1)).isBetween(cap * 97 / 100, cap);
    assertThat(mostWithin(rig.toDisHost, 0)).isLessThanOrEqualTo(burst);
    assertHeartbeats(rig, entities, 5, 20);
    assertThat(rig.sent(sent -> sent.type() == Pdu.EMISSION).size()).isGreaterThanOrEqualTo(37);
    // One radio that sends more than the whole cap is muted.
    assertThat(rig.count(HostFigure.VOICE_DROPPED)).isGreaterThan(39_000);
    assertThat(rig.count(HostFigure.DROPPED_EMISSIONS) + rig.count(HostFigure.DROPPED_EVENTS))
        .isZero();
    rig.assertEveryPduAccountedFor();
  }

  @Test
  void parkedEntitiesGetHeartbeatsNearTheLimitOfTheCap() {
    Rig rig =
        Rig.withDisHost(
            set -> {
              set.maxPacketsPerSecond = 100;
              set.heartbeatNanos = 4 * Nanos.SECOND;
            });
    IntStream.range(0, 340).forEach(i -> rig.lan(0, State.of(i).version(7)));
    rig.at(60);
    assertHeartbeats(rig, 340, 4, 60);
  }

  @Test
  void whenHeartbeatsDoNotFitTheFarthestAreShedCleanly() {
    Rig rig =
        Rig.withDisHost(
            set -> {
              set.maxPacketsPerSecond = 10;
              set.disHost.ownshipPosition = Setup.ORIGIN;
            });
    IntStream.range(0, 20).forEach(i -> rig.lan(0, State.of(100 + i).version(7).at(1e5 + i)));
    rig.at(10);
    IntStream.range(0, 60).forEach(i -> rig.lan(10, State.of(i).version(7).at(100 * i)));
    rig.at(40);
    assertThat(rig.sent(Sent::isRemoval))
        .extracting(Sent::number)
        .containsExactlyInAnyOrderElementsOf(IntStream.range(100, 120).boxed().toList());
    int carried = (int) rig.count(HostFigure.ENTITIES);
    assertThat(carried).isBetween(40, 50);
    assertThat(rig.sent(sent -> sent.atS > 35).stream().map(Sent::number).distinct().sorted())
        .isEqualTo(IntStream.range(0, carried).boxed().toList());
    assertThat(rig.count(HostFigure.ENTITIES_SHED)).isEqualTo(80 - carried);
    assertThat(rig.why("1:1:59")).contains("dis: shed");
  }

  @Test
  void theCapGoesWhereTheHostIsMostWrong() {
    Rig rig =
        Rig.withDisHost(
            set -> {
              set.maxPacketsPerSecond = 20;
              set.burst = 1;
              set.disHost.ownshipPosition = Setup.ORIGIN;
            });
    IntStream.rangeClosed(1, 5).forEach(i -> rig.lan(0, State.of(i).at(i == 2 ? 1e5 : 0)));
    rig.at(1);
    rig.toDisHost.clear();
    rig.lan(1.001, State.of(1).at(0.01));
    rig.lan(1.001, State.of(2).at(1e5 + 10));
    rig.lan(1.001, State.of(3).vector(EntityStatePdu.ORIENTATION, 1, 0, 0));
    rig.lan(1.001, State.of(4).at(10));
    rig.lan(1.001, State.of(5).appearance(8));
    rig.at(2);
    assertThat(rig.toDisHost).extracting(Sent::number).containsExactly(5, 4, 3, 2, 1);
  }

  @Test
  void eventsGoFirstInOrderUnchangedAndAfterTheirEntities() {
    Rig rig = Rig.withDisHost(set -> set.maxPacketsPerSecond = 100);
    IntStream.range(0, 300).forEach(i -> rig.lan(0, State.of(i)));
    rig.at(0.5);
    rig.toDisHost.clear();
    List<byte[]> events =
        IntStream.range(0, 30)
            .mapToObj(
                i ->
                    State.numbered(
                        State.other(new int[] {2, 3, 4, 66}[i % 4], 104, "1:1:500", "1:1:501"), i))
            .toList();
    rig.lan(0.5, State.join(State.of(500).bytes(), State.of(501).bytes()));
    events.forEach(event -> rig.lan(0.5, event));
    rig.at(2);
    assertThat(rig.toDisHost.subList(0, 2))
        .allMatch(Sent::isState)
        .extracting(Sent::number)
        .containsExactly(500, 501);
    assertThat(rig.toDisHost.subList(2, 32))
        .extracting(sent -> sent.bytes)
        .containsExactlyElementsOf(events);
  }

  @Test
  void aLoneEventWaitsForNothingEvenWhenTheCapIsSpent() {
    Rig rig = Rig.withDisHost(set -> set.maxPacketsPerSecond = 1000);
    for (int step = 0; step < 12_000; step++) {
      rig.lan(step / 4e3, State.of(step % 2000).at(step));
      if (step % 100 == 0) {
        rig.lan(step / 4e3, State.other(Pdu.FIRE, 96));
        assertThat(rig.sent(sent -> sent.type() == Pdu.FIRE)).hasSize(step / 100 + 1);
      }
    }
  }

  @Test
  void steadyEventsShedFarEntitiesRatherThanWait() {
    Rig rig =
        Rig.withDisHost(
            set -> {
              set.maxPacketsPerSecond = 1000;
              set.disHost.ownshipPosition = Setup.ORIGIN;
            });
    IntStream.range(0, 10_000).forEach(i -> rig.lan(0, State.of(i).version(7).at(10 * i)));
    IntStream.range(0, 6000)
        .forEach(i -> rig.lan(10 + i / 300.0, State.numbered(State.other(Pdu.FIRE, 96), i)));
    double[] waitsS =
        rig.sent(sent -> sent.type() == Pdu.FIRE).stream()
            .mapToDouble(sent -> sent.atS - 10 - Pdu.timestamp(sent.bytes, 0) / 300.0)
            .toArray();
    assertThat(waitsS).hasSize(6000);
    // Until the load is seen to last, heartbeats that are a second late come first.
    assertThat(Arrays.stream(waitsS).max().orElseThrow()).isLessThan(2.5);
    assertThat(Arrays.stream(waitsS).skip(15 * 300).max().orElseThrow()).isLessThan(0.002);
    assertThat(rig.count(HostFigure.ENTITIES)).isBetween(2500L, 3200L);
  }

  @Test
  void withNoCapOtherPdusPassUnchangedAndInOrder() {
    Rig rig = Rig.withDisHost();
    List<byte[]> pdus =
        IntStream.range(0, 30)
            .mapToObj(
                i ->
                    State.numbered(
                        State.other(
                            new int[] {25, 23, 23, 28, 200, 26, 26}[i % 7], i == 9 ? 8192 : 21 + i),
                        i))
            .toList();
    rig.lan(0, pdus, Rig.SOURCE);
    rig.at(2);
    assertThat(rig.toDisHost).extracting(sent -> sent.bytes).containsExactlyElementsOf(pdus);
  }

  @Test
  void aCoupledPairStaysOneDatagramAndNoAttributeIsCoalesced() {
    Rig rig = Rig.withDisHost(set -> set.maxPacketsPerSecond = 10);
    IntStream.range(0, 20)
        .forEach(
            i ->
                rig.lan(
                    0,
                    State.join(
                        State.of(1).coupled().at(i).bytes(),
                        State.numbered(State.other(Pdu.ATTRIBUTE, 40), i))));
    rig.at(10);
    List<Sent> pairs = rig.sent(sent -> sent.bytes.length == 184);
    assertThat(pairs)
        .extracting(sent -> Pdu.timestamp(sent.bytes, 144))
        .isEqualTo(IntStream.range(0, 20).boxed().toList());
    assertThat(pairs.get(10).motion().y).isEqualTo(19);
    assertThat(rig.toDisHost)
        .hasSizeGreaterThan(20)
        .allMatch(sent -> Pdu.isCoupled(sent.bytes, 0) == (sent.bytes.length == 184));
    rig.assertEveryPduAccountedFor();
  }

  @Test
  void aPartFilledBundleGoesByTheNextFrame() {
    Rig rig =
        Rig.withDisHost(
            set -> {
              set.maxPacketsPerSecond = 1000;
              set.bundleBytes = 1400;
            });
    IntStream.range(0, 20).forEach(i -> rig.lan(0.001, State.of(i)));
    rig.at(0.017);
    assertThat(rig.toDisHost).extracting(sent -> sent.bytes.length / 144).containsExactly(9, 9, 2);
    assertThat(rig.count(HostFigure.PDUS_DELIVERED)).isEqualTo(20);
    rig.assertEveryPduAccountedFor();
  }

  @Test
  void anEntityThatTimesOutOrLeavesTheFilterIsDeactivatedAtTheHost() {
    Rig rig = Rig.withDisHost(set -> set.disHost.forces = Set.of(1));
    IntStream.rangeClosed(1, 3).forEach(i -> rig.lan(0, State.of(i)));
    rig.lan(1, State.of(2).force(2));
    rig.lan(2, State.of(3).at(77).deactivated());
    rig.at(30);
    assertThat(rig.sent(Sent::isRemoval))
        .extracting(
            sent -> sent.number() + " at " + Math.round(sent.atS) + " s, " + sent.motion().y)
        .containsExactly("2 at 1 s, 0.0", "3 at 2 s, 77.0", "1 at 12 s, 0.0");
    assertThat(rig.sent(sent -> sent.atS > 12.1)).isEmpty();
  }

  @Test
  void aHeldEntityIsSentFrozen() {
    Rig rig = Rig.withDisHost();
    rig.lan(0, State.of(1).speed(10));
    rig.lan(1, State.other(Pdu.STOP_FREEZE, 40, "9:9:0", "1:1:1"));
    rig.at(30);
    assertThat(rig.sent(sent -> sent.isState() && sent.atS > 1))
        .hasSizeGreaterThan(5)
        .allMatch(
            sent ->
                sent.motion().y == 10
                    && sent.motion().vy == 0
                    && EntityStatePdu.appearance(sent.bytes, 0) == EntityStatePdu.FROZEN);
  }

  @Test
  void aHostsOwnPdusGoToTheLanAndOtherHostsAndNeverComeBack() {
    Rig rig = Rig.withDisHost();
    byte[] own = State.join(State.of("5:5:5").at(3).bytes(), State.other(Pdu.FIRE, 96, "5:5:5"));
    rig.fromDisHost(1, own);
    assertThat(rig.toLan).extracting(sent -> sent.bytes).containsExactly(own);
    rig.lan(1.1, own, Endpoint.of(99, 99));
    assertThat(rig.only(3).y).isEqualTo(3);
    assertThat(rig.framePdus).hasSize(1);
    assertThat(rig.count(CoreFigure.PDUS_ECHOED)).isEqualTo(2);
    rig.at(14);
    assertThat(rig.toDisHost).isEmpty();
    assertThat(rig.toLan).hasSize(1);
  }

  @Test
  void aLateEchoDoesNotBringBackAHostsDeactivatedEntity() {
    Rig rig = Rig.withDisHost();
    byte[] live = State.of("5:5:5").bytes();
    rig.fromFrameHost(1, live);
    rig.fromFrameHost(2, State.of("5:5:5").deactivated().bytes());
    rig.lan(3, live);
    assertThat(rig.numbers(4)).isEmpty();
    assertThat(rig.toDisHost).extracting(Sent::isRemoval).containsExactly(false, true);
  }

  @Test
  void aStopInPassThroughDoesNotCountAsTellingTheHostOfAnEntity() {
    Rig rig = Rig.withDisHost();
    rig.lan(0.001, State.of(1));
    rig.setPassThrough(true);
    rig.lan(0.002, State.other(Pdu.STOP_FREEZE, 40, "9:9:0", "1:1:1"));
    rig.setPassThrough(false);
    rig.lan(0.003, State.other(Pdu.FIRE, 96, "1:1:1"));
    assertThat(rig.toDisHost)
        .extracting(Sent::type)
        .containsExactly(Pdu.STOP_FREEZE, Pdu.ENTITY_STATE, Pdu.FIRE);
  }

  @Test
  void passThroughForwardsEverythingAsItCame() {
    Rig rig =
        Rig.withDisHost(
            set -> {
              set.maxPacketsPerSecond = 10;
              set.disHost.forces = Set.of(2);
            });
    rig.setPassThrough(true);
    List<byte[]> datagrams =
        IntStream.range(0, 100)
            .mapToObj(i -> State.join(State.of(i).force(i % 3).bytes(), State.other(Pdu.FIRE, 96)))
            .toList();
    datagrams.forEach(datagram -> rig.lan(0, datagram));
    rig.at(6);
    assertThat(rig.toDisHost).extracting(sent -> sent.bytes).containsExactlyElementsOf(datagrams);
    rig.assertEveryPduAccountedFor();
  }
}
