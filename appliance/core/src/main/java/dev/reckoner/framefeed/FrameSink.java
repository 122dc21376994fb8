package dev.reckoner.framefeed;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The connection to one frame host. No method may block. */
public interface FrameSink {
  /** Whether the last frame is still being written. */
  boolean isBusy();

  /** How much of the frames that were sent has yet to leave the box. */
  default int unsentBytes() {
    return 0;
  }

  /**
   * A little-endian buffer of at least this many bytes, for the next frame; null if the host has
   * gone.
   */
  @Nullable ByteBuffer buffer(int bytes);

  /** Sends the first bytes of that buffer. */
  void send(int bytes);

  /** Ends the connection, because the host has fallen too far behind. */
  void abandon(String reason);
}
