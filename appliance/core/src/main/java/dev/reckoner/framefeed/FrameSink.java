package dev.reckoner.framefeed;

import java.nio.ByteBuffer;

/** The connection to one frame host. No method may block. */
public interface FrameSink {
  /** Whether the last frame is still being written. */
  boolean isBusy();

  /** A little-endian buffer that holds at least this many bytes, for the next frame. */
  ByteBuffer buffer(int bytes);

  /** Sends the first bytes of that buffer. */
  void send(int bytes);

  /** Ends the connection, because the host has fallen too far behind. */
  void abandon(String reason);
}
