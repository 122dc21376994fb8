package dev.reckoner.disfeed;

import dev.reckoner.collections.RecordQueue;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.math.Nanos;
import java.util.stream.Stream;
import org.agrona.collections.Long2LongCounterMap;
import org.jspecify.annotations.Nullable;

/**
 * Holds the PDUs that wait for one host, and keeps each radio's Transmitters and Signals in order.
 */
@SuppressWarnings("EnumOrdinal") // One queue for each lane.
final class Lanes {
  /** The tag of a PDU that the box made. Any other's is its place in the order of arrival. */
  static final long GENERATED = -1;

  /** Enough for a ship's radars and IFF. More are a backlog, which must not hold an event up. */
  private static final int MOST_EMISSIONS_PROMOTED = 8;

  private static final Lane[] ALL = Lane.values();

  private final RecordQueue[] queues =
      Stream.of(ALL).map(lane -> new RecordQueue(lane.maxBytes)).toArray(RecordQueue[]::new);

  // By radio. These save a search of the lanes for nearly every Signal.
  private final Long2LongCounterMap transmittersWaiting = new Long2LongCounterMap(0);
  private final Long2LongCounterMap waitingAsData = new Long2LongCounterMap(0);

  private final RecordQueue.Picker promoter = this::promoteIfSought;
  private final RecordQueue.Visitor entityFinder = this::findEntity;
  private final RecordQueue.Visitor copyFinder = this::findCopy;
  private long arrivals;
  private boolean mayHoldCopies;

  // The search that is under way.
  private Lane searched = Lane.NEWS;
  private boolean seeksTransmitters;
  private long soughtKey;
  private long soughtContent;
  private int promoted;
  private boolean found;

  /** Each record's time is when it came. Take from it only by {@link #removeFirst}. */
  RecordQueue queue(Lane lane) {
    return queues[lane.ordinal()];
  }

  boolean has(Lane lane) {
    return !queue(lane).isEmpty();
  }

  /** Returns false if the lane is full. */
  boolean add(Lane lane, byte[] data, int at, int length, long nowNanos) {
    return add(lane, arrivals++, data, at, length, nowNanos);
  }

  private boolean add(Lane lane, long tag, byte[] data, int at, int length, long nowNanos) {
    boolean added = queue(lane).offer(nowNanos, tag, data, at, length);
    if (added) {
      tally(lane, data, at, 1);
    }
    return added;
  }

  /** The same for a state that the box made. */
  boolean addGenerated(Lane lane, byte[] data, int at, int length, long nowNanos) {
    return add(lane, GENERATED, data, at, length, nowNanos);
  }

  /** Call when the box is to make every state again, although some may be waiting here. */
  void expectCopies() {
    mayHoldCopies = holdsStates();
  }

  private boolean holdsStates() {
    return has(Lane.FOLLOWERS) || has(Lane.NEWS) || !transmittersWaiting.isEmpty();
  }

  /** Whether a PDU that says the same of an emitter or a radio is sure to be sent. */
  boolean holdsCopyOf(byte[] data, int at) {
    mayHoldCopies &= holdsStates();
    if (!mayHoldCopies) {
      return false;
    }
    soughtKey = EntityStatePdu.key(data, at);
    soughtContent = Repeats.content(data, at);
    found = false;
    queue(Lane.FOLLOWERS).forEach(copyFinder);
    queue(Lane.NEWS).forEach(copyFinder);
    if (Radios.isNamedBy(data, at) && hasDataOf(Radios.key(data, at))) {
      queue(Lane.DATA).forEach(copyFinder);
    }
    return found;
  }

  void removeFirst(Lane lane) {
    RecordQueue queue = queue(lane);
    tally(lane, queue.data(), queue.offset(), -1);
    queue.remove();
  }

  private void tally(Lane lane, byte[] data, int at, int change) {
    if ((lane == Lane.NEWS || lane == Lane.DATA) && Radios.isNamedBy(data, at)) {
      if (Pdu.type(data, at) == Pdu.TRANSMITTER) {
        transmittersWaiting.getAndAdd(Radios.key(data, at), change);
      }
      if (lane == Lane.DATA) {
        waitingAsData.getAndAdd(Radios.key(data, at), change);
      }
    }
  }

  /** Whether the radio has PDUs among the data, which its next Transmitter must not overtake. */
  boolean hasDataOf(long radio) {
    return waitingAsData.get(radio) > 0;
  }

  /** Makes followers of the radio's Transmitters that came before the PDU with this tag. */
  void promoteTransmitters(long radio, long beforeTag) {
    if (transmittersWaiting.get(radio) > 0) {
      promote(Lane.NEWS, true, radio, beforeTag);
    }
    if (transmittersWaiting.get(radio) > 0 && hasDataOf(radio)) {
      promote(Lane.DATA, true, radio, beforeTag);
    }
  }

  /** The same for the first few of an entity's Emission, IFF and Designator PDUs. */
  void promoteEmissions(long entityKey, long beforeTag) {
    promote(Lane.NEWS, false, entityKey, beforeTag);
  }

  private void promote(Lane from, boolean transmitters, long key, long beforeTag) {
    searched = from;
    seeksTransmitters = transmitters;
    soughtKey = key;
    promoted = 0;
    queue(from).removeIf(beforeTag, promoter);
  }

  private boolean promoteIfSought(long time, long tag, byte[] data, int at, int length) {
    int type = Pdu.type(data, at);
    boolean sought =
        seeksTransmitters
            ? type == Pdu.TRANSMITTER
                && Radios.isNamedBy(data, at)
                && Radios.key(data, at) == soughtKey
            : promoted < MOST_EMISSIONS_PROMOTED
                && PduClass.isEmission(type)
                && isOfSoughtEntity(data, at, length);
    if (!sought || !queue(Lane.FOLLOWERS).offer(time, tag, data, at, length)) {
      return false;
    }
    tally(searched, data, at, -1);
    promoted++;
    return true;
  }

  boolean hasFollowerOf(long entityKey) {
    soughtKey = entityKey;
    found = false;
    queue(Lane.FOLLOWERS).forEach(entityFinder);
    return found;
  }

  private void findEntity(byte[] data, int at, int length) {
    found |= isOfSoughtEntity(data, at, length);
  }

  private void findCopy(byte[] data, int at, int length) {
    found |= isOfSoughtEntity(data, at, length) && Repeats.content(data, at) == soughtContent;
  }

  private boolean isOfSoughtEntity(byte[] data, int at, int length) {
    return length >= EntityStatePdu.FORCE && EntityStatePdu.key(data, at) == soughtKey;
  }

  /** The lane whose first PDU came before all the others; null if none waits. */
  @Nullable Lane earliest() {
    Lane earliest = null;
    for (Lane lane : ALL) {
      if (has(lane) && (earliest == null || queue(lane).tag() < queue(earliest).tag())) {
        earliest = lane;
      }
    }
    return earliest;
  }

  /** When the lane's first PDU came, or {@link Nanos#NEVER}. */
  long waitingSinceNanos(Lane lane) {
    return has(lane) ? queue(lane).time() : Nanos.NEVER;
  }

  long waitingSinceNanos() {
    long sinceNanos = Nanos.NEVER;
    for (Lane lane : ALL) {
      sinceNanos = Math.min(sinceNanos, waitingSinceNanos(lane));
    }
    return sinceNanos;
  }
}
