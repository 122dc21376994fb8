package dev.reckoner.disfeed;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.interest.Interest;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.world.Entity;
import dev.reckoner.world.Origin;

/** Sends the first PDU of a lane, after whatever the host needs to make sense of it. */
final class PduSender {
  private final CoupledPairs pairs = new CoupledPairs();
  private final Lanes lanes;
  private final EntityStates states;
  private final Interest interest;
  private final Origin host;
  private final Outbox outbox;
  private final Books books;

  PduSender(
      Lanes lanes,
      EntityStates states,
      Interest interest,
      Origin host,
      Outbox outbox,
      Books books) {
    this.lanes = lanes;
    this.states = states;
    this.interest = interest;
    this.host = host;
    this.outbox = outbox;
    this.books = books;
  }

  /** Two if the queue's first record is a coupled pair, and otherwise one. */
  static int pdusOfFirst(RecordQueue queue) {
    return queue.length() > Pdu.length(queue.data(), queue.offset()) ? 2 : 1;
  }

  /** Sends the lane's first PDU or one that must precede it; false if the cap allows neither. */
  boolean sendNext(Lane lane, Access access, long nowNanos) {
    RecordQueue queue = lanes.queue(lane);
    byte[] data = queue.data();
    int at = queue.offset();
    int type = Pdu.type(data, at);
    if (Pdu.isEntityState(type)) {
      return pdusOfFirst(queue) == 2
          ? sendCoupledState(lane, access, nowNanos)
          : sendStray(lane, access, nowNanos);
    }
    if (lane == Lane.FOLLOWERS) {
      return sendFirst(lane, access, nowNanos);
    }
    if (type == Pdu.SIGNAL && Radios.isNamedBy(data, at)) {
      lanes.promoteTransmitters(Radios.key(data, at), queue.tag());
    }
    int named =
        lane == Lane.EVENTS ? PduClass.entitiesNamed(type) : PduClass.namesOriginator(type) ? 1 : 0;
    int idsEnd = Math.min(Pdu.length(data, at), EntityStatePdu.ID + named * Pdu.ID_BYTES);
    for (int id = EntityStatePdu.ID; id + Pdu.ID_BYTES <= idsEnd; id += Pdu.ID_BYTES) {
      long key = Pdu.entityKey(data, at, id);
      int lacked = states.lacked(key);
      if (lacked != HostModel.NONE) {
        boolean sent = states.send(lacked, access, nowNanos);
        if (sent && lane == Lane.EVENTS) {
          lanes.promoteEmissions(key, queue.tag());
        }
        return sent;
      }
      if (lanes.hasFollowerOf(key)) {
        return sendFirst(Lane.FOLLOWERS, access, nowNanos);
      }
    }
    return sendFirst(lane, access, nowNanos);
  }

  private boolean sendFirst(Lane lane, Access access, long nowNanos) {
    RecordQueue queue = lanes.queue(lane);
    if (!outbox.offer(queue.data(), queue.offset(), queue.length(), access, nowNanos)) {
      return false;
    }
    books.sent(queue.data(), queue.offset(), nowNanos);
    if (queue.tag() == Lanes.GENERATED) {
      books.count(HostFigure.PDUS_GENERATED, 1);
      lanes.removeFirst(lane);
    } else {
      delivered(lane, pdusOfFirst(queue), nowNanos);
    }
    return true;
  }

  private void delivered(Lane lane, int pdus, long nowNanos) {
    RecordQueue queue = lanes.queue(lane);
    books.settle(pdus, HostFigure.PDUS_DELIVERED);
    books.waited(
        PduClass.of(queue.data(), queue.offset(), Pdu.length(queue.data(), queue.offset())),
        queue.time(),
        nowNanos);
    if (nowNanos - queue.time() > DisFeed.LONGEST_WAIT_NANOS) {
      books.count(HostFigure.PDUS_OVERDUE, pdus);
    }
    lanes.removeFirst(lane);
  }

  /** A stray is out of date once its entity is in the table. */
  private boolean sendStray(Lane lane, Access access, long nowNanos) {
    RecordQueue queue = lanes.queue(lane);
    if (states.find(EntityStatePdu.key(queue.data(), queue.offset())) == null) {
      return sendFirst(lane, access, nowNanos);
    }
    books.settle(1, HostFigure.PDUS_COALESCED);
    lanes.removeFirst(lane);
    return true;
  }

  /** Sends a queued Attribute PDU behind its entity's state as of now. */
  private boolean sendCoupledState(Lane lane, Access access, long nowNanos) {
    RecordQueue queue = lanes.queue(lane);
    Entity entity = states.find(EntityStatePdu.key(queue.data(), queue.offset()));
    byte[] pair = states.written();
    boolean sent;
    if (entity != null && interest.delivers(entity.slot())) {
      int length = pairs.behindNewerState(queue, pair, states.write(entity, nowNanos));
      sent = states.sendWritten(entity, length, access, nowNanos);
    } else {
      // An Update cannot bring back an entity that has gone.
      boolean harmless =
          entity == null
              ? Pdu.type(queue.data(), queue.offset()) == Pdu.ENTITY_STATE_UPDATE
              : entity.isFrom(host);
      int length =
          harmless ? CoupledPairs.asItCame(queue, pair) : CoupledPairs.deactivated(queue, pair);
      sent = outbox.offer(pair, 0, length, access, nowNanos);
    }
    if (sent) {
      delivered(lane, 1, nowNanos);
    }
    return sent;
  }
}
