package dev.reckoner.sim.traffic;

import dev.reckoner.dis.DatagramStream;
import dev.reckoner.dis.Endpoint;

/** A stream in which each datagram is an array of its own. A subclass says only which is next. */
public abstract class ArrayStream implements DatagramStream {
  private byte[] datagram = new byte[0];
  private int length;
  private long timeNanos;
  private long source = Endpoint.UNKNOWN;

  protected final void stepTo(byte[] datagram, long timeNanos, long source) {
    stepTo(datagram, datagram.length, timeNanos, source);
  }

  /** Steps to a datagram of which only the first {@code length} bytes have arrived. */
  protected final void stepTo(byte[] datagram, int length, long timeNanos, long source) {
    this.datagram = datagram;
    this.length = length;
    this.timeNanos = timeNanos;
    this.source = source;
  }

  @Override
  public final long timeNanos() {
    return timeNanos;
  }

  @Override
  public final byte[] data() {
    return datagram;
  }

  @Override
  public final int offset() {
    return 0;
  }

  @Override
  public final int length() {
    return length;
  }

  @Override
  public final long source() {
    return source;
  }
}
