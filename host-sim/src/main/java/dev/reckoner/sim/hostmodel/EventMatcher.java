package dev.reckoner.sim.hostmodel;

import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduClass;
import dev.reckoner.math.Nanos;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;

/** Matches the events that reach a host with those on the LAN: byte for byte, and in order. */
public final class EventMatcher {
  /** An event that has not come after this long is lost. */
  private static final long PATIENCE_NANOS = 60 * Nanos.SECOND;

  private record Awaited(ByteBuffer pdu, long sentNanos) {}

  private final ArrayDeque<Awaited> awaited = new ArrayDeque<>();
  private long offered;
  private long delivered;
  private long worstDelayNanos;

  static boolean isEvent(byte[] data, int at) {
    return PduClass.isEvent(Pdu.type(data, at));
  }

  void expect(byte[] pdu, long nanos) {
    while (!awaited.isEmpty() && nanos - awaited.element().sentNanos > PATIENCE_NANOS) {
      awaited.remove();
    }
    awaited.add(new Awaited(ByteBuffer.wrap(pdu), nanos));
    offered++;
  }

  /** Events that this one has overtaken are lost. A PDU that nobody awaits is ignored. */
  void receive(byte[] data, int at, int length, long nanos) {
    if (!isEvent(data, at)) {
      return;
    }
    ByteBuffer pdu = ByteBuffer.wrap(data, at, length);
    if (awaited.stream().noneMatch(event -> event.pdu.equals(pdu))) {
      return;
    }
    Awaited event = awaited.remove();
    while (!event.pdu.equals(pdu)) {
      event = awaited.remove();
    }
    delivered++;
    worstDelayNanos = Math.max(worstDelayNanos, nanos - event.sentNanos);
  }

  /** Events on the LAN that the host's filters ask for. */
  public long offered() {
    return offered;
  }

  public long delivered() {
    return delivered;
  }

  /** NaN if none was delivered. */
  public double worstDelayMs() {
    return delivered == 0 ? Double.NaN : (double) worstDelayNanos / Nanos.MILLISECOND;
  }
}
