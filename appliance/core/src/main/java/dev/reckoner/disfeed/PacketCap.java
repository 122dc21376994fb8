package dev.reckoner.disfeed;

import dev.reckoner.math.Nanos;
import java.util.Arrays;

/** Allows at most so many packets in any one second, and at most a burst of them back to back. */
public final class PacketCap {
  /** A little over a second, so that jitter on the way cannot crowd the host's own second. */
  private static final long WINDOW_NANOS = Nanos.SECOND + 5 * Nanos.MILLISECOND;

  private final long nanosPerPacket;
  private final int burst;

  /** When each of the last {@code perSecond} packets went, the oldest at {@link #oldest}. */
  private final long[] sentAtNanos;

  private int oldest;

  /** When the bucket of burst tokens was, or will be, empty. */
  private long emptyAtNanos = -Nanos.NEVER;

  public PacketCap(int perSecond, int burst) {
    this.burst = burst;
    nanosPerPacket = WINDOW_NANOS / perSecond;
    sentAtNanos = new long[perSecond];
    Arrays.fill(sentAtNanos, -Nanos.NEVER);
  }

  /** A new cap that counts what was sent under this one. */
  PacketCap changedTo(int perSecond, int newBurst) {
    PacketCap changed = new PacketCap(perSecond, newBurst);
    for (int i = 0; i < sentAtNanos.length; i++) {
      changed.remember(sentAtNanos[(oldest + i) % sentAtNanos.length]);
    }
    changed.emptyAtNanos = emptyAtNanos;
    return changed;
  }

  /** The earliest time at which this many packets, up to the burst, may go together. */
  public long allowsAtNanos(int packets) {
    return allowsAtNanos(packets, packets);
  }

  /** The earliest time at which so many packets are left of the burst, and of the second. */
  long allowsAtNanos(int ofBurst, int ofSecond) {
    long leavesWindowNanos =
        sentAtNanos[(oldest + ofSecond - 1) % sentAtNanos.length] + WINDOW_NANOS;
    return Math.max(emptyAtNanos + ofBurst * nanosPerPacket, leavesWindowNanos);
  }

  /** The rate that a cap of so many allows in the long run. */
  static double steadyPerSecond(int perSecond) {
    return perSecond / Nanos.toSeconds(WINDOW_NANOS);
  }

  public void spend(long nowNanos) {
    emptyAtNanos = Math.max(emptyAtNanos, nowNanos - burst * nanosPerPacket) + nanosPerPacket;
    remember(nowNanos);
  }

  private void remember(long nanos) {
    sentAtNanos[oldest] = nanos;
    oldest = oldest + 1 == sentAtNanos.length ? 0 : oldest + 1;
  }

  /** Corrects the time of the last few packets to when they really left. */
  void leftAt(int packets, long nanos) {
    for (int back = 1; back <= Math.min(packets, sentAtNanos.length); back++) {
      sentAtNanos[Math.floorMod(oldest - back, sentAtNanos.length)] = nanos;
    }
  }
}
