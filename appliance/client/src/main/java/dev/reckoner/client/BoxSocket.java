package dev.reckoner.client;

import dev.reckoner.math.Nanos;
import dev.reckoner.transport.EventLoops;
import dev.reckoner.transport.OneBuffer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.ConnectTimeoutException;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.channel.unix.IntegerUnixChannelOption;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One TCP connection to a box, which moves bytes only while its owner calls it. */
final class BoxSocket {
  static final String SILENT = "the box has gone silent";

  /**
   * Asks Linux not to wake the reader until this many bytes have come, so that a frame of many
   * packets costs one wake-up. The JDK lacks this option. Its numbers are from socket.h, and are
   * the same on arm64 and x86-64.
   */
  private static final ChannelOption<Integer> SO_RCVLOWAT =
      new IntegerUnixChannelOption("SO_RCVLOWAT", 1, 18);

  private static final String CLOSED = "the box closed the connection";
  private static final long WRITE_WITHIN_NANOS = 5 * Nanos.SECOND;
  private static final int SPARE_BYTES = 1 << 16;

  private final ManualIoEventLoop loop;
  private final Channel channel =
      EventLoops.NATIVE ? new EpollSocketChannel() : new NioSocketChannel();
  private final ByteBuf received;
  private final ChannelFuture connecting;
  private @Nullable IOException failure;
  private int wakeAfterBytes = 1;
  private long reads;

  /** Begins to connect. What the box sends is added to {@code received}. */
  BoxSocket(
      ManualIoEventLoop loop, InetSocketAddress box, int connectWithinMillis, ByteBuf received) {
    this.loop = loop;
    this.received = received;
    channel.config().setOption(ChannelOption.TCP_NODELAY, true);
    channel.config().setConnectTimeoutMillis(connectWithinMillis);
    channel.config().setRecvByteBufAllocator(new OneBuffer(this::withRoom, () -> false));
    channel
        .pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext context, Object message) {
                ((ByteBuf) message).release();
                reads++;
              }

              @Override
              public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                end(new IOException(cause.getMessage(), cause));
              }
            });
    var unused = loop.register(channel);
    connecting = channel.connect(box);
  }

  private ByteBuf withRoom() {
    int wantedBytes = wakeAfterBytes + wakeAfterBytes / 8 + SPARE_BYTES;
    if (!received.isReadable() || received.writableBytes() < wantedBytes) {
      received.discardReadBytes().ensureWritable(wantedBytes);
    }
    return received;
  }

  /** Says whether the connection was made within the timeout, and throws if it cannot be. */
  boolean awaitConnection(Patience patience) throws IOException {
    do {
      turn(connecting.isDone() ? 0 : patience.leftNanos());
    } while (!connecting.isDone() && patience.lasts());
    Throwable cause = connecting.cause();
    if (cause != null) {
      boolean refused =
          cause instanceof ConnectException && !(cause instanceof ConnectTimeoutException);
      throw new IOException(refused ? "connection refused" : cause.getMessage(), cause);
    }
    return connecting.isSuccess();
  }

  /** Reads once, when that many bytes are there. Returns whether any came. */
  boolean read(int leastBytes, long timeoutNanos) {
    if (!channel.isOpen()) {
      return false;
    }
    if (leastBytes != wakeAfterBytes) {
      wakeAfterBytes = leastBytes;
      if (EventLoops.NATIVE) {
        channel.config().setOption(SO_RCVLOWAT, leastBytes);
      }
    }
    long before = reads;
    turn(timeoutNanos);
    return reads != before;
  }

  private void turn(long timeoutNanos) {
    if (timeoutNanos > 0) {
      loop.run(Math.min(timeoutNanos, Patience.LONGEST_SLEEP_NANOS));
    } else {
      loop.runNow();
    }
  }

  /** Returns once the system has taken the bytes, or the connection has ended. */
  void write(ByteBuffer... messages) {
    ChannelFuture written = channel.writeAndFlush(Unpooled.wrappedBuffer(messages));
    for (Patience patience = new Patience(WRITE_WITHIN_NANOS); !written.isDone(); ) {
      if (patience.leftNanos() <= 0) {
        end(new IOException(SILENT));
      }
      turn(patience.leftNanos());
    }
    if (!written.isSuccess()) {
      end(new EOFException(CLOSED));
    }
  }

  /** Writes only if the system takes the bytes at once. */
  void offer(ByteBuffer message) {
    var unused = channel.writeAndFlush(Unpooled.wrappedBuffer(message));
  }

  boolean isOpen() {
    return channel.isActive();
  }

  IOException whyEnded() {
    return failure == null ? new EOFException(CLOSED) : failure;
  }

  /** Closes the connection. The first reason given is the one that is thrown from then on. */
  void end(IOException reason) {
    if (failure == null) {
      failure = reason;
    }
    var unused = channel.close();
  }
}
