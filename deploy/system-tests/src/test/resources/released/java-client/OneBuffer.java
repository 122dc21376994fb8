package dev.reckoner.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.ChannelConfig;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.util.UncheckedBooleanSupplier;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Makes a channel read into a buffer of ours, so that reads allocate nothing. */
public final class OneBuffer implements RecvByteBufAllocator, RecvByteBufAllocator.ExtendedHandle {
  private final Supplier<ByteBuf> buffer;
  private final BooleanSupplier readAgain;
  private int lastBytes;
  private int attemptedBytes;

  /** {@code buffer} is asked before each read, and {@code readAgain} after each that succeeds. */
  public OneBuffer(Supplier<ByteBuf> buffer, BooleanSupplier readAgain) {
    this.buffer = buffer;
    this.readAgain = readAgain;
  }

  @Override
  public ExtendedHandle newHandle() {
    return this;
  }

  @Override
  public ByteBuf allocate(ByteBufAllocator unused) {
    return buffer.get().retain();
  }

  @Override
  public boolean continueReading() {
    return lastBytes > 0 && readAgain.getAsBoolean();
  }

  @Override
  public boolean continueReading(UncheckedBooleanSupplier maybeMore) {
    return continueReading();
  }

  @Override
  public int guess() {
    return 0;
  }

  @Override
  public void reset(ChannelConfig config) {}

  @Override
  public void incMessagesRead(int messages) {}

  @Override
  public void lastBytesRead(int bytes) {
    lastBytes = bytes;
  }

  @Override
  public int lastBytesRead() {
    return lastBytes;
  }

  @Override
  public void attemptedBytesRead(int bytes) {
    attemptedBytes = bytes;
  }

  @Override
  public int attemptedBytesRead() {
    return attemptedBytes;
  }

  @Override
  public void readComplete() {}
}
