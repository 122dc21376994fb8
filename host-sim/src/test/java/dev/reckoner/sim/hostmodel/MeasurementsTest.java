package dev.reckoner.sim.hostmodel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class MeasurementsTest {
  private static byte[] fire(int number) {
    byte[] pdu = new byte[96];
    Pdu.putHeader(pdu, 0, 7, 1, Pdu.FIRE, 2, pdu.length);
    pdu[35] = (byte) number;
    return pdu;
  }

  @Test
  void anEventThatIsChangedRepeatedOrOvertakenIsNotDelivered() {
    EventMatcher events = new EventMatcher();
    IntStream.of(1, 2, 3, 4).forEach(number -> events.expect(fire(number), 0));
    IntStream.of(1, 1, 3, 2, 9)
        .forEach(number -> events.receive(fire(number), 0, 96, number * Nanos.MILLISECOND));
    assertThat(events.offered()).isEqualTo(4);
    assertThat(events.delivered()).isEqualTo(2);
    assertThat(events.worstDelayMs()).isEqualTo(3);
  }

  @Test
  void aPeakIsFoundAcrossTheTurnOfASecondAndABurstWakesOnce() {
    PacketLoad load = new PacketLoad();
    for (long millis : new long[] {0, 950, 950, 950, 1050, 1050, 1950}) {
      load.addDatagram(100, millis * Nanos.MILLISECOND, millis * Nanos.MILLISECOND);
    }
    assertThat(load.messages().mostInOneSecond()).isEqualTo(5);
    assertThat(load.cablePackets().peakPerSecond()).isEqualTo(25);
    assertThat(load.wakeUps().total()).isEqualTo(4);
    assertThat(load.wakeUps().peakPerSecond()).isEqualTo(10);
  }

  @Test
  void aLargeFrameOrDatagramTakesSeveralPacketsAndOneWakeUp() {
    PacketLoad load = new PacketLoad();
    load.addFrame(1448, 0);
    load.addFrame(10 * 1448 + 8, 10 * Nanos.MILLISECOND);
    load.addDatagram(1472, Nanos.SECOND, Nanos.SECOND);
    load.addDatagram(1473, 2 * Nanos.SECOND, 2 * Nanos.SECOND);
    assertThat(load.cablePackets().total()).isEqualTo(1 + 11 + 1 + 2);
    assertThat(load.cablePackets().peakPerSecond()).isEqualTo(12 / 0.2);
    assertThat(load.messages().total()).isEqualTo(4);
    assertThat(load.wakeUps().total()).isEqualTo(4);
  }

  @Test
  void packetsThatWaitedForAPausedReaderDoNotCountAsABreach() {
    PacketLoad load = new PacketLoad();
    IntStream.range(0, 30).forEach(packet -> load.addDatagram(100, 0, 3 * Nanos.SECOND));
    assertThat(load.messages().mostInOneSecond()).isEqualTo(1);
  }

  @Test
  void aLongRunKeepsItsRatesInFewBins() {
    Series series = new Series();
    IntStream.range(0, 10_000)
        .forEach(second -> series.add(second * Nanos.SECOND, second < 6400 ? 1 : 3));
    assertThat(series.total()).isEqualTo(6400 + 3 * 3600);
    assertThat(series.bins(10_000 * Nanos.SECOND))
        .hasSizeBetween(128, 256)
        .allSatisfy(
            bin ->
                assertThat(bin.sum() / bin.widthS())
                    .isCloseTo(bin.startS() < 6399 ? 1 : 3, within(1e-9)));
  }
}
