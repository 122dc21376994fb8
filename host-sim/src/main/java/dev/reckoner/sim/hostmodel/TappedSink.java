package dev.reckoner.sim.hostmodel;

import static java.util.Objects.requireNonNull;

import dev.reckoner.framefeed.FrameSink;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** A frame sink that shows each frame's bytes to an onlooker on their way to another. */
public final class TappedSink implements FrameSink {
  private final FrameSink sink;
  private final Consumer<ByteBuffer> onlooker;
  private ByteBuffer frame = ByteBuffer.allocate(0);

  public TappedSink(FrameSink sink, Consumer<ByteBuffer> onlooker) {
    this.sink = sink;
    this.onlooker = onlooker;
  }

  @Override
  public boolean isBusy() {
    return sink.isBusy();
  }

  @Override
  public ByteBuffer buffer(int bytes) {
    frame = requireNonNull(sink.buffer(bytes));
    return frame;
  }

  @Override
  public void send(int bytes) {
    onlooker.accept(frame.slice(0, bytes));
    sink.send(bytes);
  }

  @Override
  public void abandon(String reason) {
    sink.abandon(reason);
  }
}
