package dev.reckoner.net;

import dev.reckoner.box.HostNetwork;
import dev.reckoner.config.Listen;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.input.Addresses;
import dev.reckoner.math.Nanos;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A DIS port, on the LAN or toward a host: unicast, broadcast or multicast. */
public final class UdpPort implements Port, DatagramSink {
  /** Takes what the port reads. */
  public interface DatagramHandler {
    /** Whether to take datagrams from this source. */
    boolean accepts(long source);

    /** The batch is reused after the call. */
    void receive(DatagramBatch batch, long nowNanos);

    /** Whether some host may need a datagram at once, and not only by its next frame. */
    default boolean isUrgent() {
      return true;
    }

    /** The port has opened, perhaps on another address than before. */
    void opened();
  }

  /** Which of the box's networks a port is on. */
  public enum Side {
    LAN(DatagramBatch.MAX_DATAGRAMS),
    HOST(4);

    final int datagramsPerRead;

    Side(int datagramsPerRead) {
      this.datagramsPerRead = datagramsPerRead;
    }
  }

  private final Side side;
  private final Listen listen;
  private final @Nullable InetSocketAddress sendTo;
  private final int bufferBytes;
  private final BoxLoop loop;
  private final DatagramHandler receiver;
  private final SendFailures failures;

  /** The listener, and then the socket on a feed port if there is one. Empty while closed. */
  private UdpSocket[] sockets = new UdpSocket[0];

  private @Nullable UdpSocket sender;
  private @Nullable HostNetwork hostNetwork;
  private int ownAddress;
  private int number;
  private boolean shared;

  /** Only {@link #lookAround} uses this. */
  private int secondsSilent;

  public UdpPort(
      Side side,
      Listen listen,
      @Nullable InetSocketAddress sendTo,
      int bufferBytes,
      BoxLoop loop,
      DatagramHandler receiver) {
    this.side = side;
    this.listen = listen;
    this.sendTo = sendTo;
    this.bufferBytes = bufferBytes;
    this.loop = loop;
    this.receiver = receiver;
    failures = new SendFailures(sendTo == null ? "" : Addresses.format(sendTo), loop);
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
    InetAddress address = listen.address().getAddress();
    boolean multicast = address.isMulticastAddress();
    // Every listener to a group or a broadcast address gets each datagram, so those may be shared.
    shared = !address.isAnyLocalAddress() && !link.addresses().contains(address);
    // A socket bound to one address hears no broadcasts, so its interface stands in for it.
    boolean anyAddress =
        Transport.NATIVE
            ? link.device() != null && !shared && !address.isLoopbackAddress()
            : multicast;
    InetAddress bound = anyAddress ? InetAddress.getByAddress(new byte[4]) : address;
    UdpSocket listener = newSocket();
    listener.bind(new InetSocketAddress(bound, number), link, shared);
    sockets = new UdpSocket[] {listener};
    sender = listener;
    number = listener.number();
    if (multicast) {
      for (NetworkInterface device : link.multicastInterfaces()) {
        Transport.check(
            listener.channel().joinGroup(new InetSocketAddress(address, number), device));
      }
    }
    if (sendTo != null) {
      ownAddress = link.addressToward(sendTo.getAddress());
      UdpSocket sending = side == Side.HOST ? openFeed(listener, bound, link, sendTo) : listener;
      if (link.device() != null && sendTo.getAddress().isMulticastAddress()) {
        sending.channel().config().setNetworkInterface(link.multicastInterfaces().get(0));
      }
      sender = sending;
    }
    receiver.opened();
  }

  private UdpSocket newSocket() {
    return new UdpSocket(bufferBytes, side, loop, receiver, failures);
  }

  /** Returns the socket that the feed leaves from. */
  private UdpSocket openFeed(
      UdpSocket listener, InetAddress bound, Link link, InetSocketAddress host) throws IOException {
    boolean toEverybody = Link.reachesEverybody(host.getAddress());
    int place = 0;
    // Boxes that share a port on one machine have one address, so their feed ports tell them apart.
    if (toEverybody || shared) {
      sockets = new UdpSocket[] {listener, bindFeedPort(bound, link)};
      place = shared ? sockets[1].number() - HostNetwork.FIRST_FEED_PORT : 0;
    }
    boolean hearsBroadcasts = shared || !bound.isLoopbackAddress();
    int hostAddress =
        toEverybody ? HostNetwork.EVERYBODY : Endpoint.address(Addresses.endpoint(host));
    hostNetwork =
        hearsBroadcasts
            ? new HostNetwork(
                HostNetwork.turnOf(ownAddress, place), hostAddress, number, host.getPort())
            : null;
    failures.watch(toEverybody ? null : listener.channel());
    return toEverybody ? sockets[1] : listener;
  }

