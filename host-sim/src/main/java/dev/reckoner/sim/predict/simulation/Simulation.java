package dev.reckoner.sim.predict.simulation;

import dev.reckoner.dis.DatagramSink;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.predict.network.Agenda;
import dev.reckoner.sim.predict.scenario.Scenario;
import dev.reckoner.sim.sender.SendingEntity;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleConsumer;

/** One seeded run of a scenario, after Dille and Swaine. */
public final class Simulation {
  private final Scenario scenario;
  private final Agenda agenda = new Agenda();
  private final List<Member> members = new ArrayList<>();
  private final List<Lan> lans = new ArrayList<>();
  private final List<LimitedHost> hosts = new ArrayList<>();
  private final Internetwork internetwork;
  private final SendingEntity.Scratch scratch = new SendingEntity.Scratch();

  /** The tap is given every PDU with content that the first site's network delivers. */
  public Simulation(Scenario scenario, DatagramSink tap) {
    this.scenario = scenario;
    SplittableRandom random = new SplittableRandom(scenario.seed());
    int[] stationsBySite = new int[scenario.sites().size()];
    for (Scenario.Group group : scenario.groups()) {
      addGroup(group, stationsBySite[group.site()], random.split());
      stationsBySite[group.site()] += group.simulators();
    }
    for (Scenario.Site site : scenario.sites()) {
      int number = lans.size();
      List<Member> residents =
          members.stream().filter(member -> member.simulator.group.site() == number).toList();
      lans.add(
          new Lan(
              site,
              agenda,
              residents,
              !scenario.links().isEmpty(),
              newSampler(random),
              random.split()));
    }
    internetwork = new Internetwork(scenario, agenda, lans, tap, random.split());
    for (Scenario.Host settings : scenario.hosts()) {
      LimitedHost host = LimitedHost.start(settings, agenda, newSampler(random), random);
      hosts.add(host);
      lans.get(settings.site()).hosts.add(host);
    }
  }

  private ErrorSampler newSampler(SplittableRandom random) {
    return new ErrorSampler(members, scenario.receiverTime(), random.split());
  }

  private void addGroup(Scenario.Group group, int firstStation, SplittableRandom random) {
    int end = members.size() + group.count();
    List<Simulator> simulators = new ArrayList<>();
    for (double phase : random.split().doubles(group.simulators()).sorted().toArray()) {
      Simulator simulator =
          new Simulator(
              group,
              firstStation + simulators.size(),
              phase,
              members.size(),
              Math.min(members.size() + group.perSimulator(), end));
      simulators.add(simulator);
      while (members.size() < simulator.endMember) {
        // Entities that all joined at once would swamp a network that could carry them.
        long joinsAtNanos = Nanos.ofSeconds(random.nextDouble() * scenario.timing().warmUpS() / 2);
        members.add(new Member(members.size(), simulator, joinsAtNanos, random.split()));
      }
    }
    if (!simulators.isEmpty()) {
      agenda.at(simulators.get(0).phaseNanos, new Frames(simulators));
    }
  }

  /** A group's frames come round in a fixed order, so one event at a time stands for them all. */
  private final class Frames implements Runnable {
    private final List<Simulator> inPhaseOrder;
    private long roundStartNanos;
    private int next;

    Frames(List<Simulator> inPhaseOrder) {
      this.inPhaseOrder = inPhaseOrder;
    }

    @Override
    public void run() {
      Simulator simulator = inPhaseOrder.get(next);
      lans.get(simulator.group.site()).look(simulator);
      for (int i = simulator.firstMember; i < simulator.endMember; i++) {
        Report report = members.get(i).frame(agenda.nowNanos(), scratch);
        if (report != null) {
          internetwork.send(report);
        }
      }
      if (++next == inPhaseOrder.size()) {
        next = 0;
        roundStartNanos += simulator.periodNanos;
      }
      agenda.at(roundStartNanos + inPhaseOrder.get(next).phaseNanos, this);
    }
  }

  /** Runs to the end, telling {@code progress} the share done so far. Call it once. */
  public Outcome run(boolean perEntity, DoubleConsumer progress) {
    Scenario.Timing timing = scenario.timing();
    long startNanos = Nanos.ofSeconds(timing.warmUpS());
    long lengthNanos = Nanos.ofSeconds(timing.seconds());
    long intervalNanos = Nanos.ofSeconds(timing.intervalS());
    long interimNanos = Nanos.ofSeconds(timing.interimS());
    agenda.runUntil(startNanos);
    lans.forEach(Lan::startMeasuring);
    internetwork.startMeasuring();

    List<Outcome> interim = new ArrayList<>();
    for (long nanos = 0; nanos < lengthNanos; ) {
      nanos =
          Math.min(
              lengthNanos,
              Math.min(nextMultiple(nanos, intervalNanos), nextMultiple(nanos, interimNanos)));
      agenda.runUntil(startNanos + nanos);
      if (nanos % intervalNanos == 0) {
        lans.forEach(lan -> lan.closeInterval(timing.intervalS()));
      }
      if (nanos % interimNanos == 0 || nanos == lengthNanos) {
        interim.add(outcome(nanos / 1e9, List.of(), List.of(), List.of()));
      }
      progress.accept((double) (startNanos + nanos) / (startNanos + lengthNanos));
    }
    return finalOutcome(perEntity, interim);
  }

  private static long nextMultiple(long after, long of) {
    return (after / of + 1) * of;
  }

  private Outcome finalOutcome(boolean perEntity, List<Outcome> interim) {
    int first = 0;
    List<Outcome.Part> groups = new ArrayList<>();
    List<Outcome.Part> entities = new ArrayList<>();
    for (Scenario.Group group : scenario.groups()) {
      List<Member> own = members.subList(first, first + group.count());
      first += group.count();
      groups.add(new Outcome.Part(group.name(), sum(own)));
      for (int i = 0; perEntity && i < own.size(); i++) {
        entities.add(new Outcome.Part(group.name() + " " + (i + 1), own.get(i).tally));
      }
    }
    return outcome(scenario.timing().seconds(), groups, entities, interim);
  }

  private Outcome outcome(
      double seconds,
      List<Outcome.Part> groups,
      List<Outcome.Part> entities,
      List<Outcome> interim) {
    lans.forEach(Lan::countReceived);
    return new Outcome(
        seconds,
        sum(members),
        internetwork.delayP99Ms(),
        internetwork.media(seconds),
        hosts.stream().map(host -> host.outcome(seconds)).toList(),
        groups,
        entities,
        interim);
  }

  private static Tally sum(List<Member> members) {
    Tally sum = new Tally();
    members.forEach(member -> sum.add(member.tally));
    return sum;
  }
}
