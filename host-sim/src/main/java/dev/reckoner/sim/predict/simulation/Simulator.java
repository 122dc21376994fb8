package dev.reckoner.sim.predict.simulation;

import dev.reckoner.math.Nanos;
import dev.reckoner.sim.predict.scenario.Scenario;

/** One station on a network, which runs some entities of a group in frames of its own. */
final class Simulator {
  final Scenario.Group group;
  final int station;
  final long phaseNanos;
  final long periodNanos;

  /** Its entities are those from this index up to, but not including, the next. */
  final int firstMember;

  final int endMember;

  /** Its own PDUs that its network has carried, which it does not receive: all, and lately. */
  long ownCarried;

  int ownCarriedInInterval;

  Simulator(Scenario.Group group, int station, double phaseShare, int firstMember, int endMember) {
    this.group = group;
    this.station = station;
    this.firstMember = firstMember;
    this.endMember = endMember;
    periodNanos = Nanos.ofSeconds(1 / group.frameRateHz());
    phaseNanos = (long) (phaseShare * periodNanos);
  }

  long nanosToNextFrame(long nowNanos) {
    return Math.floorMod(phaseNanos - nowNanos, periodNanos);
  }
}
