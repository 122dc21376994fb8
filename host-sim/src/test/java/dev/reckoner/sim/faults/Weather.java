package dev.reckoner.sim.faults;

import dev.reckoner.dis.EntityKey;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.check.verify.Fault;
import java.util.ArrayList;
import java.util.List;

/** Draws what is wrong with the network and the senders' clocks during one storm. */
final class Weather {
  private Weather() {}

  static List<Fault> draw(Dice dice, long fromNanos, long untilNanos) {
    List<Fault> faults = new ArrayList<>();
    for (int left = dice.from(1, 8); left > 0; left--) {
      long startNanos = fromNanos + dice.nanos(0, Nanos.toSeconds(untilNanos - fromNanos));
      Fault fault = kind(dice).between(startNanos, startNanos + dice.nanos(0.5, 15));
      faults.add(dice.chance(0.3) ? fault.onlyFor(EntityKey.of(0, 1, 1, 0)) : fault);
    }
    return faults;
  }

  private static Fault kind(Dice dice) {
    double share = dice.oneOf(2, 20, 60) / 100.0;
    return switch (dice.from(0, 7)) {
      case 0 -> Fault.loss(share);
      case 1 -> Fault.outage();
      case 2 -> Fault.duplication(share, dice.nanos(0, 0.5));
      case 3 -> Fault.truncation(share);
      case 4 -> Fault.reordering(share, dice.nanos(0.01, 0.5));
      case 5 -> Fault.jitter(dice.nanos(0.001, 0.3));
      case 6 -> Fault.clockSkew(dice.within(dice.oneOf(100, 10_000, 500_000)));
      default -> Fault.clockStep(Nanos.ofSeconds(dice.within(dice.oneOf(1, 1, 1800) * 0.3)));
    };
  }
}
