package dev.reckoner.sim.predict.simulation;

import dev.reckoner.sim.predict.network.Agenda;
import dev.reckoner.sim.predict.network.Network;
import dev.reckoner.sim.predict.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** One site: its network, and those who listen on it. They all hear a PDU at the same moment. */
final class Lan {
  final Network network;
  final List<LimitedHost> hosts = new ArrayList<>();

  /** The station that puts other sites' PDUs on this network. */
  final int gateway;

  private final Agenda agenda;
  private final List<Member> residents;
  private final ErrorSampler sampler;
  private final SplittableRandom random;
  private final double looksPerResidentPerS;
  private double looksOwed;
  private long carried;
  private long carriedBeforeInterval;

  Lan(
      Scenario.Site site,
      Agenda agenda,
      List<Member> residents,
      boolean linked,
      ErrorSampler sampler,
      SplittableRandom random) {
    this.agenda = agenda;
    this.residents = residents;
    this.sampler = sampler;
    this.random = random;
    looksPerResidentPerS =
        ErrorSampler.LOOKS_PER_SECOND * sampler.movers() / Math.max(residents.size(), 1);
    gateway = residents.isEmpty() ? 0 : residents.get(residents.size() - 1).simulator.station + 1;
    network = site.network().build(agenda, gateway + (linked ? 1 : 0), random.split());
  }

  void hear(Report report, boolean local) {
    long nowNanos = agenda.nowNanos();
    carried++;
    if (local) {
      report.sender.simulator.ownCarried++;
      report.sender.simulator.ownCarriedInInterval++;
    }
    if (report.pdu != null) {
      sampler.take(report.pdu, nowNanos);
    }
    for (LimitedHost host : hosts) {
      host.fromLan(report.pdu);
    }
    if (!residents.isEmpty()) {
      // One receiver at random stands for all, which keeps the cost of a PDU constant.
      Member receiver = residents.get(random.nextInt(residents.size()));
      if (!receiver.simulator.equals(report.sender.simulator)) {
        long processedNanos = nowNanos + receiver.simulator.nanosToNextFrame(nowNanos);
        receiver.tally.transportDelayMs.accept((processedNanos - report.validAtNanos) / 1e6);
      }
    }
  }

  /** In its frame, a simulator takes its share of the samples of the site's picture. */
  void look(Simulator observer) {
    looksOwed +=
        looksPerResidentPerS
            * (observer.endMember - observer.firstMember)
            / observer.group.frameRateHz();
    for (; looksOwed >= 1; looksOwed--) {
      Member seen = sampler.pick();
      // A simulator that is alone on its site stands in for a listener there.
      if (!seen.simulator.equals(observer) || gateway == 1) {
        sampler.look(seen, agenda.nowNanos(), seen.tally.errors);
      }
    }
  }

  void startMeasuring() {
    network.usage().clear();
    carried = carriedBeforeInterval = 0;
    for (Member member : residents) {
      member.startMeasuring();
      member.simulator.ownCarried = 0;
      member.simulator.ownCarriedInInterval = 0;
    }
    hosts.forEach(LimitedHost::startMeasuring);
  }

  void closeInterval(double seconds) {
    for (Member member : residents) {
      Simulator simulator = member.simulator;
      member.closeInterval(
          seconds, carried - carriedBeforeInterval - simulator.ownCarriedInInterval);
      if (member.index == simulator.endMember - 1) {
        simulator.ownCarriedInInterval = 0;
      }
    }
    carriedBeforeInterval = carried;
    hosts.forEach(host -> host.closeInterval(seconds));
  }

  /** Brings each resident's count of PDUs received up to date. */
  void countReceived() {
    residents.forEach(member -> member.tally.received = carried - member.simulator.ownCarried);
  }
}
