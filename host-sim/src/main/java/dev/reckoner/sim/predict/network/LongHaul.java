package dev.reckoner.sim.predict.network;

import java.util.SplittableRandom;

/** One direction of a link between sites. Its only station is the near site's gateway. */
public final class LongHaul implements Network {
  /** {@code loss} is the chance that any one packet is lost on the way. */
  public record Settings(double bandwidthMbps, long delayNanos, double loss, int queuePackets)
      implements Spec {
    @Override
    public Network build(Agenda agenda, int stations, SplittableRandom random) {
      return new LongHaul(this, agenda, random);
    }
  }

  private final Settings settings;
  private final Agenda agenda;
  private final SplittableRandom random;
  private final Line line;
  private final NetworkUsage usage = new NetworkUsage();

  private LongHaul(Settings settings, Agenda agenda, SplittableRandom random) {
    this.settings = settings;
    this.agenda = agenda;
    this.random = random;
    line = new Line(settings.queuePackets());
  }

  @Override
  public NetworkUsage usage() {
    return usage;
  }

  @Override
  public void send(int station, Packet packet) {
    long dataNanos = Network.transmitNanos(packet.bits(), settings.bandwidthMbps());
    long sentNanos = line.offer(agenda.nowNanos(), dataNanos);
    if (sentNanos != Line.FULL) {
      usage.usefulNanos += dataNanos;
    }
    if (sentNanos == Line.FULL || random.nextDouble() < settings.loss()) {
      usage.lose(packet, false);
    } else {
      agenda.at(sentNanos + settings.delayNanos(), packet::delivered);
    }
  }
}
