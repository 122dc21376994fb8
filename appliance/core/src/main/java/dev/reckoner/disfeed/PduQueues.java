package dev.reckoner.disfeed;

import static java.util.Objects.requireNonNull;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.dis.PduClass;
import dev.reckoner.math.Nanos;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** PDUs that wait for one host, a queue for each class, so that a flood fills only its own. */
final class PduQueues {
  static final int MAX_EVENT_BYTES = 8 << 20;
  static final int MAX_BYTES_PER_CLASS = 2 << 20;

  private static final int FEW_PDUS = 4;

  /** Radio and the like keep their order among themselves until they are this far behind. */
  private static final long IN_ORDER_NANOS = Nanos.SECOND;

  /** Each record's time is when it came, and its tag is its place in the order of arrival. */
  final RecordQueue events = new RecordQueue(MAX_EVENT_BYTES);

  private final Map<PduClass, RecordQueue> byClass = new EnumMap<>(Map.of(PduClass.EVENT, events));
  private final List<RecordQueue> passing = new ArrayList<>();
  private int maxPassingPdus;
  private long arrivals;
  private int turn;

  PduQueues() {
    for (PduClass pduClass :
        List.of(PduClass.VOICE, PduClass.STATE, PduClass.EMISSION, PduClass.DATA)) {
      RecordQueue queue = new RecordQueue(MAX_BYTES_PER_CLASS);
      byClass.put(pduClass, queue);
      passing.add(queue);
    }
  }

  /**
   * Voice or a radar's state is of no use long after, so those queues hold a few seconds' worth.
   */
  void reconfigure(DisHostSettings settings) {
    maxPassingPdus =
        settings.isCapped()
            ? Math.max(1024, 4 * settings.maxPacketsPerSecond())
            : Integer.MAX_VALUE;
  }

  boolean offer(PduClass pduClass, byte[] data, int at, int length, long nowNanos) {
    RecordQueue queue = requireNonNull(byClass.get(pduClass));
    return (pduClass == PduClass.EVENT || queue.size() < maxPassingPdus)
        && queue.offer(nowNanos, arrivals++, data, at, length);
  }

  /** Whether more than a few PDUs other than events are waiting. */
  boolean passingIsBusy() {
    int waiting = 0;
    for (int i = 0; i < passing.size(); i++) {
      waiting += passing.get(i).size();
    }
    return waiting >= FEW_PDUS;
  }

  /** The queue, other than events, whose first PDU should go next; null if all are empty. */
  @Nullable RecordQueue nextPassing(long nowNanos) {
    RecordQueue oldest = null;
    RecordQueue inTurn = null;
    for (int i = 0; i < passing.size(); i++) {
      RecordQueue queue = passing.get((turn + i) % passing.size());
      if (!queue.isEmpty()) {
        inTurn = inTurn == null ? queue : inTurn;
        oldest = oldest == null || queue.tag() < oldest.tag() ? queue : oldest;
      }
    }
    return oldest != null && nowNanos - oldest.time() > IN_ORDER_NANOS ? inTurn : oldest;
  }

  void removeFirst(RecordQueue queue) {
    queue.remove();
    int index = passing.indexOf(queue);
    turn = index < 0 ? turn : index + 1;
  }
}
