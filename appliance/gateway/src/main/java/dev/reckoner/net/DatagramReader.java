package dev.reckoner.net;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.input.Addresses;
import dev.reckoner.math.Nanos;
import dev.reckoner.transport.OneBuffer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a UDP socket for the box. Wake-ups cost far more than datagrams do, so under load it stops
 * listening for a millisecond after each batch; a lone datagram is still read at once. The LAN's
 * socket is then left to a {@link Poller}.
 */
final class DatagramReader extends ChannelInboundHandlerAdapter {
  /** Arrival times are good to this, which is 0.3 m at 300 m/s. */
  static final long PAUSE_NANOS = Nanos.MILLISECOND;

  /** Room for the largest datagram; not a power of two, so that slots do not share cache sets. */
  private static final int SLOT_BYTES = (1 << 16) + 192;

  /** The most datagrams read before frames and hosts get their turn. */
  static final int MAX_PER_TURN = 256;

  private final BoxLoop loop;
  private final UdpPort.DatagramHandler receiver;
  private final SendFailures failures;
  private final Channel channel;
  private final int slots;
  private final ByteBuf buffer;
  private final DatagramBatch batch = new DatagramBatch();
  private final @Nullable Poller poller;
  private boolean polling;
  private boolean behind;
  private int readInCall;
  private int readInTurn;
  private long arrivalNanos;
  private long lastTurnNanos = -Nanos.NEVER;
  private long resumeAtNanos = Nanos.NEVER;

  DatagramReader(
      Channel channel,
      UdpPort.Side side,
      BoxLoop loop,
      UdpPort.DatagramHandler receiver,
      SendFailures failures) {
    this.channel = channel;
    slots = Transport.NATIVE ? side.datagramsPerRead : 1;
    this.loop = loop;
    this.receiver = receiver;
    this.failures = failures;
    buffer = Unpooled.directBuffer(slots * (SLOT_BYTES + SocketQueue.HEADER_BYTES));
    // A host's socket is left to Netty, which also reports the errors of its sends.
    poller =
        side == UdpPort.Side.LAN && SocketQueue.AVAILABLE
            ? new Poller(
                new SocketQueue(channel, buffer.nioBuffer(0, buffer.capacity()), slots, SLOT_BYTES),
                slots,
                channel.config().getOption(ChannelOption.SO_RCVBUF),
                loop,
                receiver,
                batch)
            : null;
    channel
        .config()
        .setRecvByteBufAllocator(
            new OneBuffer(
                this::emptyBuffer, () -> readInCall == slots && readInTurn < MAX_PER_TURN));
    if (Transport.NATIVE) {
      channel.config().setOption(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, SLOT_BYTES);
    }
  }

  private ByteBuf emptyBuffer() {
    readInCall = 0;
    return buffer.clear();
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (readInCall++ == 0) {
      arrivalNanos = poller == null ? loop.caughtUpNanos() : loop.boxNanosNear(Nanos.NEVER);
    }
    readInTurn++;
    DatagramPacket packet = (DatagramPacket) message;
    ByteBuf content = packet.content();
    int length = content.readableBytes();
    long source = Addresses.endpoint(packet.sender());
    if (receiver.accepts(source)) {
      content.getBytes(content.readerIndex(), batch.data(), batch.add(length, source), length);
    }
    content.release();
    if (batch.isFull()) {
      deliver();
    }
  }

  private void deliver() {
    if (batch.size() > 0) {
      receiver.receive(batch, arrivalNanos);
      batch.clear();
    }
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    deliver();
    if (readInTurn == 0) {
      failures.wokeForNothing();
    }
    boolean drained = readInTurn < MAX_PER_TURN;
    boolean busy = readInTurn > 0 && arrivalNanos - lastTurnNanos < PAUSE_NANOS * 3 / 2;
    if (poller != null && (busy || !drained)) {
      channel.config().setAutoRead(false);
      polling = true;
      poller.start(arrivalNanos);
    } else if (busy && drained) {
      channel.config().setAutoRead(false);
      resumeAtNanos = arrivalNanos + PAUSE_NANOS;
    }
    behind = !drained;
    lastTurnNanos = arrivalNanos;
    readInTurn = 0;
  }

  /** Reads what has come while it was not listening, and listens again if that is nothing. */
  void catchUp() {
    if (polling && poller != null && channel.isOpen()) {
      polling = poller.poll();
      behind = poller.isBehind();
      if (!polling) {
        channel.config().setAutoRead(true);
      }
    }
  }

  /** Listens again if the pause is over, and returns when the pause ends. */
  long resume(long nowNanos) {
    if (polling && poller != null) {
      return poller.dueNanos();
    }
    if (nowNanos >= resumeAtNanos) {
      resumeAtNanos = Nanos.NEVER;
      channel.config().setAutoRead(true);
    }
    return resumeAtNanos;
  }

  /** Whether the turn since the last call ended with datagrams still unread. */
  boolean takeBehind() {
    boolean was = behind;
    behind = false;
    return was;
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    if (cause instanceof IOException) {
      failures.failed(cause);
    } else {
      loop.fail(cause);
    }
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext context) {
    buffer.release();
  }
}
