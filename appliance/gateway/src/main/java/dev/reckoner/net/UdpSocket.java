package dev.reckoner.net;

import dev.reckoner.input.Addresses;
import io.netty.buffer.ByteBuf;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetSocketAddress;

/** One open UDP socket of a {@link UdpPort}. Box thread only. */
final class UdpSocket {
  private static final int MAX_UNSENT_BYTES = 4 << 20;
  private static final int SENDS_PER_FLUSH = 64;

  private final DatagramChannel channel = Transport.newUdp();
  private final DatagramReader reader;
  private final BoxLoop loop;
  private long[] ownEndpoints = new long[0];
  private int number;
  private int dropsCounted;
  private int unflushed;

  UdpSocket(
      int bufferBytes,
      UdpPort.Side side,
      BoxLoop loop,
      UdpPort.DatagramHandler receiver,
      SendFailures failures) {
    this.loop = loop;
    channel
        .config()
        .setReceiveBufferSize(bufferBytes)
        .setSendBufferSize(MAX_UNSENT_BYTES)
        .setWriteBufferWaterMark(new WriteBufferWaterMark(MAX_UNSENT_BYTES / 2, MAX_UNSENT_BYTES));
    reader = new DatagramReader(channel, side, loop, receiver, failures);
    channel.pipeline().addLast(reader);
  }

  /** Binds, and closes the socket if that fails. Others may have the same port if it is shared. */
  void bind(InetSocketAddress address, Link link, boolean shared) throws IOException {
    try {
      channel.config().setReuseAddress(shared);
      Transport.check(loop.events().register(channel));
      Transport.bindToDevice(channel, link.device());
      Transport.check(channel.bind(address));
    } catch (IOException e) {
      close();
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

  /** Whether a datagram from this source bears this socket's own address. */
  boolean isOwn(long source) {
    for (long own : ownEndpoints) {
      if (own == source) {
        return true;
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

  boolean send(byte[] data, int at, int length, InetSocketAddress to) {
    if (!channel.isWritable()) {
      return false;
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
    Transport.close(channel);
  }
}
