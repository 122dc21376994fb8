package dev.reckoner.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ManualIoEventLoop;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.channel.unix.IntegerUnixChannelOption;
import io.netty.channel.unix.RawUnixChannelOption;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Native epoll on Linux and NIO elsewhere, with the socket options that only the first has. */
public final class Transport {
  public static final boolean NATIVE = Epoll.isAvailable();

  // From Linux's socket.h; the same on arm64 and x86-64.
  private static final int SOL_SOCKET = 1;
  private static final int DEVICE_NAME_BYTES = 16;
  private static final int MEMINFO_DROPS = 8 * Integer.BYTES;
  private static final ChannelOption<Integer> SO_RCVLOWAT =
      new IntegerUnixChannelOption("SO_RCVLOWAT", SOL_SOCKET, 18);
  private static final ChannelOption<ByteBuffer> SO_BINDTODEVICE =
      new RawUnixChannelOption("SO_BINDTODEVICE", SOL_SOCKET, 25, DEVICE_NAME_BYTES);
  private static final ChannelOption<ByteBuffer> SO_MEMINFO =
      new RawUnixChannelOption("SO_MEMINFO", SOL_SOCKET, 55, MEMINFO_DROPS + Integer.BYTES);

  private Transport() {}

  public static String name() {
    return NATIVE ? "epoll" : "NIO";
  }

  /** An event loop that runs only when the given thread turns it. */
  public static ManualIoEventLoop newLoop(Thread owner) {
    IoHandlerFactory handlers = NATIVE ? EpollIoHandler.newFactory() : NioIoHandler.newFactory();
    return new ManualIoEventLoop(owner, handlers);
  }

  /** Closes a loop and its channels. Call on its thread. */
  public static void close(ManualIoEventLoop loop) {
    var unused = loop.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    while (!loop.isTerminated()) {
      loop.runNow();
    }
  }

  static DatagramChannel newUdp() {
    return NATIVE
        ? new EpollDatagramChannel(SocketProtocolFamily.INET)
        : new NioDatagramChannel(SocketProtocolFamily.INET);
  }

  static Channel newTcpServer() {
    return NATIVE
        ? new EpollServerSocketChannel(SocketProtocolFamily.INET)
        : new NioServerSocketChannel();
  }

  public static Channel newTcp() {
    return NATIVE ? new EpollSocketChannel() : new NioSocketChannel();
  }

  /** Makes the socket deaf to every other interface. Linux would otherwise accept from any. */
  static void bindToDevice(Channel channel, @Nullable String device) {
    if (NATIVE && device != null) {
      channel
          .config()
          .setOption(
              SO_BINDTODEVICE,
              ByteBuffer.wrap(
                  Arrays.copyOf(device.getBytes(StandardCharsets.US_ASCII), DEVICE_NAME_BYTES)));
    }
  }

  /** Asks the kernel not to wake the reader until this many bytes have come. */
  public static void wakeAfterBytes(Channel channel, int bytes) {
    if (NATIVE && channel.isOpen()) {
      channel.config().setOption(SO_RCVLOWAT, bytes);
    }
  }

  /** Datagrams that the kernel has dropped for this socket, modulo 2³²; 0 under NIO. */
  static int kernelDrops(Channel channel) {
    return NATIVE
        ? channel
            .config()
            .getOption(SO_MEMINFO)
            .order(ByteOrder.nativeOrder())
            .getInt(MEMINFO_DROPS)
        : 0;
  }

  /** Throws the cause if an operation, which has finished, failed. */
  static void check(ChannelFuture done) throws IOException {
    if (done.cause() != null) {
      throw new IOException(done.cause().getMessage(), done.cause());
    }
  }

  /** Closes a channel without waiting. */
  static void close(Channel channel) {
    if (channel.isRegistered()) {
      var unused = channel.close();
    } else {
      channel.unsafe().closeForcibly();
    }
  }
}
