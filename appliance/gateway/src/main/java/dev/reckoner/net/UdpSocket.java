package dev.reckoner.net;

import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.input.Addresses;
import io.netty.buffer.ByteBuf;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/** One open UDP socket of a {@link UdpPort}. Box thread only. */
final class UdpSocket {
  private static final int MAX_UNSENT_BYTES = 4 << 20;
  private static final int SENDS_PER_FLUSH = 64;
  private static final int SENT_KEPT = 4096;
  private static final int SENT = 0;
  private static final int HEARD = 1;

  private final DatagramChannel channel = Transport.newUdp();
  private final DatagramReader reader;
  private final UdpStack stack;
  private final BoxLoop loop;
  private long[] ownEndpoints = new long[0];
  private int number;
  private int dropsCounted;
  private int unflushed;

  /** What it has sent, where another program may send from the same address and port. */
  private @Nullable Copies sent;

  private int comesBackAt;

  /** Opens a socket, or throws. Other programs may have the same port if it is shared. */
  static UdpSocket open(UdpPort port, InetSocketAddress address, Link link, boolean shared)
      throws IOException {
    UdpSocket socket = new UdpSocket(port);
    socket.bind(address, link, shared);
    return socket;
  }

  private UdpSocket(UdpPort port) {
    stack = port.stack;
    loop = stack.loop;
    channel
        .config()
        .setSendBufferSize(MAX_UNSENT_BYTES)
        .setWriteBufferWaterMark(new WriteBufferWaterMark(MAX_UNSENT_BYTES / 2, MAX_UNSENT_BYTES));
    reader = new DatagramReader(channel, port.side, stack, port.receiver);
    reader.setBufferBytes(port.bufferBytes());
    channel.pipeline().addLast(reader);
  }

  private void bind(InetSocketAddress address, Link link, boolean shared) throws IOException {
    try {
      if (shared) {
        Transport.share(channel);
      }
      Transport.hearOnlyJoinedGroups(channel);
      Transport.check(loop.events().register(channel));
      Transport.bindToDevice(channel, link.device());
      Transport.check(channel.bind(address));
    } catch (IOException e) {
      reader.stop();
      Transport.close(channel);
      throw e;
    }
    // Only after the bind, where Netty would warn an ordinary user that one address hears no
    // broadcasts.
    channel.config().setBroadcast(true);
    number = channel.localAddress().getPort();
    ownEndpoints =
        link.addresses().stream()
            .mapToLong(own -> Addresses.endpoint(new InetSocketAddress(own, number)))
            .toArray();
    reader.start(channel.localAddress());
    stack.add(this);
  }

  DatagramChannel channel() {
    return channel;
  }

  DatagramReader reader() {
    return reader;
  }

  int number() {
    return number;
  }

  /**
   * Makes this the socket of an outlet.
   *
   * @param port the port of this machine that its datagrams reach, or 0 for none
   * @param byContent whether another program may well send there from the same address and port
   */
  void sendFor(SendFailures failures, int port, boolean byContent) {
    reader.tell(failures);
    comesBackAt = port;
    sent = byContent && port != 0 ? new Copies(2, SENT_KEPT) : null;
  }

  /** What it sent last may still come back, and is still known. */
  void stopSending() {
    reader.tell(null);
  }

  /** Whether it sent the datagram that has just been added to a batch. */
  boolean hasSentLast(DatagramBatch batch, long nowNanos) {
    int last = batch.size() - 1;
    if (Endpoint.port(batch.destination(last)) == comesBackAt) {
      for (long own : ownEndpoints) {
        if (own == batch.source(last)) {
          return sent == null || sent.isLastACopy(batch, HEARD, nowNanos);
        }
      }
    }
    return false;
  }

  /** The kernel's drops since the last call. */
  long takeKernelDrops() {
    int before = dropsCounted;
    dropsCounted = Transport.kernelDrops(channel);
    return Integer.toUnsignedLong(dropsCounted - before);
  }

  boolean send(byte[] data, int at, int length, InetSocketAddress to, long nowNanos) {
    if (!channel.isWritable()) {
      return false;
    }
    if (sent != null) {
      sent.expect(data, at, length, SENT, nowNanos);
    }
    ByteBuf copy = channel.alloc().directBuffer(length).writeBytes(data, at, length);
    var unused = channel.write(new DatagramPacket(copy, to), channel.voidPromise());
    if (++unflushed == SENDS_PER_FLUSH) {
      flush();
    }
    return true;
  }

  void flush() {
    if (unflushed > 0) {
      unflushed = 0;
      channel.flush();
    }
  }

  void close() {
    flush();
    stack.remove(this);
    reader.stop();
    Transport.close(channel);
  }
}
