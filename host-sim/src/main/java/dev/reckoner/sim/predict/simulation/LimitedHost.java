package dev.reckoner.sim.predict.simulation;

import static java.util.Objects.requireNonNull;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.box.VirtualRun;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.predict.network.Agenda;
import dev.reckoner.sim.predict.network.Line;
import dev.reckoner.sim.predict.scenario.Scenario;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A host that serves packets at a fixed rate from a finite buffer, perhaps behind a real box. */
final class LimitedHost {
  private static final class Served {
    final long nanos;
    final byte[] pdu;

    Served(long nanos, byte[] pdu) {
      this.nanos = nanos;
      this.pdu = pdu;
    }
  }

  private final Scenario.Host settings;
  private final Agenda agenda;
  private final ErrorSampler sampler;
  private final Line buffer;
  private final ArrayDeque<Served> served = new ArrayDeque<>();
  private final @Nullable VirtualRun box;
  private final int looksPerFrame;

  private Errors errors = new Errors();
  private long lanPackets;
  private long packets;
  private long dropped;
  private long packetsBeforeInterval;
  private double peakRate;

  LimitedHost(
      Scenario.Host settings, Agenda agenda, ErrorSampler sampler, SplittableRandom random) {
    this.settings = settings;
    this.agenda = agenda;
    this.sampler = sampler;
    buffer = new Line(settings.bufferPackets());
    box = settings.reckoner() ? startBox() : null;
    looksPerFrame =
        (int) Math.ceil(sampler.movers() * ErrorSampler.LOOKS_PER_SECOND / settings.frameRateHz());
    agenda.at(random.nextLong(frameNanos()), this::frame);
  }

  /** A box with its default settings, capped at the host's limit and within its buffer. */
  private VirtualRun startBox() {
    DisHostSettings usual = DisHostSettings.cappedAt(settings.maxPacketsPerSecond());
    DisHostSettings fitted =
        new DisHostSettings(
            usual.maxPacketsPerSecond(),
            Math.min(usual.burst(), settings.bufferPackets()),
            usual.heartbeatNanos(),
            0,
            usual.interest());
    Box real = new Box(BoxSettings.DEFAULT);
    real.addDisHost(
        settings.name(),
        fitted,
        (data, at, length, nowNanos) -> {
          arrive(Arrays.copyOfRange(data, at, at + length), nowNanos);
          return true;
        },
        0);
    return new VirtualRun(real);
  }

  private long frameNanos() {
    return Nanos.ofSeconds(1 / settings.frameRateHz());
  }

  void fromLan(byte @Nullable [] pdu) {
    lanPackets++;
    if (box == null) {
      arrive(pdu, agenda.nowNanos());
    } else {
      box.receiveFromLan(requireNonNull(pdu), 0, pdu.length, Endpoint.UNKNOWN, agenda.nowNanos());
    }
  }

  private void arrive(byte @Nullable [] pdu, long nowNanos) {
    packets++;
    long servedNanos = buffer.offer(nowNanos, Nanos.SECOND / settings.maxPacketsPerSecond());
    if (servedNanos == Line.FULL) {
      dropped++;
    } else if (pdu != null) {
      served.add(new Served(servedNanos, pdu));
    }
  }

  /** The box runs only when it is needed, which changes nothing: it is told the times. */
  private void catchUp() {
    if (box != null) {
      box.runUntil(agenda.nowNanos());
    }
  }

  private void frame() {
    catchUp();
    long nowNanos = agenda.nowNanos();
    while (!served.isEmpty() && served.element().nanos <= nowNanos) {
      Served next = served.remove();
      sampler.take(next.pdu, next.nanos);
    }
    for (int i = 0; i < looksPerFrame; i++) {
      sampler.look(sampler.pick(), nowNanos, errors);
    }
    agenda.at(nowNanos + frameNanos(), this::frame);
  }

  void startMeasuring() {
    catchUp();
    errors = new Errors();
    lanPackets = packets = dropped = packetsBeforeInterval = 0;
  }

  void closeInterval(double seconds) {
    catchUp();
    peakRate = Math.max(peakRate, (packets - packetsBeforeInterval) / seconds);
    packetsBeforeInterval = packets;
  }

  Outcome.HostOutcome outcome(double seconds) {
    catchUp();
    Errors soFar = new Errors();
    soFar.add(errors);
    return new Outcome.HostOutcome(
        settings,
        lanPackets / seconds,
        packets / seconds,
        peakRate,
        100.0 * dropped / Math.max(packets, 1),
        soFar);
  }
}
