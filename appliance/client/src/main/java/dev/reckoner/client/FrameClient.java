package dev.reckoner.client;

import dev.reckoner.dis.Pdu;
import dev.reckoner.frame.BadFrameException;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.frame.Picture;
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
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A frame host's connection to a box. It starts no thread: make it and use it on one of yours.
 *
 * <pre>{@code
 * try (FrameClient box = FrameClient.connect(new InetSocketAddress("127.0.0.1", 3100))) {
 *   while (true) {
 *     box.next().forEach(entity -> draw(entity.x, entity.y, entity.z));
 *   }
 * }
 * }</pre>
 */
public final class FrameClient implements AutoCloseable {
  /**
   * Asks Linux not to wake the reader until this many bytes have come, so that a frame of many
   * packets costs one wake-up. The JDK lacks this option. Its numbers are from socket.h, and are
   * the same on arm64 and x86-64.
   */
  private static final ChannelOption<Integer> SO_RCVLOWAT =
      new IntegerUnixChannelOption("SO_RCVLOWAT", 1, 18);

  private final ManualIoEventLoop loop = EventLoops.newLoop(Thread.currentThread());
  private final Channel channel =
      EventLoops.NATIVE ? new EpollSocketChannel() : new NioSocketChannel();
  private final Picture picture = new Picture();
  private final ByteBuf received = Unpooled.directBuffer(1 << 18);
  private @Nullable Throwable failure;
  private int promisedBytes = FrameFormat.HEADER_BYTES;
  private int wakeAfterBytes = 1;
  private int lastRequest;
  private IntConsumer frameLengths = bytes -> {};

  private FrameClient() {
    channel.config().setOption(ChannelOption.TCP_NODELAY, true);
    channel.config().setRecvByteBufAllocator(new OneBuffer(() -> received, () -> false));
    channel
        .pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext context, Object message) {
                ((ByteBuf) message).release();
              }

              @Override
              public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                failure = cause;
              }
            });
  }

  public static FrameClient connect(InetSocketAddress box) throws IOException {
    FrameClient client = new FrameClient();
    var unused = client.loop.register(client.channel);
    ChannelFuture connected = client.channel.connect(box);
    while (!connected.isDone()) {
      client.loop.run(Nanos.SECOND);
    }
    if (!connected.isSuccess()) {
      client.close();
      throw new IOException(
          connected.cause() instanceof ConnectException
                  && !(connected.cause() instanceof ConnectTimeoutException)
              ? "connection refused"
              : connected.cause().getMessage(),
          connected.cause());
    }
    return client;
  }

  /** The picture as of the last frame applied. */
  public Picture picture() {
    return picture;
  }

  /** Gives the listener the length in bytes of each later frame, whether returned or skipped. */
  public void onFrameLength(IntConsumer listener) {
    frameLengths = listener;
  }

  /** Waits for the next frame and applies it. */
  public Picture next() throws IOException {
    poll(Nanos.NEVER);
    return picture;
  }

  /**
   * Applies the next frame if it comes within the timeout, and says whether it did. A host with its
   * own frame loop calls {@code poll(0)} until false, and so never falls behind.
   */
  public boolean poll(long timeoutNanos) throws IOException {
    long startNanos = System.nanoTime();
    boolean timedOut = false;
    for (int missing = missingBytes(); missing > 0; missing = missingBytes()) {
      if (failure != null || !channel.isOpen()) {
        throw failure == null
            ? new EOFException("the box closed the connection")
            : new IOException(failure.getMessage(), failure);
      }
      if (timedOut) {
        return false;
      }
      if (Thread.interrupted()) {
        throw new InterruptedIOException();
      }
      long leftNanos = timeoutNanos - (System.nanoTime() - startNanos);
      timedOut = !read(missing, leftNanos) && leftNanos <= 0;
    }
    ByteBuffer frame = view();
    picture.apply(frame);
    promisedBytes =
        Math.max(
            FrameFormat.HEADER_BYTES,
            Math.min(
                frame.getInt(FrameFormat.HEADER_NEXT_LEAST_BYTES), FrameFormat.MAX_FRAME_BYTES));
    int bytes = Picture.frameLength(frame);
    received.skipBytes(bytes);
    frameLengths.accept(bytes);
    return true;
  }

  private int missingBytes() throws BadFrameException {
    int have = received.readableBytes();
    return (have < FrameFormat.HEADER_BYTES ? promisedBytes : Picture.frameLength(view())) - have;
  }

  private ByteBuffer view() {
    return received.nioBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns whether any bytes came. */
  private boolean read(int missingBytes, long timeoutNanos) {
    received.discardReadBytes().ensureWritable(missingBytes + missingBytes / 8 + (1 << 16));
    if (EventLoops.NATIVE && missingBytes != wakeAfterBytes && channel.isOpen()) {
      wakeAfterBytes = missingBytes;
      channel.config().setOption(SO_RCVLOWAT, missingBytes);
    }
    int before = received.writerIndex();
    if (timeoutNanos > 0) {
      loop.run(Math.min(timeoutNanos, Nanos.SECOND));
    } else {
      loop.runNow();
    }
    return received.writerIndex() > before;
  }

  /**
   * Asks for the world as of now plus {@code lead}, which ends frames at the fixed rate. Returns
   * the number that {@link Picture#requestNumber} has once the reply is applied.
   */
  public int request(Duration lead) {
    long leadMicros = lead.toNanos() / 1000;
    if (Math.abs(leadMicros) > FrameFormat.MAX_LEAD_MICROS) {
      throw new IllegalArgumentException("the lead must be within 10 s, not " + lead);
    }
    lastRequest = lastRequest == Integer.MAX_VALUE ? 1 : lastRequest + 1;
    var unused =
        write(
            message(FrameFormat.TYPE_REQUEST, FrameFormat.REQUEST_BYTES)
                .writeIntLE(lastRequest)
                .writeIntLE((int) leadMicros));
    return lastRequest;
  }

  /** Sends one datagram of the host's own PDUs to the LAN and the box's other hosts. */
  public void send(byte[] datagram) throws IOException {
    if (datagram.length > Pdu.MAX_DATAGRAM_BYTES) {
      throw new IllegalArgumentException(
          "a datagram holds at most " + Pdu.MAX_DATAGRAM_BYTES + " bytes");
    }
    ChannelFuture written =
        write(
            message(FrameFormat.TYPE_DATAGRAM, FrameFormat.MESSAGE_HEADER_BYTES + datagram.length)
                .writeBytes(datagram));
    while (!written.isDone()) {
      read(wakeAfterBytes, Nanos.SECOND);
    }
    if (!written.isSuccess()) {
      throw new IOException("the box closed the connection", written.cause());
    }
  }

  private ByteBuf message(int type, int bytes) {
    return channel.alloc().directBuffer(bytes).writeIntLE(bytes).writeIntLE(type);
  }

  private ChannelFuture write(ByteBuf message) {
    return channel.writeAndFlush(message);
  }

  @Override
  public void close() {
    if (!loop.isTerminated()) {
      EventLoops.close(loop);
      received.release();
    }
  }
}
