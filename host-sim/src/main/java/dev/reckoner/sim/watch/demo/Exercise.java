package dev.reckoner.sim.watch.demo;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.frame.Picture;
import dev.reckoner.sending.Thresholds;
import dev.reckoner.sim.traffic.BattleSettings;
import dev.reckoner.sim.traffic.Mix;
import dev.reckoner.sim.traffic.Traffic;
import dev.reckoner.sim.traffic.TrafficSettings;
import java.net.InetSocketAddress;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The sites that send in the demo, and the phase in which each joins. */
final class Exercise implements AutoCloseable {
  /** The storm's platforms for each calm one. */
  static final int STORM_FACTOR = 2;

  private static final int RADIO_NETS = 4;
  private static final double TALK_PERCENT = 90;
  private static final int FAULTY_ENTITIES = 8;

  /** The storm is over, and its platforms gone, this share of the way through its phase. */
  private static final double STORM_SHARE = 0.95;

  private final Map<Site, Phase> joins = new LinkedHashMap<>();

  /** {@code onCalmSend} sees each datagram of the first site, which has the radios. */
  Exercise(
      InetSocketAddress lan,
      int entities,
      long seed,
      double seconds,
      Consumer<DatagramStream> onCalmSend) {
    double phaseS = Phase.lengthS(seconds);
    Traffic calm =
        new Traffic(
            TrafficSettings.of(entities, seed, seconds + 1)
                .withBattle(BattleSettings.NONE.withRadios(RADIO_NETS, TALK_PERCENT)));
    Site calmSite = new Site(lan, calm, calm.truth());
    calmSite.onSend(onCalmSend);
    joins.put(calmSite, Phase.CALM);

    Traffic storm =
        new Traffic(
            TrafficSettings.of(STORM_FACTOR * entities, seed + 1, STORM_SHARE * phaseS)
                .withIdentity(1, 7, 2)
                .withSending(Thresholds.of(0, 0, Thresholds.MIN_HEARTBEAT_S), null));
    joins.put(new Site(lan, new Leaving(storm), storm.truth()), Phase.STORM);

    // The second of these is a copy of the first one's first entity, from another address.
    for (int count : new int[] {FAULTY_ENTITIES, 1}) {
      Traffic faulty =
          new Traffic(
              TrafficSettings.of(count, seed + 2, phaseS + 1)
                  .withIdentity(1, 7, 3)
                  .withMix(Mix.parse("fighter"))
                  .withSending(Thresholds.of(1, 3, 0.25), null));
      joins.put(new Site(lan, new Faults(faulty, seed + count), null), Phase.FAULTY);
    }
  }

  /** Starts the sites of this phase that have not started. */
  void enter(Phase phase) {
    joins.forEach(
        (site, joinsIn) -> {
          if (joinsIn == phase) {
            site.start();
          }
        });
  }

  /** The distances in metres between a host's picture and the truth. */
  DoubleSummaryStatistics errors(Picture picture) {
    DoubleSummaryStatistics errors = new DoubleSummaryStatistics();
    for (Site site : joins.keySet()) {
      picture.forEach(
          entity -> {
            double errorM = site.errorM(entity, picture.utcNanos());
            if (!Double.isNaN(errorM)) {
              errors.accept(errorM);
            }
          });
    }
    return errors;
  }

  @Override
  public void close() {
    joins.keySet().forEach(Site::stop);
  }
}
