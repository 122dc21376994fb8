package dev.reckoner.sim.predict.simulation;

import static java.util.Objects.requireNonNull;

import dev.reckoner.box.Box;
import dev.reckoner.box.BoxSettings;
import dev.reckoner.box.VirtualRun;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.sim.predict.network.Agenda;
import dev.reckoner.sim.predict.network.Line;
import dev.reckoner.sim.predict.scenario.Scenario;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A DIS host with a finite buffer, on the LAN or behind a real box. Each PDU is one packet. */
final class LimitedDisHost extends LimitedHost {
  private static final class Served {
    final long nanos;
    final byte[] pdu;

    Served(long nanos, byte[] pdu) {
      this.nanos = nanos;
      this.pdu = pdu;
    }
  }

  private final Line buffer;
  private final ArrayDeque<Served> served = new ArrayDeque<>();
  private final @Nullable VirtualRun box;

  LimitedDisHost(Scenario.Host settings, Agenda agenda, ErrorSampler sampler) {
    super(settings, agenda, sampler);
    buffer = new Line(settings.bufferPackets());
    box = settings.reckoner() ? startBox() : null;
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
            usual.interest(),
            usual.translation());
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

  @Override
  void hear(byte @Nullable [] pdu, long nowNanos) {
    if (box == null) {
      arrive(pdu, nowNanos);
    } else {
      box.receiveFromLan(requireNonNull(pdu), 0, pdu.length, Endpoint.UNKNOWN, nowNanos);
    }
  }

  private void arrive(byte @Nullable [] pdu, long nowNanos) {
    countArrival(1, nowNanos);
    long servedNanos = buffer.offer(nowNanos, nanosPerPacket());
    if (servedNanos == Line.FULL) {
      countDrop();
    } else if (pdu != null) {
      served.add(new Served(servedNanos, pdu));
    }
  }

  @Override
  void catchUp(long nowNanos) {
    if (box != null) {
      box.runUntil(nowNanos);
    }
    while (!served.isEmpty() && served.element().nanos <= nowNanos) {
      Served next = served.remove();
      sampler.take(next.pdu, next.nanos);
    }
  }

  @Override
  void look(Member member, long nowNanos, Errors into) {
    sampler.look(member, nowNanos, into);
  }
}
