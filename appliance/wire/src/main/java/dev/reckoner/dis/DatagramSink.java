package dev.reckoner.dis;

/** Somewhere to send datagrams. No method may block. */
@FunctionalInterface
public interface DatagramSink {
  /** Takes a copy of the bytes; false if it cannot. */
  boolean send(byte[] data, int at, int length, long nowNanos);

  /** Puts what was sent on the wire, and returns the time by which it had all gone. */
  default long flush(long nowNanos) {
    return nowNanos;
  }

  /** Whether radio goes to another port than the rest, and so must not share a datagram with it. */
  default boolean takesRadioApart() {
    return false;
  }

  /** How many datagrams, since the last call, were taken and then could not be delivered. */
  default long takeLateFailures() {
    return 0;
  }

  /** Why datagrams are not arriving just now, for the operator; empty if nothing says so. */
  default String problem(long nowNanos) {
    return "";
  }
}
