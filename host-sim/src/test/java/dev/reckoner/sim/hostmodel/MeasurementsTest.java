package dev.reckoner.sim.hostmodel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.EmissionPdu;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.dis.SignalPdu;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.math.Nanos;
import java.util.List;
import java.util.function.LongFunction;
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
    assertThat(events.waits().maxMs()).isEqualTo(3);
  }

  private static byte[] voice(int radio, int packet) {
    byte[] pdu =
        SignalPdu.create(7, EntityKey.of(1, 1, 1, 1), radio, SignalPdu.MU_LAW, 8000, 160, 160);
    Pdu.putTimestamp(pdu, 0, 2 * packet);
    return pdu;
  }

  @Test
  void callsAreWholeCutOrMissedAndOnlyAHoleIsAGap() {
    // For each radio, what becomes of its packets: a digit is a delay in ms, and a dot a loss.
    List<String> fates = List.of("1111", "22..", "..33", "4.4.9", "....");
    Deliveries deliveries = new Deliveries();
    for (int radio = 0; radio < fates.size(); radio++) {
      for (int packet = 0; packet < fates.get(radio).length(); packet++) {
        byte[] pdu = voice(radio, packet);
        long sentMs = 1000L * radio + 20L * packet;
        char fate = fates.get(radio).charAt(packet);
        deliveries.offer(pdu, 0, pdu.length, sentMs * Nanos.MILLISECOND);
        if (fate != '.') {
          deliveries.receive(pdu, 0, pdu.length, (sentMs + fate - '0') * Nanos.MILLISECOND);
        }
      }
    }
    assertThat(deliveries.calls())
        .extracting(
            Calls::packetsOffered,
            Calls::packetsHeard,
            Calls::whole,
            Calls::cut,
            Calls::missed,
            Calls::gaps)
        .containsExactly(21L, 11L, 1L, 3L, 1L, 2L);
    assertThat(deliveries.waits(PduClass.VOICE).medianMs()).isCloseTo(2, within(0.01));
    assertThat(deliveries.waits(PduClass.VOICE).maxMs()).isEqualTo(9);
    assertThat(deliveries.waits(PduClass.DATA).maxMs()).isNaN();
  }

  @Test
  void aCallEndsWithAnUnkeyingOrASilence() {
    Deliveries deliveries = new Deliveries();
    byte[] unkey = TransmitterPdu.create(7, EntityKey.of(1, 1, 1, 1), 1, TransmitterPdu.ON, 1, 1);
    List<byte[]> pdus = List.of(voice(1, 0), voice(1, 1), unkey, voice(1, 2), voice(1, 3));
    long[] sentMs = {0, 20, 40, 60, 1000};
    for (int i = 0; i < pdus.size(); i++) {
      deliveries.offer(pdus.get(i), 0, pdus.get(i).length, sentMs[i] * Nanos.MILLISECOND);
    }
    assertThat(deliveries.calls().missed()).isEqualTo(3);
  }

  @Test
  void aLockCountsOnceAndOnlyWhenTheHostHasTheEmitter() {
    long ownship = EntityKey.of(1, 9, 9, 1);
    LongFunction<byte[]> tracking =
        target ->
            EmissionPdu.create(
                7,
                EntityKey.of(1, 2, 2, 2),
                EmissionPdu.system(
                    1,
                    0,
                    0,
                    EmissionPdu.beam(1, EmissionPdu.SEARCH, 1),
                    EmissionPdu.beam(2, EmissionPdu.TRACKING, 1, target)));
    byte[] lock = tracking.apply(ownship);
    LockOns locks = new LockOns(EntityKey.id(ownship));
    locks.offer(tracking.apply(ownship + 1), 0, lock.length, 0);
    locks.offer(lock, 0, lock.length, Nanos.SECOND);
    locks.receive(lock, 0, lock.length, Nanos.SECOND, key -> false);
    locks.offer(lock, 0, lock.length, 6 * Nanos.SECOND);
    locks.receive(lock, 0, lock.length, 6 * Nanos.SECOND, key -> true);
    assertThat(locks.offered()).isOne();
    assertThat(locks.waits().maxMs()).isEqualTo(5000);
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
