package dev.reckoner.box;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.world.Origin;

/** Is shown every datagram that the box takes in, from the LAN and from hosts. */
@FunctionalInterface
public interface Tap {
  Tap NONE = (batch, origin, nowNanos) -> {};

  /** Runs on the box's thread, and so must not block. The batch is reused after the call. */
  void heard(DatagramBatch batch, Origin origin, long nowNanos);
}
