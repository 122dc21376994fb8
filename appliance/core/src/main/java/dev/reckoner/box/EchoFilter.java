package dev.reckoner.box;

import dev.reckoner.dis.Bytes;
import dev.reckoner.math.Nanos;
import org.agrona.collections.LongHashSet;

/** Remembers the hosts' recent PDUs by their content, to know them if the LAN sends them back. */
final class EchoFilter {
  /** A PDU is remembered for at least this long, unless so many more come that two sets fill. */
  private static final long KEPT_NANOS = 5 * Nanos.SECOND;

  private static final int MAX_PER_SET = 1 << 17;

  private LongHashSet newer = new LongHashSet();
  private LongHashSet older = new LongHashSet();
  private long swappedAtNanos;
  private long forgottenAtNanos;

  void remember(byte[] data, int at, int length, long nowNanos) {
    age(nowNanos);
    newer.add(hash(data, at, length));
    forgottenAtNanos = nowNanos + KEPT_NANOS;
  }

  boolean isEcho(byte[] data, int at, int length, long nowNanos) {
    if (nowNanos >= forgottenAtNanos) {
      return false;
    }
    long hash = hash(data, at, length);
    return newer.contains(hash) || older.contains(hash);
  }

  private void age(long nowNanos) {
    if (nowNanos - swappedAtNanos >= KEPT_NANOS || newer.size() >= MAX_PER_SET) {
      LongHashSet emptied = older;
      emptied.clear();
      if (nowNanos >= forgottenAtNanos) {
        newer.clear();
      }
      older = newer;
      newer = emptied;
      swappedAtNanos = nowNanos;
    }
  }

  private static long hash(byte[] data, int at, int length) {
    // The last word overlaps the one before; a PDU is never shorter than a word.
    long hash = mix(length, Bytes.i64(data, at + length - Long.BYTES));
    for (int word = at; word + Long.BYTES < at + length; word += Long.BYTES) {
      hash = mix(hash, Bytes.i64(data, word));
    }
    return hash;
  }

  private static long mix(long hash, long word) {
    long product = (hash ^ word) * 0x9E37_79B9_7F4A_7C15L;
    return product ^ (product >>> 29);
  }
}
