package dev.reckoner.sim.check.verify;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.EntityKey;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.Timestamp;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.traffic.Mix;
import dev.reckoner.sim.traffic.Traffic;
import dev.reckoner.sim.traffic.TrafficSettings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

final class FaultyStreamTest {
  private record Arrival(long nanos, long key, int stamp, int length) {}

  private static final List<Arrival> CLEAN = drain(traffic());
  private static final long SENDER = EntityKey.of(0, 1, 2, 0);

  private static Traffic traffic() {
    return new Traffic(TrafficSettings.of(300, 1, 20).withMix(Mix.parse("transport")));
  }

  private static List<Arrival> drain(DatagramStream stream) {
    List<Arrival> arrivals = new ArrayList<>();
    while (stream.next()) {
      arrivals.add(
          new Arrival(
              stream.timeNanos(),
              EntityStatePdu.key(stream.data(), 0),
              Pdu.timestamp(stream.data(), 0),
              stream.length()));
    }
    assertThat(arrivals).isSortedAccordingTo(Comparator.comparingLong(Arrival::nanos));
    return arrivals;
  }

  private static List<Arrival> through(Fault... faults) {
    return drain(new FaultyStream(traffic(), List.of(faults), 7));
  }

  private static long[] delays(List<Arrival> arrivals) {
    Map<List<Long>, Long> sent =
        CLEAN.stream()
            .collect(Collectors.toMap(a -> List.of(a.key, (long) a.stamp), Arrival::nanos));
    return arrivals.stream()
        .mapToLong(a -> a.nanos - requireNonNull(sent.get(List.of(a.key, (long) a.stamp))))
        .toArray();
  }

  @Test
  void noFaultChangesNothingAndTheSeedDecidesTheRest() {
    assertThat(through()).hasSizeGreaterThan(1000).isEqualTo(CLEAN);
    assertThat(through(Fault.loss(0.5)))
        .isEqualTo(through(Fault.loss(0.5)))
        .isNotEqualTo(drain(new FaultyStream(traffic(), List.of(Fault.loss(0.5)), 8)));
  }

  @Test
  void lossDuplicationAndTruncationStrikeTheirShare() {
    double sent = CLEAN.size();
    assertThat(through(Fault.loss(0.2)).size() / sent).isCloseTo(0.8, within(0.04));
    assertThat(through(Fault.duplication(0.2, 0)).size() / sent).isCloseTo(1.2, within(0.04));
    assertThat(
            through(Fault.truncation(0.2)).stream()
                    .filter(a -> a.length < EntityStatePdu.BYTES)
                    .count()
                / sent)
        .isCloseTo(0.2, within(0.04));
  }

  @Test
  void anOutageTakesOnlyItsSenderAndItsSpan() {
    assertThat(through(Fault.outage().between(5 * Nanos.SECOND, 12 * Nanos.SECOND).onlyFor(SENDER)))
        .hasSizeLessThan(CLEAN.size())
        .isEqualTo(
            CLEAN.stream()
                .filter(
                    a ->
                        EntityKey.application(a.key) != 2
                            || a.nanos < 5 * Nanos.SECOND
                            || a.nanos >= 12 * Nanos.SECOND)
                .toList());
  }

  @Test
  void jitterAndReorderingDelayAndLoseNothing() {
    long[] jitter = delays(through(Fault.jitter(1_000_000)));
    assertThat(Arrays.stream(jitter).boxed())
        .hasSameSizeAs(CLEAN)
        .allMatch(delay -> delay >= 0 && delay <= 1_000_000);
    assertThat(Arrays.stream(jitter).average().orElseThrow()).isCloseTo(500_000, within(30_000.0));
    assertThat(delays(through(Fault.reordering(0.1, Nanos.SECOND))))
        .hasSameSizeAs(CLEAN)
        .containsOnly(0, Nanos.SECOND);
  }

  @Test
  void aStepEndsWithItsFaultAndWhatASkewGainedStays() {
    List<Arrival> arrivals =
        through(
            Fault.clockStep(-600 * Nanos.SECOND).between(0, 5 * Nanos.SECOND),
            Fault.clockSkew(1000).between(10 * Nanos.SECOND, 15 * Nanos.SECOND));
    for (int i = 0; i < CLEAN.size(); i++) {
      double timeS = Nanos.toSeconds(CLEAN.get(i).nanos);
      assertThat(Nanos.toSeconds(Timestamp.nanosBetween(CLEAN.get(i).stamp, arrivals.get(i).stamp)))
          .isCloseTo(timeS < 5 ? -600 : Math.min(Math.max(timeS - 10, 0), 5) / 1000, within(1e-5));
    }
  }

  @Test
  void sendsAndArrivalsAreSeenInOneOrderOfTime() {
    List<Long> times = new ArrayList<>();
    Fault tooLate = Fault.outage().between(100 * Nanos.SECOND, Nanos.NEVER);
    FaultyStream stream =
        new FaultyStream(traffic(), List.of(Fault.jitter(Nanos.SECOND), tooLate), 1);
    stream.onSend(sent -> times.add(sent.timeNanos()));
    while (stream.next()) {
      times.add(stream.timeNanos());
    }
    assertThat(times).hasSize(2 * CLEAN.size()).isSorted();
    assertThat(stream.idleFaults()).containsExactly(tooLate);
  }
}
