package dev.reckoner.sim.network;

import java.util.SplittableRandom;

/** One direction of a link between sites. Its only station is the near site's gateway. */
public final class LongHaul implements Network {
  /** {@code loss} is the chance that any one packet is lost on the way. */
  public record Settings(double bandwidthMbps, long delayNanos, double loss, int queuePackets)
      implements Spec {
    @Override
    public Network build(Events events, int stations, SplittableRandom random) {
      return new LongHaul(this, events, random);
    }
  }

  private final Settings settings;
  private final Events events;
  private final SplittableRandom random;
  private final Line line;
  private final Usage usage = new Usage();

  private LongHaul(Settings settings, Events events, SplittableRandom random) {
    this.settings = settings;
    this.events = events;
    this.random = random;
    line = new Line(settings.queuePackets());
  }

  @Override
  public Usage usage() {
    return usage;
  }

  @Override
  public void send(int station, Packet packet) {
    long dataNanos = Network.transmitNanos(packet.bits(), settings.bandwidthMbps());
    long sentNanos = line.offer(events.nowNanos(), dataNanos);
    if (sentNanos != Line.FULL) {
      usage.usefulNanos += dataNanos;
    }
    if (sentNanos == Line.FULL || random.nextDouble() < settings.loss()) {
      usage.lose(packet, false);
    } else {
      events.at(sentNanos + settings.delayNanos(), packet::delivered);
    }
  }
}
