package dev.reckoner.metrics;

/** Counts what one host is sent: datagrams or frames, and what they take on its cable. */
public final class SentTraffic {
  private final FigureValues<HostFigure> counters;
  private final RateMeter packetRate = new RateMeter();
  private final RateMeter cableRate = new RateMeter();
  private final RateMeter byteRate = new RateMeter();

  public SentTraffic(FigureValues<HostFigure> counters) {
    this.counters = counters;
  }

  /** Counts a datagram or a frame that is on its way. */
  public void add(int bytes, int cablePackets, long nowNanos) {
    counters.increment(HostFigure.PACKETS);
    counters.add(HostFigure.CABLE_PACKETS, cablePackets);
    counters.add(HostFigure.BYTES_SENT, bytes);
    packetRate.add(nowNanos, 1);
    cableRate.add(nowNanos, cablePackets);
    byteRate.add(nowNanos, bytes);
  }

  /** Counts a datagram that the network would not take. It has used the cap all the same. */
  public void addFailure(long nowNanos) {
    counters.increment(HostFigure.SEND_FAILURES);
    packetRate.add(nowNanos, 1);
  }

  public long packetsPerSecond(long nowNanos) {
    return packetRate.perSecond(nowNanos);
  }

  public long bytesPerSecond(long nowNanos) {
    return byteRate.perSecond(nowNanos);
  }

  public void updateGauges(long nowNanos) {
    counters.set(HostFigure.PACKETS_PER_SECOND, packetRate.perSecond(nowNanos));
    counters.set(HostFigure.CABLE_PACKETS_PER_SECOND, cableRate.perSecond(nowNanos));
  }
}
