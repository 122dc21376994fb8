package dev.reckoner.client;

import dev.reckoner.frame.BadFrameException;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.Picture;
import dev.reckoner.math.Nanos;
import io.netty.buffer.ByteBuf;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The frames that have arrived on one connection, and which of them are too old to show. */
final class Arrivals {
  /** The most frames that the box may send beyond the last receipt. */
  static final int WINDOW = 64;

  private static final long STALE_AFTER_NANOS = 100 * Nanos.MILLISECOND;

  /** No socket is full with less than this in it. */
  private static final int CROWDED_BYTES = 16 << 10;

  private final ByteBuf received;
  private int wholeBytes;
  private int promisedBytes = FrameFormat.HEADER_BYTES;
  private int missingBytes = FrameFormat.HEADER_BYTES;
  private @Nullable BadFrameException damage;
  private boolean hasHadFrames;
  private int newestSequence;
  private long newestNanos;

  /** The box's clock has passed this. It counts from the first frame until that has come. */
  private long boxHasReachedNanos;

  private boolean wasCrowded;

  Arrivals(ByteBuf received) {
    this.received = received;
  }

  /** Takes note of the frames that have become whole, up to any whose header is damaged. */
  void scan() {
    wasCrowded |= received.readableBytes() >= CROWDED_BYTES;
    try {
      while (true) {
        int at = received.readerIndex() + wholeBytes;
        int have = received.writerIndex() - at;
        int length =
            have < FrameFormat.HEADER_BYTES ? promisedBytes : Picture.frameLength(view(at, have));
        if (have < length) {
          missingBytes = length - have;
          return;
        }
        add(at, length);
      }
    } catch (BadFrameException e) {
      damage = e;
    }
  }

  private void add(int at, int length) {
    long timeNanos = received.getLongLE(at + FrameFormat.HEADER_TIME);
    if (!hasHadFrames) {
      hasHadFrames = true;
      boxHasReachedNanos += timeNanos;
    }
    newestNanos = hasFrame() ? Math.max(newestNanos, timeNanos) : timeNanos;
    newestSequence = received.getIntLE(at + FrameFormat.HEADER_SEQUENCE);
    int promised = received.getIntLE(at + FrameFormat.HEADER_NEXT_LEAST_BYTES);
    promisedBytes =
        Math.max(FrameFormat.HEADER_BYTES, Math.min(promised, FrameFormat.MAX_FRAME_BYTES));
    wholeBytes += length;
  }

  private ByteBuffer view(int at, int bytes) {
    return received.nioBuffer(at, bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The box's clock ran on while the host was not reading. */
  void hostWasAway(long nanos) {
    boxHasReachedNanos = Math.max(boxHasReachedNanos, newestNanos + nanos);
  }

  boolean hasFrame() {
    return wholeBytes > 0;
  }

  boolean hasHadFrames() {
    return hasHadFrames;
  }

  /** The least that must come before another frame is whole. */
  int missingBytes() {
    return missingBytes;
  }

  /** Whether the box, having had a receipt for that frame, can have sent nothing further. */
  boolean usesUpWindow(int receiptSequence) {
    return hasFrame() && newestSequence - receiptSequence >= WINDOW;
  }

  /** Whether more should be read before a frame is taken. */
  boolean hasRoom(int receiptSequence) {
    return damage == null
        && !usesUpWindow(receiptSequence)
        && wholeBytes < FrameFormat.MAX_FRAME_BYTES;
  }

  void throwIfDamaged() throws BadFrameException {
    if (damage != null) {
      throw damage;
    }
  }

  /** Takes the oldest frame. Its bytes last until the socket is next used. */
  ByteBuffer take() {
    int length = received.getIntLE(received.readerIndex());
    ByteBuffer frame = view(received.readerIndex(), length);
    received.skipBytes(length);
    wholeBytes -= length;
    return frame;
  }

  /**
   * Whether a frame of this time is well behind the box. Large frames fill the socket before they
   * use up the window, and then only the length of the host's absence shows that all are old.
   */
  boolean isOld(long timeNanos, long periodNanos) {
    return newestNanos - timeNanos > STALE_AFTER_NANOS
        || (wasCrowded
            && periodNanos > 0
            && boxHasReachedNanos - timeNanos > STALE_AFTER_NANOS + periodNanos);
  }

  void caughtUp() {
    wasCrowded = false;
  }
}
