package dev.reckoner.capture;

import dev.reckoner.dis.Bytes;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.Pdu;

/** Finds the UDP datagram in a captured packet. The fields describe the latest one found. */
final class UdpDecoder {
  static final int ANY_PORT = -1;
  static final int LINK_ETHERNET = 1;
  static final int ETHERNET_BYTES = 14;
  static final int ETHER_IPV4 = 0x0800;
  static final int IPV4_BYTES = 20;
  static final int PROTOCOL_UDP = 17;
  static final int UDP_BYTES = 8;

  /** Not a link type of pcap's: the packet is a bare UDP payload, from a {@link RecorderLog}. */
  static final int LINK_NONE = -1;

  private static final int LINK_BSD_LOOPBACK = 0;
  private static final int LINK_OLD_RAW = 12;
  private static final int LINK_OPENBSD_RAW = 14;
  private static final int LINK_RAW = 101;
  private static final int LINK_OPENBSD_LOOPBACK = 108;
  private static final int LINK_COOKED = 113;
  private static final int LINK_IPV4 = 228;
  private static final int LINK_IPV6 = 229;
  private static final int LINK_COOKED_V2 = 276;

  private static final int ETHER_IPV6 = 0x86DD;
  private static final int ETHER_VLAN = 0x8100;
  private static final int ETHER_QINQ = 0x88A8;
  private static final int ETHER_OLD_QINQ = 0x9100;
  private static final int ETHER_MPLS = 0x8847;
  private static final int ETHER_PPPOE = 0x8864;

  private static final int IPV6_BYTES = 40;
  private static final int HOP_BY_HOP = 0;
  private static final int IPV4_IN_IP = 4;
  private static final int IPV6_IN_IP = 41;
  private static final int ROUTING = 43;
  private static final int FRAGMENT = 44;
  private static final int GRE = 47;
  private static final int DESTINATION_OPTIONS = 60;

  byte[] data;
  int offset;
  int length;
  long source;
  int destinationAddress;
  int destinationPort;
  int wantedPort = ANY_PORT;

  private final PacketFile packet;
  private final byte[] frame;
  private final Flaws flaws;
  private final Reassembler fragments;

  /** Where the captured bytes end in {@code frame}. */
  private int end;

  UdpDecoder(PacketFile packet, Flaws flaws) {
    this.packet = packet;
    this.flaws = flaws;
    frame = packet.input.data;
    data = frame;
    fragments = new Reassembler(flaws);
  }

  /** Whether the file's current packet holds, or completes, a wanted datagram. */
  boolean decode() {
    int at = packet.offset;
    end = at + packet.capturedBytes;
    return switch (packet.linkType) {
      case LINK_ETHERNET -> etherType(at + 12, at + ETHERNET_BYTES);
      case LINK_COOKED -> etherType(at + 14, at + 16);
      case LINK_COOKED_V2 -> etherType(at, at + 20);
      // The address family's number and byte order vary by system; the IP version does not.
      case LINK_BSD_LOOPBACK, LINK_OPENBSD_LOOPBACK -> ip(at + 4);
      case LINK_RAW, LINK_OLD_RAW, LINK_OPENBSD_RAW, LINK_IPV4, LINK_IPV6 -> ip(at);
      case LINK_NONE -> barePayload();
      default -> {
        flaws.addUnsupportedLink(packet.linkType);
        yield false;
      }
    };
  }

  /** Counts the datagrams that still lack fragments at the end of the file. */
  void finish() {
    fragments.abandonAll();
  }

  /** A recorder listened on one port and did not say which, so it is whichever the user wants. */
  private boolean barePayload() {
    data = packet.data;
    offset = packet.offset;
    length = packet.capturedBytes;
    source = Endpoint.UNKNOWN;
    destinationAddress = 0;
    destinationPort = wantedPort == ANY_PORT ? DisPorts.USUAL_PORT : wantedPort;
    return true;
  }

  private boolean etherType(int typeAt, int at) {
    for (; at <= end; typeAt = at + 2, at += 4) {
      switch (Bytes.u16(frame, typeAt)) {
        case ETHER_IPV4, ETHER_IPV6 -> {
          return ip(at);
        }
        case ETHER_VLAN, ETHER_QINQ, ETHER_OLD_QINQ -> {}
        case ETHER_MPLS, ETHER_PPPOE -> {
          return skip(Flaw.TUNNELLED);
        }
        default -> {
          return false;
        }
      }
    }
    return tooShort();
  }

  private boolean ip(int at) {
    if (end - at < IPV4_BYTES) {
      return tooShort();
    }
    return switch (Bytes.u8(frame, at) >> 4) {
      case 4 -> ipv4(at);
      case 6 -> ipv6(at);
      default -> skip(Flaw.BAD_HEADER);
    };
  }

