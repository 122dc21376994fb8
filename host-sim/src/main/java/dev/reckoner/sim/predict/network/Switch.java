package dev.reckoner.sim.predict.network;

import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Full-duplex, store-and-forward Ethernet. Each station has its own uplink. DIS is broadcast, so
 * every output port carries nearly the same packets, and one port that carries all stands for them.
 */
public final class Switch implements Network {
  /** The queue size is that of each uplink and of each output port. */
  public record Settings(double bandwidthMbps, int queuePackets) implements Spec {
    @Override
    public Network build(Agenda agenda, int stations, SplittableRandom random) {
      return new Switch(this, agenda, stations);
    }
  }

  /** The preamble and the gap between frames. */
  private static final int FRAMING_BITS = 64 + 96;

  private final Agenda agenda;
  private final double bandwidthMbps;
  private final long framingNanos;
  private final Line[] uplinks;
  private final Line port;
  private final NetworkUsage usage = new NetworkUsage();

  private Switch(Settings settings, Agenda agenda, int stations) {
    this.agenda = agenda;
    bandwidthMbps = settings.bandwidthMbps();
    framingNanos = Network.transmitNanos(FRAMING_BITS, bandwidthMbps);
    uplinks =
        Stream.generate(() -> new Line(settings.queuePackets()))
            .limit(stations)
            .toArray(Line[]::new);
    port = new Line(settings.queuePackets());
  }

  @Override
  public NetworkUsage usage() {
    return usage;
  }

  @Override
  public void send(int station, Packet packet) {
    long dataNanos = Network.transmitNanos(packet.bits(), bandwidthMbps);
    long storedNanos = uplinks[station].offer(agenda.nowNanos(), dataNanos + framingNanos);
    if (storedNanos == Line.FULL) {
      usage.lose(packet, true);
    } else {
      agenda.at(storedNanos, () -> forward(packet, dataNanos));
    }
  }

  private void forward(Packet packet, long dataNanos) {
    long sentNanos = port.offer(agenda.nowNanos(), dataNanos + framingNanos);
    if (sentNanos == Line.FULL) {
      usage.lose(packet, false);
      return;
    }
    usage.usefulNanos += dataNanos;
    usage.arbitrationNanos += framingNanos;
    agenda.at(sentNanos, packet::delivered);
  }
}
