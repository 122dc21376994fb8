package dev.reckoner.sim.harm;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * A datagram as it is on the wire, and what it was meant to say.
 *
 * @param pdus each with its true length
 */
@SuppressWarnings("ArrayRecordComponent") // Datagrams are never compared.
record Datagram(byte[] bytes, int address, int port, List<Meant> pdus) {
  /** One PDU, and for a state the vehicle that it tells of. */
  record Meant(ByteBuffer pdu, Vehicle vehicle) {}
}
