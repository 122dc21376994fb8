package dev.reckoner.net;

import static java.util.Objects.requireNonNull;

import dev.reckoner.config.Listen;
import dev.reckoner.input.Addresses;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One address on which the box hears DIS, from the LAN or from hosts: unicast, broadcast or
 * multicast. Simulators on this machine may have the same port. Box thread only.
 */
public final class UdpPort implements Port {
  /** Which of the box's networks a port is on. */
  public enum Side {
    LAN(
        "have that program share it (SO_REUSEADDR), or move it to another port and serve it there as a [[dis_host]]"),
    HOST(
        "have the host send to a port that it does not hold, or have it share the port (SO_REUSEADDR) and use a broadcast address for listen and send_to");

    private final String remedy;

    Side(String remedy) {
      this.remedy = remedy;
    }
  }

  /** Linux's table of sockets takes a while to read. */
  private static final int LOOKS_PER_CENSUS = 3;

  final Side side;
  final UdpStack stack;
  final DatagramHandler receiver;
  private final Listen listen;
  private final boolean takesLoopbackBroadcasts;

  /** The first is the one that may send. Empty while closed. */
  private final List<UdpSocket> sockets = new ArrayList<>();

  private volatile List<UdpOutlet> outlets = List.of();
  private @Nullable Link link;
  private int bufferBytes;
  private volatile int number;
  private volatile boolean holdsEveryAddress;
  private volatile boolean hadNeighbour;

  // Only lookAround uses these. Its table shows no interfaces, so it may see a neighbour where none
  // is in the way.
  private int looks;
  private boolean seenNeighbour;