  private UdpSocket bindFeedPort(InetAddress bound, Link link) throws IOException {
    int end = HostNetwork.FIRST_FEED_PORT + HostNetwork.FEED_PORTS;
    for (int port = HostNetwork.FIRST_FEED_PORT; port < end; port++) {
      // Other boxes take a datagram from either of the host's own ports for the host's.
      if (port == number || (sendTo != null && port == sendTo.getPort())) {
        continue;
      }
      UdpSocket socket = newSocket();
      try {
        socket.bind(new InetSocketAddress(bound, port), link, false);
        return socket;
      } catch (IOException e) {
        if (!String.valueOf(e.getMessage()).contains("in use")) {
          throw e;
        }
      }
    }
    throw new IOException(
        "its feed needs a free UDP port from " + HostNetwork.FIRST_FEED_PORT + " to " + (end - 1));
  }

  /** A socket that is tied to an interface is not told that its host does not answer. */
  @Override
  public void lookAround() {
    boolean silent =
        side == Side.HOST && sendTo != null && Link.isSilentNeighbour(sendTo.getAddress());
    secondsSilent = silent ? secondsSilent + 1 : 0;
    if (secondsSilent > 1) {
      var unused =
          loop.call(
              () -> {
                failures.failed("it does not answer; it may be off or unplugged");
                return silent;
              });
    }
  }

  /** What another box could share with this host's port; null if the port hears no broadcasts. */
  public @Nullable HostNetwork hostNetwork() {
    return hostNetwork;
  }

  /** The address that the port's datagrams come from. */
  public int ownAddress() {
    return ownAddress;
  }

  /** The receive buffer that the system granted; what was asked for, while the port is closed. */
  public int grantedBufferBytes() {
    // Linux reports twice what it grants, the other half being for its own bookkeeping.
    return sockets.length == 0
        ? bufferBytes
        : sockets[0].channel().config().getReceiveBufferSize() / (Transport.NATIVE ? 2 : 1);
  }

  /**
   * Whether this port must have sent a datagram that the given port has heard. A simulator on this
   * machine can send from a shared port too, and then only the content shows an echo.
   */
  public boolean hasSent(long source, UdpPort hearer) {
    for (int i = shared && hearer.equals(this) ? 1 : 0; i < sockets.length; i++) {
      if (sockets[i].isOwn(source)) {
        return true;
      }
    }
    return false;
  }

  /** As {@link DatagramReader#resume}. */
  public long resume(long nowNanos) {
    long dueNanos = Nanos.NEVER;
    for (UdpSocket socket : sockets) {
      dueNanos = Math.min(dueNanos, socket.reader().resume(nowNanos));
    }
    return dueNanos;
  }

  /** As {@link DatagramReader#catchUp}. */
  public void catchUp() {
    if (sockets.length > 0) {
      sockets[0].reader().catchUp();
    }
  }

  /** As {@link DatagramReader#takeBehind}. */
  public boolean takeBehind() {
    return sockets.length > 0 && sockets[0].reader().takeBehind();
  }

  /** The kernel's drops since the last call. */
  public long takeKernelDrops() {
    return Stream.of(sockets).mapToLong(UdpSocket::takeKernelDrops).sum();
  }

  @Override
  public boolean send(byte[] data, int at, int length, long nowNanos) {
    if (sender == null || sendTo == null) {
      return false;
    }
    failures.beforeSend(nowNanos);
    return sender.send(data, at, length, sendTo);
  }

  @Override
  public long flush(long nowNanos) {
    if (sender != null) {
      sender.flush();
    }
    return loop.nowNanos();
  }

  @Override
  public long takeLateFailures() {
    return failures.take();
  }

  @Override
  public String problem(long nowNanos) {
    if (sendTo == null) {
      return "lan.send_to is not set, so no other simulator hears this box's hosts; set it to the LAN's broadcast address or multicast group";
    }
    return sender == null ? listen + " is waiting for its interface" : failures.problem(nowNanos);
  }

  @Override
  public void close() {
    failures.watch(null);
    Stream.of(sockets).forEach(UdpSocket::close);
    sockets = new UdpSocket[0];
    sender = null;
  }
}
