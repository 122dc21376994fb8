package dev.reckoner.capture;

import dev.reckoner.math.Nanos;
import java.util.Arrays;
import java.util.BitSet;

/** Joins IP fragments that come in any order, in bounded space. */
final class Reassembler {
  /** A datagram is given up once this many later ones have started. A power of two. */
  static final int MAX_DATAGRAMS = 256;

  /** As Linux does. Senders reuse IDs, so an old fragment must not finish a new datagram. */
  private static final long TIMEOUT_NANOS = 30 * Nanos.SECOND;

  private static final int MAX_BYTES = 65_535;
  private static final int UNIT_BYTES = 8;
  private static final int UNKNOWN = -1;

  private final Flaws flaws;
  private final Datagram[] ring = new Datagram[MAX_DATAGRAMS];
  private int newest;

  Reassembler(Flaws flaws) {
    this.flaws = flaws;
    Arrays.setAll(ring, index -> new Datagram());
  }

  static boolean isPossible(int position, int length, boolean last) {
    return length > 0 && position + length <= MAX_BYTES && (last || length % UNIT_BYTES == 0);
  }

  /** The datagram with that ID between that pair of addresses, started if need be. */
  Datagram find(long route, int id, long epochNanos) {
    for (int age = 0; age < MAX_DATAGRAMS; age++) {
      Datagram known = ring[(newest - age) & (MAX_DATAGRAMS - 1)];
      if (known.id == id
          && known.route == route
          && Math.abs(epochNanos - known.startNanos) <= TIMEOUT_NANOS) {
        return known;
      }
    }
    newest = (newest + 1) & (MAX_DATAGRAMS - 1);
    Datagram fresh = ring[newest];
    fresh.abandon();
    fresh.route = route;
    fresh.id = id;
    fresh.startNanos = epochNanos;
    return fresh;
  }

  void abandonAll() {
    for (Datagram datagram : ring) {
      datagram.abandon();
    }
  }

  /** One datagram under assembly, from its UDP header on. */
  final class Datagram {
    private final BitSet unitsReceived = new BitSet();
    private byte[] bytes = new byte[0];
    private long route;
    private int id;
    private long startNanos;
    private int length = UNKNOWN;

    /** It was whole once. A mirror port shows fragments twice, and the spare ones are no loss. */
    private boolean delivered;

    /** Returns whether this fragment makes the datagram whole. */
    boolean add(int position, boolean last, byte[] from, int at, int count) {
      int end = position + count;
      if (end > bytes.length) {
        bytes = Arrays.copyOf(bytes, Integer.highestOneBit(end) * 2);
      }
      if (contradicts(position, end, last, from, at)) {
        abandon();
      }
      System.arraycopy(from, at, bytes, position, count);
      unitsReceived.set(units(position), units(end));
      if (last) {
        length = end;
      }
      if (length == UNKNOWN || unitsReceived.nextClearBit(0) < units(length)) {
        return false;
      }
      delivered = true;
      unitsReceived.clear();
      return true;
    }

    byte[] bytes() {
      return bytes;
    }

    int length() {
      return length;
    }

    /** Whether the fragment must belong to another datagram with the same ID. */
    private boolean contradicts(int position, int end, boolean last, byte[] from, int at) {
      if (length == UNKNOWN) {
        if (last && unitsReceived.length() > units(end)) {
          return true;
        }
      } else if (last ? end != length : end > length) {
        return true;
      }
      for (int start = position; start < end; start += UNIT_BYTES) {
        int stop = Math.min(start + UNIT_BYTES, end);
        if ((delivered || unitsReceived.get(start / UNIT_BYTES))
            && !Arrays.equals(
                bytes, start, stop, from, at + start - position, at + stop - position)) {
          return true;
        }
      }
      return false;
    }

    private void abandon() {
      if (!delivered && !unitsReceived.isEmpty()) {
        flaws.add(Flaw.INCOMPLETE);
      }
      unitsReceived.clear();
      length = UNKNOWN;
      delivered = false;
    }
  }

  private static int units(int bytes) {
    return (bytes + UNIT_BYTES - 1) / UNIT_BYTES;
  }
}
