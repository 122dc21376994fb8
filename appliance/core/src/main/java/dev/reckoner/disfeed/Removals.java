package dev.reckoner.disfeed;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.world.Entity;
import dev.reckoner.world.Origin;

/**
 * The final PDUs of entities that a DIS host must let go: under a cap, one for each that it knew.
 */
final class Removals {
  /** Each record's tag is 1 if it is the sender's own deactivation, and 0 if the box made it. */
  private final RecordQueue queue = new RecordQueue(Integer.MAX_VALUE);

  private final EntityStates states;
  private final Origin host;
  private final Outbox outbox;
  private final Books books;

  Removals(EntityStates states, Origin host, Outbox outbox, Books books) {
    this.states = states;
    this.host = host;
    this.outbox = outbox;
    this.books = books;
  }

  boolean add(Entity entity, boolean isSendersOwn, long nowNanos) {
    int length = states.write(entity, nowNanos);
    EntityStatePdu.setAppearanceBits(states.written(), 0, EntityStatePdu.DEACTIVATED);
    return queue.offer(nowNanos, isSendersOwn ? 1 : 0, states.written(), 0, length);
  }

  /** When the first that is still needed was queued, or {@link Nanos#NEVER}. */
  long waitingSinceNanos() {
    // An ID that has come back, and been sent or taken over by the host, must not be removed.
    for (; !queue.isEmpty(); queue.remove()) {
      Entity again = states.find(firstKey());
      if (again == null || !(states.isKnown(again.slot()) || again.isFrom(host))) {
        return queue.time();
      }
      books.settle((int) queue.tag(), HostFigure.PDUS_COALESCED);
    }
    return Nanos.NEVER;
  }

  /** Call when {@link #waitingSinceNanos} has found one. False if the cap does not allow it now. */
  boolean sendFirst(Access access, long nowNanos) {
    int returned = queue.tag() == 0 ? states.lacked(firstKey()) : HostModel.NONE;
    if (returned != HostModel.NONE) {
      // The host need never learn that it was out.
      return states.send(returned, access, nowNanos);
    }
    if (!outbox.offer(queue.data(), queue.offset(), queue.length(), access, nowNanos)) {
      return false;
    }
    books.settle((int) queue.tag(), HostFigure.PDUS_DELIVERED);
    books.count(HostFigure.PDUS_GENERATED, 1 - (int) queue.tag());
    queue.remove();
    return true;
  }

  private long firstKey() {
    return EntityStatePdu.key(queue.data(), queue.offset());
  }
}
