package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.dis.TransmitterPdu;
import dev.reckoner.math.Nanos;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.agrona.collections.Long2LongHashMap;

/**
 * Matches the PDUs that reach a host with those on the LAN, for the delay of each class and the
 * losses of voice. It asks the box nothing.
 */
public final class Deliveries {
  /** A PDU that has not come after this long is lost. */
  static final long PATIENCE_NANOS = 60 * Nanos.SECOND;

  private record Awaited(long sentNanos, Runnable onArrival) {}

  private final EventMatcher events = new EventMatcher();
  private final Calls calls = new Calls();
  private final Map<PduClass, Waits> waits = new EnumMap<>(PduClass.class);

  /** By a hash of the PDU, the oldest first. */
  private final Map<Long, Awaited> awaited = new LinkedHashMap<>();

  /** By entity, the time of the newest report that no state at the host has followed. */
  private final Long2LongHashMap reportedNanos = new Long2LongHashMap(Nanos.NEVER);

  public Deliveries() {
    waits.put(PduClass.EVENT, events.waits());
  }

  /** Takes a sound PDU that is on the LAN, and that the host should get. */
  public void offer(byte[] data, int at, int length, long nanos) {
    if (Pdu.length(data, at) == 0) {
      offer(withItsLength(data, at, length), 0, length, nanos);
      return;
    }
    switch (PduClass.of(data, at, length)) {
      case EVENT -> events.expect(Arrays.copyOfRange(data, at, at + length), nanos);
      case STATE -> reportedNanos.put(EntityStatePdu.key(data, at), nanos);
      case VOICE -> {
        // Identical packets cannot be told apart, so those in flight together count as one.
        if (!awaited.containsKey(Bytes.hash(data, at, length))) {
          await(data, at, length, nanos, calls.offer(RadioId.of(data, at), nanos));
        }
      }
      case EMISSION, DATA -> await(data, at, length, nanos, () -> {});
    }
    if (Pdu.type(data, at) == Pdu.TRANSMITTER
        && length >= TransmitterPdu.BYTES
        && TransmitterPdu.state(data, at) != TransmitterPdu.TRANSMITTING) {
      calls.unkey(RadioId.of(data, at));
    }
  }

  /** The box fills in a length field of 0, and the PDU must still be known when it comes. */
  private static byte[] withItsLength(byte[] data, int at, int length) {
    byte[] pdu = Arrays.copyOfRange(data, at, at + length);
    Pdu.putLength(pdu, 0, length);
    return pdu;
  }

  private void await(byte[] data, int at, int length, long nanos, Runnable onArrival) {
    Iterator<Awaited> oldest = awaited.values().iterator();
    while (oldest.hasNext() && nanos - oldest.next().sentNanos > PATIENCE_NANOS) {
      oldest.remove();
    }
    long hash = Bytes.hash(data, at, length);
    awaited.remove(hash);
    awaited.put(hash, new Awaited(nanos, onArrival));
  }

  /** Takes a sound PDU that has reached the host. One that was never offered is ignored. */
  public void receive(byte[] data, int at, int length, long nanos) {
    if (Pdu.length(data, at) == 0) {
      receive(withItsLength(data, at, length), 0, length, nanos);
      return;
    }
    PduClass pduClass = PduClass.of(data, at, length);
    switch (pduClass) {
      case EVENT -> events.receive(data, at, length, nanos);
      case STATE -> {
        long sentNanos = reportedNanos.remove(EntityStatePdu.key(data, at));
        if (sentNanos != Nanos.NEVER) {
          waits(pduClass).add(nanos - sentNanos);
        }
      }
      case VOICE, EMISSION, DATA -> {
        Awaited pdu = awaited.remove(Bytes.hash(data, at, length));
        if (pdu != null) {
          waits(pduClass).add(nanos - pdu.sentNanos);
          pdu.onArrival.run();
        }
      }
    }
  }

  /** A frame brings the state of every entity. */
  void receiveFrame(long nanos) {
    Waits states = waits(PduClass.STATE);
    reportedNanos.forEachLong((key, sentNanos) -> states.add(nanos - sentNanos));
    reportedNanos.clear();
  }

  /** Stops waiting for the state of an entity that the host has lost. */
  void forget(long key) {
    reportedNanos.remove(key);
  }

  /** How many PDUs of the last minute have not come, other than events and states. */
  public int missing() {
    return awaited.size();
  }

  public EventMatcher events() {
    return events;
  }

  public Calls calls() {
    return calls;
  }

  public Waits waits(PduClass pduClass) {
    return waits.computeIfAbsent(pduClass, unused -> new Waits());
  }
}
