package dev.reckoner.net;

import dev.reckoner.dis.DatagramBatch;

/** Takes what a {@link UdpPort} reads. Box thread only. */
public interface DatagramHandler {
  /** Whether to keep the datagram that has just been added to a batch. */
  boolean acceptsLast(DatagramBatch batch, long nowNanos);

  /** The batch is reused after the call. */
  void receive(DatagramBatch batch, long nowNanos);

  /** Whether some host may need a datagram at once, and not only by its next frame. */
  default boolean isUrgent() {
    return true;
  }
}
