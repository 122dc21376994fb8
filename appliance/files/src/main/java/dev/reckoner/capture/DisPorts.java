package dev.reckoner.capture;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;
import dev.reckoner.dis.PduCursor;

/**
 * Tells DIS from the other UDP in a capture. Once a port has received a sound DIS header, all that
 * goes to it counts: a simulator listening there would get the malformed datagrams too.
 */
final class DisPorts {
  static final int USUAL_PORT = 3000;
  private static final int DNS_PORT = 53;

  private final PduCursor cursor = new PduCursor();
  private final boolean[] carriesDis = new boolean[1 << 16];

  DisPorts() {
    add(USUAL_PORT);
  }

  void add(int port) {
    carriesDis[port] = true;
  }

  boolean isDis(UdpDecoder udp) {
    if (!carriesDis[udp.destinationPort] && startsWithPdu(udp)) {
      add(udp.destinationPort);
    }
    return carriesDis[udp.destinationPort];
  }

  private boolean startsWithPdu(UdpDecoder udp) {
    if (udp.length < Pdu.HEADER_BYTES) {
      return false;
    }
    int stated = Pdu.length(udp.data, udp.offset);
    boolean knownVersion = Pdu.isKnownVersion(Pdu.version(udp.data, udp.offset));
    boolean sound =
        (knownVersion && stated != 0)
            ? stated >= Pdu.HEADER_BYTES && stated <= udp.length
            : isQuirkyPdu(udp);
    return sound
        // WireGuard data starts 04 00 00 00, and a DNS answer starts with a random ID.
        && Pdu.type(udp.data, udp.offset) != 0
        && Endpoint.port(udp.source) != DNS_PORT;
  }

  /** Much that is not DIS has a small first byte or a zero there, so these must show more. */
  private boolean isQuirkyPdu(UdpDecoder udp) {
    cursor.reset(udp.data, udp.offset, udp.length);
    return cursor.next() && cursor.defect() == null && Pdu.hasItsFamily(udp.data, udp.offset);
  }
}
