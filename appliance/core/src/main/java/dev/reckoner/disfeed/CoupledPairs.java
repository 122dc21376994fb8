package dev.reckoner.disfeed;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.EntityStateUpdatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;

/** Rewrites an entity's state that waited in a queue with its Attribute PDU. */
final class CoupledPairs {
  private final PduCursor cursor = new PduCursor();

  /**
   * Appends the queued pair's Attribute PDU to the newer state at the start of {@code out}, and
   * returns the length. If that would not fit a datagram, it writes the pair as it came.
   */
  int behindNewerState(RecordQueue queue, byte[] out, int stateLength) {
    cursor.reset(queue.data(), queue.offset(), queue.length());
    cursor.next();
    cursor.next();
    if (stateLength + cursor.length() > Pdu.MAX_DATAGRAM_BYTES) {
      return asItCame(queue, out);
    }
    Pdu.putCoupled(out, 0, true);
    System.arraycopy(queue.data(), cursor.at(), out, stateLength, cursor.length());
    return stateLength + cursor.length();
  }

  /** Writes the pair of an entity that has gone meanwhile, so that it does not bring that back. */
  static int deactivated(RecordQueue queue, byte[] out) {
    int length = asItCame(queue, out);
    int at =
        Pdu.type(out, 0) == Pdu.ENTITY_STATE
            ? EntityStatePdu.APPEARANCE
            : EntityStateUpdatePdu.APPEARANCE;
    Bytes.putI32(out, at, Bytes.i32(out, at) | EntityStatePdu.DEACTIVATED);
    return length;
  }

  static int asItCame(RecordQueue queue, byte[] out) {
    System.arraycopy(queue.data(), queue.offset(), out, 0, queue.length());
    return queue.length();
  }
}
