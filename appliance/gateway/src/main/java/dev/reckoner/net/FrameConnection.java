package dev.reckoner.net;

import dev.reckoner.box.Box;
import dev.reckoner.box.Footprint;
import dev.reckoner.box.HostMessages;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.framefeed.FrameSink;
import dev.reckoner.input.Addresses;
import dev.reckoner.interest.Verdict;
import dev.reckoner.memory.MemoryGuard;
import dev.reckoner.memory.Tenant;
import dev.reckoner.metrics.CoreFigure;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One frame host's connection: frames out, and its requests and own PDUs in. */
final class FrameConnection extends ChannelInboundHandlerAdapter implements FrameSink, Tenant {
  private final Channel channel;
  private final String title;

  private final Box box;
  private final BoxLoop loop;
  private final MemoryGuard memory;
  private final FrameSettings firstSettings;
  private final Consumer<FrameConnection> onClosed;
  private final ChannelFutureListener onWritten = this::written;

  // Null once the host has gone, so that its memory is free before Netty lets go of the channel.
  private @Nullable FrameFeed feed;
  private @Nullable HostMessages messages;

  /** One buffer is enough, since no frame is made while the last is being written. */
  private ByteBuf frame = Unpooled.EMPTY_BUFFER;

  private ByteBuffer frameView = ByteBuffer.allocate(0);
  private long bufferBytes;
  private boolean busy;
  private boolean dropped;

  FrameConnection(
      Channel channel,
      InetSocketAddress from,
      String port,
      String name,
      FrameSettings settings,
      Box box,
      BoxLoop loop,
      MemoryGuard memory,
      Consumer<FrameConnection> onClosed) {
    this.channel = channel;
    this.box = box;
    this.loop = loop;
    this.memory = memory;
    this.onClosed = onClosed;
    firstSettings = settings;
    title = "frame host " + name + " at " + Addresses.format(from);

    long nowNanos = loop.caughtUpNanos();
    feed = box.addFrameHost(name, settings, this, nowNanos);
    messages = new HostMessages(box, feed, port, Addresses.endpoint(from));
    feed.awaitGreeting(nowNanos);
    bufferBytes = firstBufferBytes(entities(), memory);
    memory.add(this);
    BoxLog.info(title + " connected");
  }

  static long firstBufferBytes(int entities, MemoryGuard memory) {
    return Footprint.frameBuffer(Footprint.firstFrame(entities, memory.records(entities)));
  }

  void reconfigure(FrameSettings settings) {
    if (feed != null) {
      feed.reconfigure(settings, loop.nowNanos());
    }
  }

  private int entities() {
    return feed == null ? 0 : feed.interest().count(Verdict.DELIVERED);
  }

  @Override
  public long surgeBytes() {
    int entities = entities();
    int unread = feed == null ? 0 : feed.entitiesUnread();
    return Footprint.frameHostSurge(entities)
        + Footprint.viewGrowth(firstSettings, unread, memory.records(unread));
  }

  @Override
  public long frameBytes() {
    return bufferBytes;
  }

  @Override
  public void evict(String reason) {
    abandon(reason);
    release();
  }

  /** Ends the connection in good order: the host said goodbye, or a reload removed its port. */
  void dismiss() {
    if (feed != null) {
      box.noteDeparture(feed.name(), loop.nowNanos());
    }
    Transport.close(channel);
    release();
  }

  private void release() {
    if (feed != null) {
      box.removeHost(feed);
      memory.remove(this);
      feed = null;
      messages = null;
      releaseBuffer();
    }
  }

  private void releaseBuffer() {
    frame.release();
    frame = Unpooled.EMPTY_BUFFER;
    frameView = ByteBuffer.allocate(0);
  }

  @Override
  public boolean isBusy() {
    return busy || feed == null || memory.isShort();
  }

  @Override
  public int unsentBytes() {
    return Transport.unsentBytes(channel);
  }

  @Override
  public @Nullable ByteBuffer buffer(int bytes) {
    // The first frame holds every description too, so the buffer may shrink as well as grow.
    if (frame.capacity() < bytes || frame.capacity() > bytes * 3L / 2 + (1 << 20)) {
      releaseBuffer();
      bufferBytes = Footprint.frameBuffer(bytes);
      memory.fitFrames();
      if (feed == null) {
        return null;
      }
      frame = Unpooled.directBuffer(Math.toIntExact(bufferBytes));
      frameView = frame.nioBuffer(0, frame.capacity()).order(ByteOrder.LITTLE_ENDIAN);
    }
    return frameView;
  }

  @Override
  public void send(int bytes) {
    busy = true;
    channel.writeAndFlush(frame.retain().setIndex(0, bytes)).addListener(onWritten);
  }

  /** After a failure it is the reading that ends the connection, since a goodbye may be unread. */
  private void written(ChannelFuture write) {
    busy = !write.isSuccess();
  }

  @Override
  public void abandon(String reason) {
    if (!dropped) {
      dropped = true;
      box.counters().increment(CoreFigure.FRAME_HOSTS_DROPPED);
      BoxLog.warn("disconnecting " + title + ": " + reason);
      Transport.close(channel);
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf bytes = (ByteBuf) message;
    long nowNanos = loop.caughtUpNanos();
    try {
      String fault =
          dropped || messages == null ? null : messages.accept(bytes.nioBuffer(), nowNanos);
      if (fault != null) {
        abandon(fault);
      } else if (messages != null && messages.saidGoodbye()) {
        dismiss();
      }
    } finally {
      bytes.release();
    }
    memory.check(nowNanos);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (cause instanceof DecoderException) {
      abandon("it sent a message with an impossible length");
    } else if (cause instanceof IOException) {
      Transport.close(channel);
    } else {
      loop.fail(cause);
    }
  }

  @Override
  public void channelUnregistered(ChannelHandlerContext context) {
    release();
    onClosed.accept(this);
    if (!dropped) {
      BoxLog.info(title + " left");
    }
  }
}
