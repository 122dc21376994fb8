package dev.reckoner.net;

import dev.reckoner.box.Box;
import dev.reckoner.box.HostMessages;
import dev.reckoner.frame.FrameFeed;
import dev.reckoner.frame.FrameSettings;
import dev.reckoner.frame.FrameSink;
import dev.reckoner.input.Addresses;
import dev.reckoner.metrics.Counter;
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

/** One frame host's connection: frames out, and its requests and own PDUs in. */
final class FrameConnection extends ChannelInboundHandlerAdapter implements FrameSink {
  private final Channel channel;
  private final String title;

  private final Box box;
  private final BoxLoop loop;
  private final FrameFeed feed;
  private final HostMessages messages;
  private final Consumer<FrameConnection> onClosed;
  private final ChannelFutureListener onWritten = this::written;

  /** One buffer is enough, since no frame is made while the last is being written. */
  private ByteBuf frame = Unpooled.EMPTY_BUFFER;

  private ByteBuffer frameView = ByteBuffer.allocate(0);
  private boolean busy;
  private boolean dropped;

  FrameConnection(
      Channel channel,
      InetSocketAddress from,
      String name,
      FrameSettings settings,
      Box box,
      BoxLoop loop,
      Consumer<FrameConnection> onClosed) {
    this.channel = channel;
    this.box = box;
    this.loop = loop;
    this.onClosed = onClosed;
    title = "frame host " + name + " at " + Addresses.format(from);

    feed = box.addFrameHost(name, settings, this, loop.nowNanos());
    messages = new HostMessages(box, feed, Addresses.endpoint(from));
    BoxLog.info(title + " connected");
  }

  FrameFeed feed() {
    return feed;
  }

  @Override
  public boolean isBusy() {
    return busy;
  }

  @Override
  public ByteBuffer buffer(int bytes) {
    // The first frame holds every description too, so the buffer may shrink as well as grow.
    if (frame.capacity() < bytes || frame.capacity() > bytes * 3L / 2 + (1 << 20)) {
      frame.release();
      frame = Unpooled.directBuffer(bytes + bytes / 8 + (1 << 16));
      frameView = frame.nioBuffer(0, frame.capacity()).order(ByteOrder.LITTLE_ENDIAN);
    }
    return frameView;
  }

  @Override
  public void send(int bytes) {
    busy = true;
    channel.writeAndFlush(frame.retain().setIndex(0, bytes)).addListener(onWritten);
  }

  private void written(ChannelFuture write) {
    busy = !write.isSuccess();
    if (busy) {
      Transport.close(channel);
    }
  }

  @Override
  public void abandon(String reason) {
    if (!dropped) {
      dropped = true;
      box.counters().increment(Counter.FRAME_HOSTS_DROPPED);
      BoxLog.warn("disconnecting " + title + ": " + reason);
      Transport.close(channel);
    }
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    ByteBuf bytes = (ByteBuf) message;
    try {
      String fault = dropped ? null : messages.accept(bytes.nioBuffer(), loop.nowNanos());
      if (fault != null) {
        abandon(fault);
      }
    } finally {
      bytes.release();
    }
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
    box.removeHost(feed);
    frame.release();
    onClosed.accept(this);
    if (!dropped) {
      BoxLog.info(title + " left");
    }
  }
}
