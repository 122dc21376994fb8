package dev.reckoner.net;

import dev.reckoner.box.HostNetwork;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.input.Addresses;
import io.netty.channel.ChannelException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sends from a {@link UdpPort} to one destination. Box thread only. */
public final class UdpOutlet implements DatagramSink {
  private final UdpPort port;
  private final InetSocketAddress sendTo;
  private final int multicastTtl;
  private final Runnable onOpened;
  private final SendFailures failures;

  /** The port's own listener where that will do, and otherwise {@link #ownSocket}. */
  private @Nullable UdpSocket sender;

  private @Nullable UdpSocket ownSocket;
  private @Nullable HostNetwork hostNetwork;
  private @Nullable String whyClosed;
  private int ownAddress;

  /** Only {@link #lookAround} uses this. */
  private int secondsSilent;

  /** {@code onOpened} is run each time that it opens, perhaps on another address than before. */
  public UdpOutlet(UdpPort port, InetSocketAddress sendTo, int multicastTtl, Runnable onOpened) {
    this.port = port;
    this.sendTo = sendTo;
    this.multicastTtl = multicastTtl;
    this.onOpened = onOpened;
    failures = new SendFailures(Addresses.format(sendTo), port.stack.loop);
  }

  public UdpPort port() {
    return port;
  }

  /**
   * Does nothing if it is open. A socket serves one outlet, so that each failure has its owner.
   *
   * @param listener null if another outlet has it
   */
  void open(@Nullable UdpSocket listener) {
    if (sender != null) {
      return;
    }
    Link link = port.link();
    ownAddress = link.addressToward(sendTo.getAddress());
    try {
      UdpSocket socket = port.side == UdpPort.Side.HOST ? openFeed(listener) : openUplink(listener);
      if (sendTo.getAddress().isMulticastAddress()) {
        Transport.setMulticastTtl(socket.channel(), multicastTtl);
        if (link.device() != null) {
          socket.channel().config().setNetworkInterface(link.multicastInterfaces().get(0));
        }
      }
      sender = socket;
      onOpened.run();
    } catch (IOException | ChannelException e) {
      close();
      whyClosed = "cannot send to " + Addresses.format(sendTo) + ": " + e.getMessage();
      BoxLog.warn(whyClosed);
    }
  }

  private UdpSocket openUplink(@Nullable UdpSocket listener) throws IOException {
    UdpSocket socket = listener == null ? openOwn(0) : listener;
    socket.sendFor(failures, portHere(), listener != null);
    return socket;
  }

  private UdpSocket openFeed(@Nullable UdpSocket listener) throws IOException {
    InetAddress host = sendTo.getAddress();
    boolean toEverybody = Addresses.reachesEverybody(host);
    // From the listener, the feed would bear the address and port of the host's own datagrams.
    boolean besideHost = portHere() == port.number();
    UdpSocket socket = listener == null || toEverybody || besideHost ? openFeedPort() : listener;
    int place = 0;
    if (port.isForMany()) {
      // Boxes that share a port on one machine have one address, so their feed ports tell them
      // apart.
      place =
          (ownSocket == null ? openFeedPort() : ownSocket).number() - HostNetwork.FIRST_FEED_PORT;
    }
    boolean mayBeShared = toEverybody || port.isForMany() || !port.listen().isLoopback();
    int hostAddress = toEverybody ? HostNetwork.EVERYBODY : Addresses.bits(host);
    hostNetwork =
        mayBeShared
            ? new HostNetwork(
                HostNetwork.turnOf(ownAddress, place), hostAddress, port.number(), sendTo.getPort())
            : null;
    socket.sendFor(failures, portHere(), false);
    failures.watch(toEverybody ? null : socket.channel());
    return socket;
  }

  /** The port that its datagrams reach on this machine, or 0 if they all leave it. */
  private int portHere() throws SocketException {
    InetAddress address = sendTo.getAddress();
    boolean here =
        address.isLoopbackAddress()
            || address.isAnyLocalAddress()
            || Addresses.reachesEverybody(address)
            || NetworkInterface.getByInetAddress(address) != null;
    return here ? sendTo.getPort() : 0;
  }

  private UdpSocket openFeedPort() throws IOException {
    int end = HostNetwork.FIRST_FEED_PORT + HostNetwork.FEED_PORTS;
    for (int number = HostNetwork.FIRST_FEED_PORT; number < end; number++) {
      // Other boxes take a datagram from either of the host's own ports for the host's.
      if (number == port.number() || number == sendTo.getPort()) {
        continue;
      }
      try {
        return openOwn(number);
      } catch (IOException e) {
        if (!Transport.isInUse(e)) {
          throw e;
        }
      }
    }
    throw new IOException(
        "its feed needs a free UDP port from " + HostNetwork.FIRST_FEED_PORT + " to " + (end - 1));
  }

  private UdpSocket openOwn(int number) throws IOException {
    ownSocket =
        UdpSocket.open(port, new InetSocketAddress(port.bound(), number), port.link(), false);
    return ownSocket;
  }

  boolean uses(UdpSocket socket) {
    return socket.equals(sender);
  }

  /** A socket that is tied to an interface is not told that its host does not answer. */
  void lookAround() {
    boolean silent = port.side == UdpPort.Side.HOST && Link.isSilentNeighbour(sendTo.getAddress());
    secondsSilent = silent ? secondsSilent + 1 : 0;
    if (secondsSilent > 1) {
      var unused =
          port.stack.loop.call(
              () -> {
                failures.failed("it does not answer; it may be off or unplugged");
                return silent;
              });
    }
  }

  /** What another box could share with this host's port; null if nothing. */
  public @Nullable HostNetwork hostNetwork() {
    return hostNetwork;
  }

  /** The address that its datagrams come from. */
  public int ownAddress() {
    return ownAddress;
  }

  @Override
  public boolean send(byte[] data, int at, int length, long nowNanos) {
    if (sender == null) {
      return false;
    }
    failures.beforeSend(nowNanos);
    return sender.send(data, at, length, sendTo, nowNanos);
  }

  @Override
  public long flush(long nowNanos) {
    if (sender != null) {
      sender.flush();
    }
    return port.stack.loop.nowNanos();
  }

  @Override
  public long takeLateFailures() {
    return failures.take();
  }

  @Override
  public String problem(long nowNanos) {
    return sender != null
        ? failures.problem(nowNanos)
        : Objects.requireNonNullElse(whyClosed, port.listen() + " is waiting for its interface");
  }

  void close() {
    failures.watch(null);
    if (sender != null) {
      sender.stopSending();
    }
    if (ownSocket != null) {
      ownSocket.close();
    }
    sender = ownSocket = null;
    whyClosed = null;
  }
}
