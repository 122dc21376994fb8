package dev.reckoner.dis;

import java.util.Arrays;

/** Datagrams in time order, from a capture or a generator. The bytes last until the next step. */
public interface DatagramStream extends AutoCloseable {
  /** Steps to the next datagram; false at the end. */
  boolean next();

  /** When it arrived, counted from the start of the stream. Never decreases. */
  long timeNanos();

  byte[] data();

  int offset();

  int length();

  /** A copy of the datagram, which outlasts the next step. */
  default byte[] copy() {
    return Arrays.copyOfRange(data(), offset(), offset() + length());
  }

  /** Who sent it, as an {@link Endpoint}. */
  long source();

  @Override
  default void close() {}
}
