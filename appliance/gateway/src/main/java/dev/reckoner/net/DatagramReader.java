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
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;

/**
 * Reads a UDP socket for the box. Wake-ups cost far more than datagrams do, so under load it stops
 * listening for a millisecond after each batch; a lone datagram is still read at once.
 */
final class DatagramReader extends ChannelInboundHandlerAdapter {
  /** Arrival times are good to this, which is 0.3 m at 300 m/s. */
  private static final long PAUSE_NANOS = Nanos.MILLISECOND;

  /** Room for the largest datagram; not a power of two, so that slots do not share cache sets. */
  private static final int SLOT_BYTES = (1 << 16) + 192;

  /** The most datagrams read before frames and hosts get their turn. */
  private static final int MAX_PER_TURN = 256;

  private final BoxLoop loop;
  private final UdpPort.DatagramHandler receiver;
  private final SendFailures failures;
  private final Channel channel;
  private final int slots;
  private final ByteBuf buffer;
  private final DatagramBatch batch = new DatagramBatch();
  private boolean behind;
  private int readInCall;
  private int readInTurn;
  private long arrivalNanos;
  private long lastTurnNanos = -Nanos.NEVER;
  private long resumeAtNanos = Nanos.NEVER;

  DatagramReader(
      Channel channel,
      int slots,
      BoxLoop loop,
      UdpPort.DatagramHandler receiver,
      SendFailures failures) {
    this.channel = channel;
    this.slots = Transport.NATIVE ? slots : 1;
    this.loop = loop;
    this.receiver = receiver;
    this.failures = failures;
    buffer = Unpooled.directBuffer(this.slots * SLOT_BYTES);
    channel
        .config()
        .setRecvByteBufAllocator(
            new OneBuffer(
                this::emptyBuffer, () -> readInCall == this.slots && readInTurn < MAX_PER_TURN));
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
      arrivalNanos = loop.nowNanos();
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
    if (readInTurn > 0 && drained && arrivalNanos - lastTurnNanos < PAUSE_NANOS * 3 / 2) {
      channel.config().setAutoRead(false);
      resumeAtNanos = arrivalNanos + PAUSE_NANOS;
    }
    behind = !drained;
    lastTurnNanos = arrivalNanos;
    readInTurn = 0;
  }

  /** Listens again if the pause is over, and returns when the pause ends. */
  long resume(long nowNanos) {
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
