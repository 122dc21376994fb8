package dev.reckoner.box;

import dev.reckoner.framefeed.FrameSink;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A frame host that is always ready, looks at nothing, and has its buffer from the start. */
final class BlindSink implements FrameSink {
  private final ByteBuffer frame;

  BlindSink(int bytes) {
    frame = ByteBuffer.allocateDirect(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  @Override
  public boolean isBusy() {
    return false;
  }

  @Override
  public ByteBuffer buffer(int bytes) {
    if (bytes > frame.capacity()) {
      throw new AssertionError("a frame of " + bytes + " bytes is larger than expected");
    }
    return frame;
  }

  @Override
  public void send(int bytes) {}

  @Override
  public void abandon(String reason) {
    throw new AssertionError(reason);
  }
}
