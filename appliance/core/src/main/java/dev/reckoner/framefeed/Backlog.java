package dev.reckoner.framefeed;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.dis.PduClass;
import dev.reckoner.feed.Removal;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.Delays;
import dev.reckoner.world.Entity;
import java.nio.ByteBuffer;
import org.agrona.collections.LongArrayList;

/** The removals and the PDUs that wait for a host's next frame. */
final class Backlog {
  /** The state of emitters that the host has missed. It goes first, since the rest may need it. */
  private final RecordQueue states = new RecordQueue(FrameFeed.MAX_STATE_BYTES);

  private final RecordQueue pdus = new RecordQueue(FrameFeed.MAX_BACKLOG_BYTES);

  /** Two numbers for each entity that has gone: its key, then its slot and reason. */
  private final LongArrayList removals = new LongArrayList();

  private int deactivations;
  private int pduBytes;
  private int shots;

  void addRemoval(Entity entity, Removal why) {
    removals.addLong(entity.key());
    removals.addLong((long) entity.slot() << Byte.SIZE | why.code());
    deactivations += why == Removal.DEACTIVATED ? 1 : 0;
  }

  /** Returns false if there is no room. */
  boolean addPdu(byte[] data, int at, int length, long nowNanos) {
    if (!pdus.offer(nowNanos, 0, data, at, length)) {
      return false;
    }
    pduBytes += FrameFormat.pduBytes(length);
    shots += ShotRecords.isShot(data, at, length) ? 1 : 0;
    return true;
  }

  /** Returns false if there is no room. */
  boolean addState(byte[] data, int at, int length) {
    boolean added = states.offer(0, 0, data, at, length);
    pduBytes += added ? FrameFormat.pduBytes(length) : 0;
    return added;
  }

  /** When the oldest PDU came. */
  long sinceNanos() {
    return pdus.isEmpty() ? Nanos.NEVER : pdus.time();
  }

  int removals() {
    return removals.size() / 2;
  }

  /** What the PDUs take in a frame. */
  int pduBytes() {
    return pduBytes;
  }

  int shots() {
    return shots;
  }

  void showPdus(RecordQueue.Visitor visitor) {
    pdus.forEach(visitor);
  }

  /**
   * Writes the removals after the header, and the PDUs at the frame's end. Returns how many PDUs
   * that delivers, counting each deactivation as one.
   */
  int writeAndClear(FrameWriter frame, Delays delays, long nowNanos) {
    ByteBuffer out = frame.buffer();
    int delivered = deactivations + pdus.size();
    out.putInt(FrameFormat.HEADER_REMOVALS, removals())
        .putInt(FrameFormat.HEADER_PDUS, states.size() + pdus.size());
    for (int i = 0, at = FrameFormat.HEADER_BYTES; i < removals.size(); i += 2) {
      long slotAndReason = removals.getLong(i + 1);
      at =
          FrameRecords.removal(
              out,
              at,
              (int) (slotAndReason >>> Byte.SIZE),
              removals.getLong(i),
              (byte) slotAndReason);
    }
    for (; !states.isEmpty(); states.remove()) {
      writeFirst(states, frame);
    }
    for (; !pdus.isEmpty(); pdus.remove()) {
      delays.record(PduClass.of(pdus.data(), pdus.offset(), pdus.length()), pdus.time(), nowNanos);
      writeFirst(pdus, frame);
    }
    removals.clear();
    deactivations = pduBytes = shots = 0;
    return delivered;
  }

  private static void writeFirst(RecordQueue queue, FrameWriter frame) {
    FrameRecords.pdu(
        frame.buffer(),
        frame.add(FrameFormat.pduBytes(queue.length())),
        queue.data(),
        queue.offset(),
        queue.length());
  }
}
