package dev.reckoner.capture;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;

/**
 * Tells DIS from the other UDP in a capture. Once a port has received a sound DIS header, all that
 * goes to it counts: a simulator listening there would get the malformed datagrams too.
 */
final class DisPorts {
  private static final int USUAL_PORT = 3000;
  private static final int DNS_PORT = 53;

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

  private static boolean startsWithPdu(UdpDecoder udp) {
    if (udp.length < Pdu.HEADER_BYTES) {
      return false;
    }
    int pduBytes = Pdu.length(udp.data, udp.offset);
    return Pdu.isKnownVersion(Pdu.version(udp.data, udp.offset))
        && pduBytes >= Pdu.HEADER_BYTES
        && pduBytes <= udp.length
        // WireGuard data starts 04 00 00 00, and a DNS answer starts with a random ID.
        && Pdu.type(udp.data, udp.offset) != 0
        && Endpoint.port(udp.source) != DNS_PORT;
  }
}
