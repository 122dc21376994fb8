package dev.reckoner.net;

import dev.reckoner.config.Listen;
import dev.reckoner.transport.EventLoops;
import io.netty.channel.Channel;
import io.netty.channel.ChannelException;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.SocketProtocolFamily;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.unix.IntegerUnixChannelOption;
import io.netty.channel.unix.RawUnixChannelOption;
import io.netty.channel.unix.UnixChannelOption;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The box's sockets, with the options that only Linux's native transport has. */
public final class Transport {
  public static final boolean NATIVE = EventLoops.NATIVE;

  static final boolean LINUX = "Linux".equals(System.getProperty("os.name"));

  // From Linux's socket.h; the same on arm64 and x86-64.
  private static final int SOL_SOCKET = 1;
  private static final int DEVICE_NAME_BYTES = 16;
  private static final int MEMINFO_DROPS = 8 * Integer.BYTES;
  private static final ChannelOption<ByteBuffer> SO_BINDTODEVICE =
      new RawUnixChannelOption("SO_BINDTODEVICE", SOL_SOCKET, 25, DEVICE_NAME_BYTES);
  private static final ChannelOption<ByteBuffer> SO_MEMINFO =
      new RawUnixChannelOption("SO_MEMINFO", SOL_SOCKET, 55, MEMINFO_DROPS + Integer.BYTES);

  // From in.h. Netty's own option for the time to live sets that of unicast.
  private static final ChannelOption<Integer> IP_MULTICAST_TTL =
      new IntegerUnixChannelOption("IP_MULTICAST_TTL", 0, 33);

  // From tcp.h.
  private static final int IPPROTO_TCP = 6;
  private static final int INFO_UNSENT_BYTES = 144;
  private static final ChannelOption<ByteBuffer> TCP_INFO =
      new RawUnixChannelOption("TCP_INFO", IPPROTO_TCP, 11, INFO_UNSENT_BYTES + Integer.BYTES);

  private Transport() {}

  public static String name() {
    return NATIVE ? "epoll" : "NIO";
  }

  static DatagramChannel newUdp() {
    return NATIVE
        ? new EpollDatagramChannel(SocketProtocolFamily.INET)
        : new NioDatagramChannel(SocketProtocolFamily.INET);
  }

  /** Lets other programs bind the same port, whichever of the two options they ask for it by. */
  static void share(DatagramChannel channel) {
    channel.config().setReuseAddress(true);
    if (NATIVE) {
      channel.config().setOption(UnixChannelOption.SO_REUSEPORT, true);
    }
  }

  /** Linux would also give the socket every group that any other socket has joined. */
  static void hearOnlyJoinedGroups(DatagramChannel channel) {
    if (NATIVE) {
      channel.config().setOption(EpollChannelOption.IP_MULTICAST_ALL, false);
    }
  }

  static void setMulticastTtl(DatagramChannel channel, int ttl) {
    channel.config().setOption(NATIVE ? IP_MULTICAST_TTL : ChannelOption.IP_MULTICAST_TTL, ttl);
  }

  static boolean isInUse(IOException failure) {
    return String.valueOf(failure.getMessage()).contains("Address already in use");
  }

  static Channel newTcpServer() {
    return NATIVE
        ? new EpollServerSocketChannel(SocketProtocolFamily.INET)
        : new NioServerSocketChannel();
  }

  /**
   * Makes the socket deaf to every other interface, or throws. Linux would otherwise accept from
   * any. Other systems cannot do this, and {@link #checkCanHonour} says what they may listen on.
   */
  static void bindToDevice(Channel channel, @Nullable String device) throws IOException {
    if (device == null || !LINUX) {
      return;
    }
    if (!NATIVE) {
      throw cannotTie(device, "epoll did not load", Epoll.unavailabilityCause());
    }
    byte[] name = Arrays.copyOf(device.getBytes(StandardCharsets.US_ASCII), DEVICE_NAME_BYTES);
    try {
      channel.config().setOption(SO_BINDTODEVICE, ByteBuffer.wrap(name));
    } catch (ChannelException e) {
      throw cannotTie(device, "the kernel refused SO_BINDTODEVICE", e);
    }
  }

  /**
   * Throws if this machine cannot do what a listener's {@code interface} asks. It tries at once,
   * since the real socket may open much later, when the interface gets its address.
   */
  static void checkCanHonour(Listen listen) throws IOException {
    // Any system can join a group on one interface.
    if (!LINUX && !listen.address().getAddress().isMulticastAddress()) {
      throw new IOException(
          "only Linux can tie a socket to an interface; remove `interface`, and listen on its address");
    }
    Channel trial = newUdp();
    try {
      bindToDevice(trial, listen.device());
    } finally {
      close(trial);
    }
  }

  private static IOException cannotTie(String device, String why, Throwable cause) {
    Throwable root = cause;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return new IOException(
        "the socket cannot be tied to " + device + ", because " + why + ": " + root.getMessage(),
        cause);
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

  /** What the kernel holds for a connection and has not sent; 0 under NIO. */
  static int unsentBytes(Channel channel) {
    return NATIVE && channel.isOpen()
        ? channel
            .config()
            .getOption(TCP_INFO)
            .order(ByteOrder.nativeOrder())
            .getInt(INFO_UNSENT_BYTES)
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
