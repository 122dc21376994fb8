package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.Cable;
import dev.reckoner.math.Nanos;
import org.agrona.collections.LongArrayQueue;

/**
 * The datagrams or frames that reach a host, the packets that they take on its cable, and the
 * wake-ups that they cause.
 */
public final class PacketLoad {
  private static final long PEAK_NANOS = 200 * Nanos.MILLISECOND;

  /** The most arrivals that certainly lay within one window, wherever it starts. */
  private static final class Peak {
    final long windowNanos;
    final LongArrayQueue arrivals = new LongArrayQueue();
    int most;

    Peak(long windowNanos) {
      this.windowNanos = windowNanos;
    }

    void add(long earliestNanos, long latestNanos) {
      while (!arrivals.isEmpty() && latestNanos - arrivals.peekLong() >= windowNanos) {
        arrivals.pollLong();
      }
      arrivals.addLong(earliestNanos);
      most = Math.max(most, arrivals.size());
    }

    double perSecond() {
      return most * (double) Nanos.SECOND / windowNanos;
    }
  }

  /** One thing that is counted at a host. */
  public static final class Count {
    private final Series series = new Series();
    private final Peak peak = new Peak(PEAK_NANOS);
    private final Peak second = new Peak(Nanos.SECOND);

    public Series series() {
      return series;
    }

    public long total() {
      return Math.round(series.total());
    }

    public int mostInOneSecond() {
      return second.most;
    }

    /** The rate over the busiest 200 ms. */
    public double peakPerSecond() {
      return peak.perSecond();
    }
  }

  private final Count messages = new Count();
  private final Count cablePackets = new Count();
  private final Count wakeUps = new Count();
  private final Sleeper sleeper = new Sleeper();
  private long bytes;
  private boolean ended;

  /** Takes a datagram that arrived some time from {@code earliestNanos} to {@code nanos}. */
  void addDatagram(int length, long earliestNanos, long nanos) {
    add(length, Cable.packetsOfDatagram(length), earliestNanos, nanos);
  }

  public void addFrame(int length, long nanos) {
    add(length, Cable.packetsOfFrame(length), nanos, nanos);
  }

  private void add(int length, int packets, long earliestNanos, long nanos) {
    bytes += ended ? 0 : length;
    add(messages, 1, earliestNanos, nanos);
    add(cablePackets, packets, earliestNanos, nanos);
    add(wakeUps, sleeper.wakesAt(nanos) ? 1 : 0, earliestNanos, nanos);
  }

  private void add(Count count, int amount, long earliestNanos, long nanos) {
    for (int i = 0; i < amount; i++) {
      count.peak.add(earliestNanos, nanos);
      count.second.add(earliestNanos, nanos);
    }
    if (!ended) {
      count.series.add(nanos, amount);
    }
  }

  /** What comes after the traffic has ended counts toward the peaks only. */
  void endTotals() {
    ended = true;
  }

  /** Datagrams or frames. */
  public Count messages() {
    return messages;
  }

  public Count cablePackets() {
    return cablePackets;
  }

  public Count wakeUps() {
    return wakeUps;
  }

  public long bytes() {
    return bytes;
  }
}
