package dev.reckoner.sim.predict.simulation;

import dev.reckoner.math.Nanos;
import dev.reckoner.sim.hostmodel.Sleeper;
import dev.reckoner.sim.predict.network.Agenda;
import dev.reckoner.sim.predict.scenario.Scenario;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A host that serves packets at a fixed rate, and what is measured at it. */
abstract sealed class LimitedHost permits LimitedDisHost, LimitedFrameHost {
  final Scenario.Host settings;
  final ErrorSampler sampler;

  private final Agenda agenda;
  private final Sleeper sleeper = new Sleeper();
  private final int looksPerFrame;

  private Errors errors = new Errors();
  private long lanPackets;
  private long packets;
  private long wakeUps;
  private long dropped;
  private long packetsBeforeInterval;
  private double peakRate;

  LimitedHost(Scenario.Host settings, Agenda agenda, ErrorSampler sampler) {
    this.settings = settings;
    this.agenda = agenda;
    this.sampler = sampler;
    looksPerFrame =
        (int) Math.ceil(sampler.movers() * ErrorSampler.LOOKS_PER_SECOND / settings.frameRateHz());
  }

  static LimitedHost start(
      Scenario.Host settings, Agenda agenda, ErrorSampler sampler, SplittableRandom random) {
    LimitedHost host =
        switch (settings.feed()) {
          case DIS -> new LimitedDisHost(settings, agenda, sampler);
          case FRAMES -> new LimitedFrameHost(settings, agenda, sampler);
        };
    agenda.at(random.nextLong(host.frameNanos()), host::frame);
    return host;
  }

  /** Takes a packet of the LAN, which has no content if its sender has no position. */
  abstract void hear(byte @Nullable [] pdu, long nowNanos);

  /**
   * Runs any box up to this time, and takes in what the host has served by then. The box runs only
   * when it is needed, which changes nothing: it is told the times.
   */
  abstract void catchUp(long nowNanos);

  /** Adds how wrong the host is about this entity. */
  abstract void look(Member member, long nowNanos, Errors into);

  final long nanosPerPacket() {
    return Nanos.SECOND / settings.maxPacketsPerSecond();
  }

  /** Counts a datagram or a frame that took so many packets on the host's cable. */
  final void countArrival(int cablePackets, long nowNanos) {
    packets += cablePackets;
    wakeUps += sleeper.wakesAt(nowNanos) ? 1 : 0;
  }

  final void countDrop() {
    dropped++;
  }

  private long frameNanos() {
    return Nanos.ofSeconds(1 / settings.frameRateHz());
  }

  final void fromLan(byte @Nullable [] pdu) {
    lanPackets++;
    hear(pdu, agenda.nowNanos());
  }

  private void frame() {
    long nowNanos = agenda.nowNanos();
    catchUp(nowNanos);
    for (int i = 0; i < looksPerFrame; i++) {
      look(sampler.pick(), nowNanos, errors);
    }
    agenda.at(nowNanos + frameNanos(), this::frame);
  }

  final void startMeasuring() {
    catchUp(agenda.nowNanos());
    errors = new Errors();
    lanPackets = packets = wakeUps = dropped = packetsBeforeInterval = 0;
  }

  final void closeInterval(double seconds) {
    catchUp(agenda.nowNanos());
    peakRate = Math.max(peakRate, (packets - packetsBeforeInterval) / seconds);
    packetsBeforeInterval = packets;
  }

  final Outcome.HostOutcome outcome(double seconds) {
    catchUp(agenda.nowNanos());
    Errors soFar = new Errors();
    soFar.add(errors);
    return new Outcome.HostOutcome(
        settings,
        lanPackets / seconds,
        packets / seconds,
        peakRate,
        wakeUps / seconds,
        100.0 * dropped / Math.max(packets, 1),
        soFar);
  }
}
