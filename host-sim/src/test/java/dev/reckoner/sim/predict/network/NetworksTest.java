package dev.reckoner.sim.predict.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.reckoner.math.Nanos;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each network against what theory says of it. */
class NetworksTest {
  private static CsmaCd.Settings ethernet(double propagationUs) {
    return ethernet(CsmaCd.Layout.STAR, propagationUs);
  }

  private static CsmaCd.Settings ethernet(CsmaCd.Layout layout, double propagationUs) {
    return new CsmaCd.Settings(10, layout, Math.round(propagationUs * 1000), 100);
  }

  @Test
  void eventsRunInTimeOrder() {
    Agenda agenda = new Agenda();
    List<Long> ran = new ArrayList<>();
    new SplittableRandom(1)
        .longs(1000, 0, 500)
        .forEach(nanos -> agenda.at(nanos, () -> ran.add(agenda.nowNanos())));
    agenda.runUntil(500);
    assertThat(ran).hasSize(1000).isSorted();
  }

  @Test
  void oneEthernetStationReachesTheStandardsTopFrameRate() {
    // The shortest frame has 512 bits, and with its preamble and gap that gives the well-known
    // 14,880.
    Bench bench = new Bench(ethernet(25.6), 1).saturate(1, 2, 512).run(1);
    assertThat(bench.delaysUs.getCount()).isCloseTo(14_880, within(1L));
  }

  @Test
  void twoStationsThatStartTogetherCollideAsBinaryBackoffPredicts() {
    Bench bench = new Bench(ethernet(5), 2);
    int rounds = 20_000;
    for (int round = 0; round < rounds; round++) {
      bench.send(0, 1520, () -> {});
      bench.send(1, 1520, () -> {});
      bench.run(1);
    }
    // 1 + 1/2 + 1/8 + 1/64 + ...: they collide again only if they draw the same slot.
    assertThat((double) bench.network.usage().collisions / rounds)
        .isCloseTo(1.6416, withinPercentage(1.5));
    assertThat(bench.delaysUs.getCount()).isEqualTo(2L * rounds);
  }

  @Test
  void atLightLoadAPacketCollidesIfAnotherStartsWithinThePropagationTime() {
    Bench bench = new Bench(ethernet(5), 1000).poisson(50, 1000, 1520).run(500_000);
    // Or if two wait behind the same one. Either way, backoff then takes 1.6416 collisions.
    double firstCollisions = 50 * 5e-6 + Math.pow(50 * (158.4 + 9.6) * 1e-6, 2) / 2;
    assertThat((double) bench.network.usage().collisions / bench.delaysUs.getCount())
        .isCloseTo(firstCollisions * 1.6416, withinPercentage(5));
  }

  @Test
  void onABusTwoStationsAreOnAverageAThirdOfTheCableApart() {
    double[] shares = new double[2];
    for (int i = 0; i < shares.length; i++) {
      CsmaCd.Settings cable = i == 0 ? ethernet(CsmaCd.Layout.BUS, 24) : ethernet(8);
      Bench bench = new Bench(cable, 1000).poisson(20, 1000, 512).run(200_000);
      shares[i] = (double) bench.network.usage().collisions / bench.delaysUs.getCount();
    }
    assertThat(shares[0]).isCloseTo(shares[1], withinPercentage(15));
  }

  @ParameterizedTest
  @CsvSource({"24, 45", "24, 256", "300, 256"})
  void aSaturatedBusCarriesWhatACableSimulatedBitByBitDoes(int stations, int cableBits) {
    Bench bench =
        new Bench(ethernet(CsmaCd.Layout.BUS, cableBits / 10.0), stations)
            .saturate(stations, 1, 1520)
            .run(1);
    SteppedCable cable = new SteppedCable(stations, cableBits, 1520);
    cable.run(10_000_000);
    assertThat((double) bench.delaysUs.getCount()).isCloseTo(cable.delivered, withinPercentage(5));
    assertThat((double) bench.lostKnown).isCloseTo(cable.givenUp, withinPercentage(20));
  }

