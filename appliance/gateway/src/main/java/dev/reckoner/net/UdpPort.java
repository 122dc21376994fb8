package dev.reckoner.net;

import dev.reckoner.config.Listen;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.input.Addresses;
import dev.reckoner.math.Nanos;
import io.netty.buffer.ByteBuf;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.DatagramPacket;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A DIS socket, on the LAN or toward a host: unicast, broadcast or multicast. */
public final class UdpPort implements Port, DatagramSink {
  /** Takes what the port reads. */
  public interface Receiver {
    /** Whether to take datagrams from this source. */
    boolean accepts(long source);

    /** The batch is reused after the call. */
    void receive(DatagramBatch batch, long nowNanos);
  }

  private static final int MAX_UNSENT_BYTES = 4 << 20;
  private static final int SENDS_PER_FLUSH = 64;

  private final Listen listen;
  private final @Nullable InetSocketAddress sendTo;
  private final int bufferBytes;
  private final int datagramsPerRead;
  private final BoxLoop loop;
  private final Receiver receiver;
  private final Consumer<String> complain;
  private @Nullable DatagramChannel channel;
  private @Nullable DatagramReader reader;
  private long[] ownEndpoints = new long[0];
  private int number;
  private boolean shared;
  private int dropsCounted;
  private int unflushed;

  public UdpPort(
      Listen listen,
      @Nullable InetSocketAddress sendTo,
      int bufferBytes,
      int datagramsPerRead,
      BoxLoop loop,
      Receiver receiver,
      Consumer<String> complain) {
    this.listen = listen;
    this.sendTo = sendTo;
    this.bufferBytes = bufferBytes;
    this.datagramsPerRead = datagramsPerRead;
    this.loop = loop;
    this.receiver = receiver;
    this.complain = complain;
    number = listen.address().getPort();
  }

  @Override
  public Listen listen() {
    return listen;
  }

  @Override
  public int number() {
    return number;
  }

  @Override
  public void open(Link link) throws IOException {
    DatagramChannel opened = Transport.newUdp();
    channel = opened;
    dropsCounted = 0;
    InetAddress address = listen.address().getAddress();
    boolean multicast = address.isMulticastAddress();
    // Every listener to a group or a broadcast address gets each datagram, so those may be shared.
    shared = !address.isAnyLocalAddress() && !link.addresses().contains(address);
    opened
        .config()
        .setReuseAddress(shared)
        .setReceiveBufferSize(bufferBytes)
        .setSendBufferSize(MAX_UNSENT_BYTES)
        .setWriteBufferWaterMark(new WriteBufferWaterMark(MAX_UNSENT_BYTES / 2, MAX_UNSENT_BYTES));
    Transport.bindToDevice(opened, link.device());
    reader = new DatagramReader(opened, datagramsPerRead, loop, receiver, this::complainOf);
    opened.pipeline().addLast(reader);
    Transport.check(loop.events().register(opened));
    // A socket bound to one address hears no broadcasts, so its interface stands in for it.
    boolean anyAddress =
        Transport.NATIVE
            ? link.device() != null && !shared && !address.isLoopbackAddress()
            : multicast;
    Transport.check(
        opened.bind(
            new InetSocketAddress(
                anyAddress ? InetAddress.getByAddress(new byte[4]) : address, number)));
    // Only after the bind, where Netty would warn an ordinary user of a limit that is handled
    // above.
    opened.config().setBroadcast(true);
    number = opened.localAddress().getPort();
    ownEndpoints =
        link.addresses().stream()
            .mapToLong(own -> Addresses.endpoint(new InetSocketAddress(own, number)))
            .toArray();
    if (link.device() != null && sendTo != null && sendTo.getAddress().isMulticastAddress()) {
      opened.config().setNetworkInterface(link.multicastInterfaces().get(0));
    }
    if (multicast) {
      for (NetworkInterface device : link.multicastInterfaces()) {
        Transport.check(opened.joinGroup(new InetSocketAddress(address, number), device));
      }
    }
  }

  private void complainOf(Throwable cause) {
    complain.accept(
        "cannot send from "
            + listen
            + (sendTo == null ? "" : " to " + Addresses.format(sendTo))
            + ": "
            + cause.getMessage());
  }

  /** The receive buffer that the system granted; what was asked for, while the port is closed. */
  public int grantedBufferBytes() {
    // Linux reports twice what it grants, the other half being for its own bookkeeping.
    return channel == null
        ? bufferBytes
        : channel.config().getReceiveBufferSize() / (Transport.NATIVE ? 2 : 1);
  }

  /** Whether other programs on this machine may have the same port, and so send from it too. */
  public boolean isShared() {
    return shared;
  }

  /** Whether a datagram from this source bears this socket's own address. */
  public boolean isOwn(long source) {
    for (long own : ownEndpoints) {
      if (own == source) {
        return true;
      }
    }
    return false;
  }

  /** As {@link DatagramReader#resume}. */
  public long resume(long nowNanos) {
    return reader == null ? Nanos.NEVER : reader.resume(nowNanos);
  }

  /** As {@link DatagramReader#takeBehind}. */
  public boolean takeBehind() {
    return reader != null && reader.takeBehind();
  }

  /** The kernel's drops since the last call. */
  public long takeKernelDrops() {
    int before = dropsCounted;
    dropsCounted = channel == null ? before : Transport.kernelDrops(channel);
    return Integer.toUnsignedLong(dropsCounted - before);
  }

  @Override
  public boolean send(byte[] data, int at, int length, long nowNanos) {
    if (channel == null || sendTo == null || !channel.isWritable()) {
      return false;
    }
    ByteBuf copy = channel.alloc().directBuffer(length).writeBytes(data, at, length);
    var unused = channel.write(new DatagramPacket(copy, sendTo), channel.voidPromise());
    if (++unflushed == SENDS_PER_FLUSH) {
      flush(nowNanos);
    }
    return true;
  }

  @Override
  public long flush(long nowNanos) {
    if (channel != null && unflushed > 0) {
      unflushed = 0;
      channel.flush();
    }
    return loop.nowNanos();
  }

  @Override
  public void close() {
    if (channel != null) {
      Transport.close(channel);
      channel = null;
      reader = null;
    }
  }
}
