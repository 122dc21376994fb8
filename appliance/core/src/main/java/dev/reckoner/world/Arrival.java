package dev.reckoner.world;

import dev.reckoner.dis.Endpoint;
import dev.reckoner.dis.EntityStatePdu;
import dev.reckoner.dis.Pdu;

/** One PDU, in place in its datagram, with where and when it came. One instance serves a stream. */
public final class Arrival {
  public byte[] data = new byte[0];
  public int at;
  public int length;

  /** The sender's {@link Endpoint}. */
  public long source = Endpoint.UNKNOWN;

  public Origin origin = Origin.LAN;
  public long nowNanos;

  /** Moves to another PDU from the same source at the same time. */
  public Arrival moveTo(byte[] bytes, int offset, int pduLength) {
    if (data != bytes) {
      data = bytes;
    }
    at = offset;
    length = pduLength;
    return this;
  }

  public int type() {
    return Pdu.type(data, at);
  }

  /** The key of the entity that it names first. */
  public long key() {
    return EntityStatePdu.key(data, at);
  }
}
