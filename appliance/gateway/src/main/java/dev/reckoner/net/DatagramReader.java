package dev.reckoner.net;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.input.Addresses;
import dev.reckoner.math.Nanos;
import dev.reckoner.transport.OneBuffer;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Reads a UDP socket for the box. Wake-ups cost far more than datagrams do, so under load it stops
 * listening for a millisecond after each batch; a lone datagram is still read at once. The LAN's
 * socket is then left to a {@link Poller}.
 */
final class DatagramReader extends ChannelInboundHandlerAdapter {
  /** Arrival times are good to this, which is 0.3 m at 300 m/s. */
  static final long PAUSE_NANOS = Nanos.MILLISECOND;

  /** The most datagrams read before frames and hosts get their turn. */
  static final int MAX_PER_TURN = 256;

  private static final int MAX_PEEKS_BEFORE_POLLING = 8;

  private final BoxLoop loop;
  private final UdpStack stack;
  private final UdpPort.Side side;
  private final DatagramHandler receiver;
  private final Channel channel;
  private final DatagramBatch batch;
  private final int socket;
  private final @Nullable Poller poller;
  private @Nullable SendFailures failures;

  /** Set where the socket has many addresses, so that each datagram's must be looked up. */
  private @Nullable SocketQueue peeks;

  private int slots = 1;
  private int mostPerTurn = MAX_PER_TURN;
  private long destination;
  private boolean polling;
  private boolean behind;
  private int readInCall;
  private int readInTurn;
  private long arrivalNanos;
  private long lastTurnNanos = -Nanos.NEVER;
  private long resumeAtNanos = Nanos.NEVER;

  DatagramReader(Channel channel, UdpPort.Side side, UdpStack stack, DatagramHandler receiver) {
    this.channel = channel;
    this.side = side;
    this.stack = stack;
    this.receiver = receiver;
    loop = stack.loop;
    batch = stack.nettyBatch;
    socket = stack.queue == null ? -1 : SocketQueue.prepare(channel);
    // A host's socket is left to Netty, which also reports the errors of its sends.
    poller =
        side == UdpPort.Side.LAN && stack.queue != null
            ? new Poller(stack.queue, stack.rescuer, socket, loop, receiver, stack.polledBatch)
            : null;
    channel.config().setRecvByteBufAllocator(new OneBuffer(this::emptyBuffer, this::readsAgain));
  }

  /** Call once the socket is bound. */
  void start(InetSocketAddress bound) {
    destination = Addresses.endpoint(bound);
    peeks = bound.getAddress().isAnyLocalAddress() ? stack.queue : null;
    if (peeks != null && poller != null) {
      mostPerTurn = MAX_PEEKS_BEFORE_POLLING;
    } else if (peeks == null && Transport.NATIVE) {
      slots = stack.nettyBuffer.capacity() / SocketQueue.SLOT_BYTES;
      channel
          .config()
          .setOption(EpollChannelOption.MAX_DATAGRAM_PAYLOAD_SIZE, SocketQueue.SLOT_BYTES);
    }
  }

  void setBufferBytes(int bytes) {
    channel.config().setOption(ChannelOption.SO_RCVBUF, bytes);
    if (poller != null) {
      poller.setBufferBytes(channel.config().getOption(ChannelOption.SO_RCVBUF));
    }
  }

  /** Sets who is told of sends that have failed. */
  void tell(@Nullable SendFailures sender) {
    failures = sender;
  }

  private ByteBuf emptyBuffer() {
    readInCall = 0;
    if (readInTurn == 0) {
      peek();
    }
    return stack.nettyBuffer.clear();
  }

  private boolean readsAgain() {
    return readInCall == slots && readInTurn < mostPerTurn && peek();
  }

  /** Finds where the datagram that Netty will read next was sent; false if there is surely none. */
  private boolean peek() {
    try {
      if (peeks != null) {
        if (!peeks.peek(socket)) {
          return false;
        }
        destination = peeks.destination(0);
      }
    } catch (IOException e) {
      failed(e);
    }
    return true;
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (batch.size() == 0) {
      arrivalNanos = loop.caughtUpNanos();
    }
    readInCall++;
    readInTurn++;
    DatagramPacket packet = (DatagramPacket) message;
    ByteBuf content = packet.content();
    int length = content.readableBytes();
    int at = batch.add(length, Addresses.endpoint(packet.sender()), destination);
    content.getBytes(content.readerIndex(), batch.data(), at, length);
    content.release();
    if (!receiver.acceptsLast(batch, arrivalNanos)) {
      batch.removeLast();
    }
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
    if (readInTurn == 0 && failures != null) {
      failures.wokeForNothing();
    }
    boolean drained = readInTurn < mostPerTurn;
    boolean busy = readInTurn > 0 && arrivalNanos - lastTurnNanos < PAUSE_NANOS * 3 / 2;
    if (poller != null && (busy || !drained)) {
      channel.config().setAutoRead(false);
      polling = true;
      poller.start(arrivalNanos);
    } else if (busy && drained) {
      channel.config().setAutoRead(false);
      resumeAtNanos = arrivalNanos + PAUSE_NANOS;
    }
    behind = !drained && side == UdpPort.Side.LAN;
    lastTurnNanos = arrivalNanos;
    readInTurn = 0;
  }

  boolean isPolled() {
    return polling;
  }

  /** Reads what has come while it was not listening, and listens again if that is nothing. */
  void catchUp(boolean alone) {
    if (polling && poller != null && channel.isOpen()) {
      polling = poller.poll(alone);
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
      failed(cause);
    } else {
      loop.fail(cause);
    }
  }

  /** Call before the socket is closed. */
  void stop() {
    if (poller != null) {
      poller.stop();
    }
  }

  private void failed(Throwable cause) {
    if (failures != null) {
      failures.failed(cause);
    }
  }
}
