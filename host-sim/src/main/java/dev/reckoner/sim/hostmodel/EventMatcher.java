package dev.reckoner.sim.hostmodel;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;

/** Matches the events that reach a host with those on the LAN: byte for byte, and in order. */
public final class EventMatcher {
  private record Awaited(ByteBuffer pdu, long sentNanos) {}

  private final ArrayDeque<Awaited> awaited = new ArrayDeque<>();
  private final Waits waits = new Waits();
  private long offered;

  void expect(byte[] pdu, long nanos) {
    while (!awaited.isEmpty() && nanos - awaited.element().sentNanos > Deliveries.PATIENCE_NANOS) {
      awaited.remove();
    }
    awaited.add(new Awaited(ByteBuffer.wrap(pdu), nanos));
    offered++;
  }

  /** Events that this one has overtaken are lost. A PDU that nobody awaits is ignored. */
  void receive(byte[] data, int at, int length, long nanos) {
    ByteBuffer pdu = ByteBuffer.wrap(data, at, length);
    if (awaited.stream().noneMatch(event -> event.pdu.equals(pdu))) {
      return;
    }
    Awaited event = awaited.remove();
    while (!event.pdu.equals(pdu)) {
      event = awaited.remove();
    }
    waits.add(nanos - event.sentNanos);
  }

  /** Events on the LAN that the host's filters ask for. */
  public long offered() {
    return offered;
  }

  public long delivered() {
    return waits.count();
  }

  Waits waits() {
    return waits;
  }
}
