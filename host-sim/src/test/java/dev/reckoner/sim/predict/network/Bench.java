package dev.reckoner.sim.predict.network;

import dev.reckoner.math.Nanos;
import java.util.DoubleSummaryStatistics;
import java.util.SplittableRandom;

/** A network with sources of packets, which notes what becomes of them. */
final class Bench {
  final Agenda agenda = new Agenda();
  final SplittableRandom random = new SplittableRandom(1);
  final Network network;
  final DoubleSummaryStatistics delaysUs = new DoubleSummaryStatistics();
  long lostKnown;
  long lostUnknown;

  Bench(Network.Spec spec, int stations) {
    network = spec.build(agenda, stations, random.split());
  }

  void send(int station, int bits, Runnable afterwards) {
    long sentNanos = agenda.nowNanos();
    network.send(
        station,
        new Packet() {
          @Override
          public int bits() {
            return bits;
          }

          @Override
          public void delivered() {
            delaysUs.accept((agenda.nowNanos() - sentNanos) / 1e3);
            afterwards.run();
          }

          @Override
          public void lost(boolean senderKnows) {
            lostKnown += senderKnows ? 1 : 0;
            lostUnknown += senderKnows ? 0 : 1;
            afterwards.run();
          }
        });
  }

  /** Poisson arrivals, each at a random station. */
  Bench poisson(double perSecond, int stations, int bits) {
    agenda.at(
        agenda.nowNanos() + Nanos.ofSeconds(random.nextExponential() / perSecond),
        () -> {
          send(random.nextInt(stations), bits, () -> {});
          poisson(perSecond, stations, bits);
        });
    return this;
  }

  /** Keeps this many packets waiting at each station. */
  Bench saturate(int stations, int backlog, int bits) {
    for (int i = 0; i < stations * backlog; i++) {
      keepSending(i % stations, bits);
    }
    return this;
  }

  private void keepSending(int station, int bits) {
    send(station, bits, () -> keepSending(station, bits));
  }

  Bench run(double seconds) {
    agenda.runUntil(agenda.nowNanos() + Nanos.ofSeconds(seconds));
    return this;
  }

  double usefulShare() {
    return (double) network.usage().usefulNanos / agenda.nowNanos();
  }
}
