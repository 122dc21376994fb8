package dev.reckoner.sim.predict.scenario;

import dev.reckoner.math.Nanos;
import dev.reckoner.sim.predict.network.CsmaCd;
import dev.reckoner.sim.predict.network.Fddi;
import dev.reckoner.sim.predict.network.LongHaul;
import dev.reckoner.sim.predict.network.Network;
import dev.reckoner.sim.predict.network.Switch;

/** Reads the keys that describe a site's network or a link. */
final class NetworkKeys {
  private enum Kind {
    ETHERNET,
    SWITCH,
    FDDI
  }

  /** Light in glass. */
  private static final double MS_PER_KM = 0.005;

  private NetworkKeys() {}

  static Network.Spec site(Keys keys) {
    Kind kind = keys.choice("network", Kind.SWITCH);
    int queuePackets = queuePackets(keys);
    return switch (kind) {
      case ETHERNET -> {
        double mbps = keys.optionalNumber("bandwidth_mbps", 1, 100).orElse(10.0);
        double halfSlotUs = CsmaCd.SLOT_BITS / mbps / 2;
        double propagationUs =
            keys.optionalNumber("propagation_us", 0, halfSlotUs).orElse(halfSlotUs);
        yield new CsmaCd.Settings(
            mbps,
            keys.choice("layout", CsmaCd.Layout.BUS),
            Nanos.ofSeconds(propagationUs / 1e6),
            queuePackets);
      }
      case SWITCH ->
          new Switch.Settings(
              keys.optionalNumber("bandwidth_mbps", 10, 10_000).orElse(1000.0), queuePackets);
      case FDDI ->
          new Fddi.Settings(
              keys.optionalNumber("ring_km", 0, 200).orElse(1.0),
              Nanos.ofSeconds(keys.optionalNumber("token_rotation_ms", 4, 165).orElse(8.0) / 1000),
              queuePackets);
    };
  }

  static Network.Spec link(Keys keys) {
    double delayMs =
        keys.number("distance_km", 0, 0, 1e6) * MS_PER_KM + keys.number("delay_ms", 0, 0, 5000);
    return new LongHaul.Settings(
        keys.number("bandwidth_mbps", 100, 0.001, 100_000),
        Nanos.ofSeconds(delayMs / 1000),
        keys.number("loss_percent", 0, 0, 100) / 100,
        queuePackets(keys));
  }

  private static int queuePackets(Keys keys) {
    return keys.integer("queue_packets", 128, 1, 100_000);
  }
}
