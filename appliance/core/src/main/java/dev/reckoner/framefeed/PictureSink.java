package dev.reckoner.framefeed;

import dev.reckoner.frame.BadFrameException;
import dev.reckoner.frame.Picture;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A frame host in the same thread as the box, for captures and simulations. */
public final class PictureSink implements FrameSink {
  private final Picture picture = new Picture();
  private final Consumer<Picture> onFrame;
  private ByteBuffer buffer = ByteBuffer.allocate(0);
  private boolean stalled;
  private boolean finishesPoses = true;
  private @Nullable String abandonedBecause;

  public PictureSink(Consumer<Picture> onFrame) {
    this.onFrame = onFrame;
  }

  /** Makes this a host that finishes only the poses it reads; see {@link Picture#applyNews}. */
  public PictureSink withUnfinishedPoses() {
    finishesPoses = false;
    return this;
  }

  public Picture picture() {
    return picture;
  }

  /** Makes this a host that does not read, or one that reads again. */
  public void setStalled(boolean stalled) {
    this.stalled = stalled;
  }

  public @Nullable String abandonedBecause() {
    return abandonedBecause;
  }

  @Override
  public boolean isBusy() {
    return stalled;
  }

  @Override
  public ByteBuffer buffer(int bytes) {
    if (buffer.capacity() < bytes) {
      buffer = ByteBuffer.allocateDirect(bytes + bytes / 2).order(ByteOrder.LITTLE_ENDIAN);
    }
    return buffer;
  }

  @Override
  public void send(int bytes) {
    try {
      if (finishesPoses) {
        picture.apply(buffer);
      } else {
        picture.applyNews(buffer);
      }
    } catch (BadFrameException e) {
      throw new IllegalStateException("the box wrote a bad frame", e);
    }
    onFrame.accept(picture);
  }

  @Override
  public void abandon(String reason) {
    abandonedBecause = reason;
  }
}
