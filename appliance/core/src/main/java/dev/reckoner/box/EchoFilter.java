package dev.reckoner.box;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.Pdu;
import dev.reckoner.math.Nanos;
import org.agrona.collections.Hashing;
import org.agrona.collections.LongHashSet;

/** Remembers the hosts' recent PDUs by their content, to know them if the LAN sends them back. */
final class EchoFilter {
  /** A PDU is remembered for at least this long, unless so many more come that two sets fill. */
  private static final long KEPT_NANOS = 5 * Nanos.SECOND;

  private static final int MAX_PER_SET = 1 << 17;

  private LongHashSet newer = new LongHashSet();
  private LongHashSet older = new LongHashSet();

  /** One bit for each originator that is remembered, which spares most PDUs the hash. */
  private long originators;

  private long swappedAtNanos;
  private long forgottenAtNanos;

  void remember(byte[] data, int at, int length, long nowNanos) {
    age(nowNanos);
    newer.add(Bytes.hash(data, at, length));
    originators |= originatorBit(data, at, length);
    forgottenAtNanos = nowNanos + KEPT_NANOS;
  }

  boolean isEcho(byte[] data, int at, int length, long nowNanos) {
    if (nowNanos >= forgottenAtNanos || (originators & originatorBit(data, at, length)) == 0) {
      return false;
    }
    long hash = Bytes.hash(data, at, length);
    return newer.contains(hash) || older.contains(hash);
  }

  private void age(long nowNanos) {
    if (nowNanos - swappedAtNanos >= KEPT_NANOS || newer.size() >= MAX_PER_SET) {
      LongHashSet emptied = older;
      emptied.clear();
      if (nowNanos >= forgottenAtNanos) {
        newer.clear();
        originators = 0;
      }
      older = newer;
      newer = emptied;
      swappedAtNanos = nowNanos;
    }
  }

  private static long originatorBit(byte[] data, int at, int length) {
    int siteAndApplication =
        length < Pdu.HEADER_BYTES + Integer.BYTES ? 0 : Bytes.i32(data, at + Pdu.HEADER_BYTES);
    return 1L << Hashing.hash(siteAndApplication);
  }
}