  @ParameterizedTest
  @ValueSource(ints = {4096, 12_000})
  void aSaturatedEthernetIsAboutAsEfficientAsMetcalfeAndBoggsFound(int bits) {
    int stations = 32;
    double acquisition = Math.pow(1 - 1.0 / stations, stations - 1);
    double efficiency = bits / (bits + 96 + CsmaCd.SLOT_BITS * (1 - acquisition) / acquisition);
    assertThat(
            new Bench(ethernet(25.6), stations).saturate(stations, 2, bits).run(20).usefulShare())
        .isCloseTo(efficiency, withinPercentage(10));
  }

  @Test
  void anOverloadedEthernetGivesUpWithinSixteenAttemptsAndTellsTheSender() {
    Bench bench = new Bench(ethernet(25.6), 500).saturate(500, 1, 1520).run(3);
    assertThat(bench.lostKnown).isPositive().isEqualTo(bench.network.usage().packetsLost);
    // The longest backoffs of 15 retries add up to 7,151 slots, or 366 ms.
    assertThat(bench.delaysUs.getMax()).isBetween(200_000.0, 370_000.0);
  }

  @ParameterizedTest
  @CsvSource({"100, 0.3", "1000, 0.8", "10000, 0.5"})
  void aSwitchPortWaitsAsAnMD1Queue(double mbps, double load) {
    double serviceUs = (1520 + 160) / mbps;
    double perSecond = load / serviceUs * 1e6;
    Bench bench =
        new Bench(new Switch.Settings(mbps, 10_000), 1000)
            .poisson(perSecond, 1000, 1520)
            .run(400_000 / perSecond);
    assertThat(bench.delaysUs.getAverage() - 2 * serviceUs)
        .isCloseTo(serviceUs * load / (2 * (1 - load)), withinPercentage(4));
    assertThat(bench.usefulShare()).isCloseTo(load * 1520 / 1680, withinPercentage(1));
  }

  @ParameterizedTest
  @CsvSource({"1, 0.47368", "2, 0.23463"})
  void aShortSwitchQueueLosesWhatTheoryPredicts(int queue, double loss) {
    // With load r = 0.9: Erlang's r / (1 + r) for one place, and 1 - 1 / (r + exp(-r)) for two.
    Bench bench =
        new Bench(new Switch.Settings(100, queue), 10_000)
            .poisson(0.9 / 16.8e-6, 10_000, 1520)
            .run(4);
    assertThat((double) bench.lostUnknown / (bench.lostUnknown + bench.delaysUs.getCount()))
        .isCloseTo(loss, withinPercentage(2));
  }

  @ParameterizedTest
  @CsvSource({"20, 4", "500, 200"})
  void aSaturatedFddiRingHasJainsEfficiency(int stations, double ringKm) {
    double lapMs = stations * 0.0006 + ringKm * 0.005085;
    Bench bench =
        new Bench(new Fddi.Settings(ringKm, 4 * Nanos.MILLISECOND, 100), stations)
            .saturate(stations, 100, 12_000)
            .run(10);
    assertThat(bench.usefulShare())
        .isCloseTo(stations * (4 - lapMs) / (stations * 4 + lapMs), withinPercentage(2));
  }

  @Test
  void anIdleFddiRingCostsHalfALapForTheTokenAndHalfForThePacket() {
    Bench bench =
        new Bench(new Fddi.Settings(20, 8 * Nanos.MILLISECOND, 100), 100)
            .poisson(100, 100, 1520)
            .run(200);
    assertThat(bench.delaysUs.getAverage())
        .isCloseTo(100 * 0.6 + 20 * 5.085 + 15.2, withinPercentage(2));
  }

  @Test
  void aLongHaulLinkDelaysAndLosesAsSet() {
    Bench bench =
        new Bench(new LongHaul.Settings(1.52, 40 * Nanos.MILLISECOND, 0.1, 100), 1)
            .poisson(100, 1, 1520)
            .run(500);
    assertThat(bench.delaysUs.getMin()).isEqualTo(41_000);
    assertThat((double) bench.lostUnknown / (bench.lostUnknown + bench.delaysUs.getCount()))
        .isCloseTo(0.1, withinPercentage(5));
  }
}
