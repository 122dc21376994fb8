package dev.reckoner.sim.demo;

import dev.reckoner.dis.DatagramStream;

/** A stream that hands on another's datagrams. Subclasses change or add some. */
abstract class Relay implements DatagramStream {
  private final DatagramStream origin;
  byte[] datagram = new byte[0];
  long timeNanos;

  Relay(DatagramStream origin) {
    this.origin = origin;
  }

  /** Steps to a copy of the origin's next datagram. */
  @Override
  public boolean next() {
    if (!origin.next()) {
      return false;
    }
    datagram = origin.copy();
    timeNanos = origin.timeNanos();
    return true;
  }

  @Override
  public long timeNanos() {
    return timeNanos;
  }

  @Override
  public byte[] data() {
    return datagram;
  }

  @Override
  public int offset() {
    return 0;
  }

  @Override
  public int length() {
    return datagram.length;
  }

  @Override
  public long source() {
    return origin.source();
  }
}
