package dev.reckoner.sim.harm;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/**
 * A datagram as it is on the wire, and what it was meant to say.
 *
 * @param pdus each with its true length
 */
@SuppressWarnings("ArrayRecordComponent") // Datagrams are never compared.
record Datagram(byte[] bytes, int address, int port, List<Meant> pdus) {
  /** One PDU, and for a state the vehicle that it tells of. */
  record Meant(ByteBuffer pdu, Vehicle vehicle) {}

  /** A copy of its bytes, with each PDU changed where it lies. */
  ByteBuffer changed(Consumer<ByteBuffer> change) {
    ByteBuffer copy = ByteBuffer.wrap(bytes.clone());
    int at = 0;
    for (Meant meant : pdus) {
      change.accept(copy.slice(at, meant.pdu().limit()));
      at += meant.pdu().limit();
    }
    return copy;
  }
}
