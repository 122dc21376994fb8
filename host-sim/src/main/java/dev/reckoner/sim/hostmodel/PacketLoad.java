package dev.reckoner.sim.hostmodel;

import dev.reckoner.math.Nanos;
import org.agrona.collections.LongArrayQueue;

/** The packets that reach a host, and the wake-ups that they cause. */
public final class PacketLoad {
  /** A packet this soon after the last finds the host still awake. */
  private static final long AWAKE_NANOS = 10_000;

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

  private final Peak packetsInSecond = new Peak(Nanos.SECOND);
  private final Peak packetPeak = new Peak(PEAK_NANOS);
  private final Peak wakeUpPeak = new Peak(PEAK_NANOS);
  private final Series packets = new Series();
  private final Series wakeUps = new Series();
  private long bytes;
  private long asleepAtNanos = -1;
  private boolean ended;

  void add(int length, long earliestNanos, long nanos) {
    boolean wakes = nanos > asleepAtNanos;
    asleepAtNanos = nanos + AWAKE_NANOS;
    packetsInSecond.add(earliestNanos, nanos);
    packetPeak.add(earliestNanos, nanos);
    if (wakes) {
      wakeUpPeak.add(earliestNanos, nanos);
    }
    if (!ended) {
      bytes += length;
      packets.add(nanos, 1);
      wakeUps.add(nanos, wakes ? 1 : 0);
    }
  }

  /** What comes after the traffic has ended counts toward the peaks only. */
  void endTotals() {
    ended = true;
  }

  public Series packets() {
    return packets;
  }

  public Series wakeUps() {
    return wakeUps;
  }

  public long bytes() {
    return bytes;
  }

  public int mostPacketsInOneSecond() {
    return packetsInSecond.most;
  }

  /** The rate over the busiest 200 ms. */
  public double peakPacketsPerSecond() {
    return packetPeak.perSecond();
  }

  public double peakWakeUpsPerSecond() {
    return wakeUpPeak.perSecond();
  }
}