  /**
   * Makes a closed port.
   *
   * @param takesLoopbackBroadcasts whether it hears them as well as its own loopback address
   */
  public UdpPort(
      Side side,
      Listen listen,
      boolean takesLoopbackBroadcasts,
      int bufferBytes,
      UdpStack stack,
      DatagramHandler receiver) {
    this.side = side;
    this.listen = listen;
    this.takesLoopbackBroadcasts = takesLoopbackBroadcasts;
    this.bufferBytes = bufferBytes;
    this.stack = stack;
    this.receiver = receiver;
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

  private InetAddress address() {
    return listen.address().getAddress();
  }

  @Override
  public void open(Link newLink) throws IOException {
    link = newLink;
    try {
      openSockets(newLink);
    } catch (IOException e) {
      throw Transport.isInUse(e)
          ? new IOException(
              "the port is in use by a program that does not share it; " + side.remedy, e)
          : e;
    }
    if (address().isMulticastAddress()) {
      for (NetworkInterface device : newLink.multicastInterfaces()) {
        Transport.check(
            sockets.get(0).channel().joinGroup(new InetSocketAddress(address(), number), device));
      }
    }
    stack.openPorts.add(this);
    openOutlets();
  }

  private void openSockets(Link on) throws IOException {
    boolean hasSibling = hasSibling();
    // Linux may pick a port that is taken for a socket that would share it.
    boolean shared = listen.address().getPort() != 0;
    boolean mayHaveNeighbour = shared && !hasSibling && !isForMany();
    if (mayHaveNeighbour && address().isAnyLocalAddress()) {
      hadNeighbour = Neighbours.holdEveryAddress(number, on.device(), stack.loop);
      if (hadNeighbour) {
        openBesideNeighbour(on);
        return;
      }
    } else if (mayHaveNeighbour
        && Neighbours.holdByName(listen.address(), on.device(), stack.loop)) {
      throw new IOException(
          "the port is in use at this very address, where only one program can get unicast; use another port, or have both programs share a broadcast address or a group");
    }
    add(bound(), on, shared);
    holdsEveryAddress = bound().isAnyLocalAddress();
    if (takesLoopbackBroadcasts && Transport.LINUX) {
      addIfPossible(Addresses.LOOPBACK_BROADCAST, on);
      addIfPossible(Addresses.ANY_BROADCAST, new Link(Link.LOOPBACK, 0, on.addresses()));
    }
  }

  /**
   * Unicast reaches only one of the programs on a port, and the box must not take a simulator's.
   */
  private void openBesideNeighbour(Link on) throws IOException {
    List<InetAddress> addresses = Transport.NATIVE ? on.broadcasts() : List.of(address());
    add(addresses.get(0), on, true);
    addresses.stream().skip(1).forEach(broadcast -> addIfPossible(broadcast, on));
    BoxLog.warn(
        "another program on this machine has port %d too, so %s hears broadcasts but not unicast; send to a broadcast address, such as 127.255.255.255:%d"
            .formatted(number, listen, number));
  }

  private void add(InetAddress address, Link on, boolean shared) throws IOException {
    UdpSocket socket = UdpSocket.open(this, new InetSocketAddress(address, number), on, shared);
    sockets.add(socket);
    number = socket.number();
  }

  private void addIfPossible(InetAddress broadcast, Link on) {
    try {
      add(broadcast, on, true);
    } catch (IOException e) {
      BoxLog.info(listen + " does not hear " + broadcast.getHostAddress() + ": " + e.getMessage());
    }
  }

  /** Whether another of the LAN's ports hears some of the same. No host's port may. */
  private boolean hasSibling() throws IOException {
    boolean found = false;
    for (UdpPort other : stack.openPorts) {
      if (overlaps(other)) {
        if (side != Side.LAN || other.side != Side.LAN) {
          throw new IOException(
              "it would hear the same datagrams as %s (%s); give each its own `interface` or port. Hosts that share a port need the very same `listen`"
                  .formatted(other.listen, other.listen.setting()));
        }
        found = true;
      }
    }
    return found;
  }

  private boolean overlaps(UdpPort other) {
    String device = device();
    String otherDevice = other.device();
    boolean anyGroup = address().isMulticastAddress() || other.address().isMulticastAddress();
    boolean byAddress =
        anyGroup
            ? address().equals(other.address())
            : (bound().equals(other.bound())
                || bound().isAnyLocalAddress()
                || other.bound().isAnyLocalAddress());
    return number == other.number
        && byAddress
        && (device == null || otherDevice == null || device.equals(otherDevice));
  }

  private @Nullable String device() {
    return listen.isLoopback() ? Link.LOOPBACK : link().device();
  }

  Link link() {
    return requireNonNull(link);
  }

  /** Whether it listens to a group or a broadcast address, where every listener gets everything. */
  boolean isForMany() {
    return !address().isAnyLocalAddress() && !link().addresses().contains(address());
  }

  /** Whether all who listen on one network hear what is sent to this address. */
  public boolean reachesOneNetwork(int destination) {
    if (link == null || link.device() == null) {
      return false;
    }
    for (int i = 0; i < link.addresses().size(); i++) {
      if (Addresses.bits(link.addresses().get(i)) == destination) {
        return false;
      }
    }
    return destination != 0;
  }

  /** A socket bound to one address hears no broadcasts, so its interface stands in for it. */
  InetAddress bound() {
    boolean anyAddress =
        Transport.NATIVE
            ? link().device() != null && !isForMany() && !listen.isLoopback()
            : address().isMulticastAddress();
    return anyAddress ? Addresses.ANY : address();
  }

  /** Sets what sends from this port. An outlet that it had before is left undisturbed. */
  public void setOutlets(List<UdpOutlet> next) {
    outlets.stream().filter(outlet -> !next.contains(outlet)).forEach(UdpOutlet::close);
    outlets = next;
    if (!sockets.isEmpty()) {
      openOutlets();
    }
  }

  private void openOutlets() {
    UdpSocket listener = sockets.get(0);
    for (UdpOutlet outlet : outlets) {
      outlet.open(outlets.stream().anyMatch(other -> other.uses(listener)) ? null : listener);
    }
  }

  @Override
  public boolean lookAround() {
    outlets.forEach(UdpOutlet::lookAround);
    if (!Transport.NATIVE || !address().isAnyLocalAddress() || ++looks % LOOKS_PER_CENSUS != 0) {
      return false;
    }
    long own =
        stack.openPorts.stream()
            .filter(port -> port.holdsEveryAddress && port.number == number)
            .count();
    boolean hasNeighbour = Neighbours.countOnEveryAddress(number) > own;
    boolean changed = hasNeighbour ? !hadNeighbour && !seenNeighbour : hadNeighbour;
    seenNeighbour = hasNeighbour;
    return changed;
  }

  int bufferBytes() {
    return bufferBytes;
  }

  public void setBufferBytes(int bytes) {
    bufferBytes = bytes;
    sockets.forEach(socket -> socket.reader().setBufferBytes(bytes));
  }

  /** The receive buffer that the system granted; what was asked for, while the port is closed. */
  public int grantedBufferBytes() {
    // Linux reports twice what it grants, the other half being for its own bookkeeping.
    return sockets.isEmpty()
        ? bufferBytes
        : sockets.get(0).channel().config().getReceiveBufferSize() / (Transport.NATIVE ? 2 : 1);
  }

  @Override
  public void close() {
    stack.openPorts.remove(this);
    holdsEveryAddress = false;
    outlets.forEach(UdpOutlet::close);
    sockets.forEach(UdpSocket::close);
    sockets.clear();
  }
}