  // Checksums go unchecked: a sender's own capture is taken before its card fills them in.
  private boolean ipv4(int at) {
    int protocol = Bytes.u8(frame, at + 9);
    if (protocol != PROTOCOL_UDP) {
      return otherProtocol(protocol);
    }
    int start = at + (frame[at] & 0xF) * 4;
    int totalBytes = Bytes.u16(frame, at + 2);
    // Segmentation offload leaves the length for the card to fill in, too.
    int ipEnd = totalBytes == 0 ? end : at + totalBytes;
    if (start < at + IPV4_BYTES || start > ipEnd) {
      return skip(Flaw.BAD_HEADER);
    }
    int address = Bytes.i32(frame, at + 12);
    destinationAddress = Bytes.i32(frame, at + 16);
    int place = Bytes.u16(frame, at + 6) & 0x3FFF;
    if (place == 0) {
      return udp(address, start, ipEnd);
    }
    long route = Bytes.i64(frame, at + 12);
    int id = Bytes.u16(frame, at + 4);
    return fragment(address, route, id, (place & 0x1FFF) * 8, place < 0x2000, start, ipEnd);
  }

  private boolean ipv6(int at) {
    destinationAddress = 0;
    int ipEnd = at + IPV6_BYTES + Bytes.u16(frame, at + 4);
    int protocol = Bytes.u8(frame, at + 6);
    int start = at + IPV6_BYTES;
    while (protocol == HOP_BY_HOP
        || protocol == ROUTING
        || protocol == DESTINATION_OPTIONS
        || protocol == FRAGMENT) {
      if (start + 8 > Math.min(end, ipEnd)) {
        return tooShort();
      }
      int next = Bytes.u8(frame, start);
      if (protocol == FRAGMENT) {
        return next == PROTOCOL_UDP ? ipv6Fragment(at, start, ipEnd) : otherProtocol(next);
      }
      start += 8 + 8 * Bytes.u8(frame, start + 1);
      protocol = next;
    }
    return protocol == PROTOCOL_UDP ? udp(0, start, ipEnd) : otherProtocol(protocol);
  }

  private boolean ipv6Fragment(int ipAt, int at, int ipEnd) {
    // A hash of the two addresses stands in for them.
    long route = 0;
    for (int word = ipAt + 8; word < ipAt + IPV6_BYTES; word += Integer.BYTES) {
      route = (route + Bytes.i32(frame, word)) * 0x9E3779B97F4A7C15L;
    }
    int place = Bytes.u16(frame, at + 2);
    int id = Bytes.i32(frame, at + 4);
    return fragment(0, route, id, place & -8, (place & 1) == 0, at + 8, ipEnd);
  }

  private boolean fragment(
      int address, long route, int id, int position, boolean last, int start, int ipEnd) {
    if (ipEnd > end) {
      return tooShort();
    }
    if (!Reassembler.isPossible(position, ipEnd - start, last)) {
      return skip(Flaw.BAD_HEADER);
    }
    Reassembler.Datagram whole = fragments.find(route, id, packet.epochNanos);
    return whole.add(position, last, frame, start, ipEnd - start)
        && accept(address, whole.bytes(), 0, whole.length());
  }

  private boolean udp(int address, int start, int ipEnd) {
    if (ipEnd <= end) {
      return accept(address, frame, start, ipEnd - start);
    }
    boolean unwanted = start + UDP_BYTES <= end && !isWanted(Bytes.u16(frame, start + 2));
    return !unwanted && tooShort();
  }

  private boolean accept(int address, byte[] bytes, int at, int availableBytes) {
    if (availableBytes < UDP_BYTES) {
      return skip(Flaw.BAD_HEADER);
    }
    destinationPort = Bytes.u16(bytes, at + 2);
    if (!isWanted(destinationPort)) {
      return false;
    }
    length = Bytes.u16(bytes, at + 4) - UDP_BYTES;
    if (length < 0 || length > Math.min(availableBytes - UDP_BYTES, Pdu.MAX_DATAGRAM_BYTES)) {
      return skip(Flaw.BAD_HEADER);
    }
    data = bytes;
    offset = at + UDP_BYTES;
    source = Endpoint.of(address, Bytes.u16(bytes, at));
    return true;
  }

  private boolean isWanted(int port) {
    return wantedPort == ANY_PORT || port == wantedPort;
  }

  /** TCP, ICMP (whose errors quote UDP) and the like are passed over without a word. */
  private boolean otherProtocol(int protocol) {
    boolean tunnel = protocol == GRE || protocol == IPV4_IN_IP || protocol == IPV6_IN_IP;
    return tunnel && skip(Flaw.TUNNELLED);
  }

  private boolean tooShort() {
    return skip(packet.capturedBytes < packet.originalBytes ? Flaw.SNAPPED : Flaw.BAD_HEADER);
  }

  private boolean skip(Flaw flaw) {
    flaws.add(flaw);
    return false;
  }
}
