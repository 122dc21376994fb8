package dev.reckoner.box;

import dev.reckoner.dis.Endpoint;

/** The last few thousand datagrams from the LAN, by their content. */
final class RecentDatagrams {
  private static final int SIZE = 4096;

  private final long[] hashes = new long[SIZE];
  private final long[] sources = new long[SIZE];
  private final long[] heardAtNanos = new long[SIZE];
  private long added;

  void add(long hash, long source, long nowNanos) {
    int at = (int) added++ & (SIZE - 1);
    hashes[at] = hash;
    sources[at] = source;
    heardAtNanos[at] = nowNanos;
  }

  /** Who has sent this datagram since the given time, or {@link Endpoint#UNKNOWN}. */
  long sourceOf(long hash, long sinceNanos) {
    for (long back = added - 1; back >= Math.max(0, added - SIZE); back--) {
      int at = (int) back & (SIZE - 1);
      if (heardAtNanos[at] < sinceNanos) {
        break;
      }
      if (hashes[at] == hash) {
        return sources[at];
      }
    }
    return Endpoint.UNKNOWN;
  }
}
