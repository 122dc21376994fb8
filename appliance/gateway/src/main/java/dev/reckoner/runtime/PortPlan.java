package dev.reckoner.runtime;

import static java.util.Objects.requireNonNull;

import dev.reckoner.config.Config;
import dev.reckoner.config.Listen;
import dev.reckoner.input.Addresses;
import dev.reckoner.net.DatagramHandler;
import dev.reckoner.net.FrameServer;
import dev.reckoner.net.Port;
import dev.reckoner.net.UdpOutlet;
import dev.reckoner.net.UdpPort;
import dev.reckoner.net.UdpStack;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The ports and outlets that one configuration needs. Whatever the one before had too is the same
 * object, so that a reload leaves it open. Making one opens nothing, and any thread may read one.
 */
final class PortPlan {
  static final String LAN = "lan";

  /** Makes the parts that belong to the running box. */
  interface Parts {
    LanInlet.Listener lanListener();

    HostInlet hostInlet(Listen listen);

    FrameServer frameServer(Config.FramePort port);

    /** An outlet has opened. */
    void opened();
  }

  /** What makes a port the same as before. Port 0 is a new socket for each {@code name}. */
  private record PortKey(
      UdpPort.Side side, String socket, String name, boolean takesLoopbackBroadcasts) {}

  private record OutletKey(
      String owner, UdpPort port, InetSocketAddress sendTo, int multicastTtl) {}

  /** Each listener by its name in the {@code ready} line, in the order of the configuration. */
  final Map<String, Port> named = new LinkedHashMap<>();

  final Map<UdpPort, LanInlet.Listener> lanPorts = new LinkedHashMap<>();
  final Map<UdpPort, HostInlet> hostPorts = new LinkedHashMap<>();

  /** The names of the hosts on each of their ports. */
  final Map<UdpPort, List<String>> hostsByPort = new HashMap<>();

  final Map<String, FrameServer> frameServers = new LinkedHashMap<>();

  /** By {@link #LAN}, and by each DIS host's name. */
  final Map<String, Router.Outlets> outlets = new HashMap<>();

  private final Map<PortKey, UdpPort> udpPorts = new LinkedHashMap<>();
  private final Map<OutletKey, UdpOutlet> udpOutlets = new LinkedHashMap<>();

  /** Nothing yet. */
  PortPlan() {}

  PortPlan changedTo(Config config, UdpStack stack, Parts parts) {
    return new Builder(config, this, stack, parts).build();
  }

  List<Port> all() {
    return named.values().stream().distinct().toList();
  }

  Collection<UdpPort> udpPorts() {
    return udpPorts.values();
  }

  List<UdpOutlet> outletsOf(UdpPort port) {
    return udpOutlets.values().stream().filter(outlet -> outlet.port().equals(port)).toList();
  }

  private static final class Builder {
    private final PortPlan made = new PortPlan();
    private final Config config;
    private final PortPlan before;
    private final UdpStack stack;
    private final Parts parts;

    Builder(Config config, PortPlan before, UdpStack stack, Parts parts) {
      this.config = config;
      this.before = before;
      this.stack = stack;
      this.parts = parts;
    }

    PortPlan build() {
      Config.Lan lan = config.lan();
      addOutlets(
          LAN,
          addPorts(UdpPort.Side.LAN, LAN, lan.listens()),
          lan.sendTo(),
          lan.routes(),
          lan.multicastTtl());
      for (Config.FramePort port : config.framePorts()) {
        FrameServer old = before.frameServers.get(port.name());
        FrameServer server = old == null ? parts.frameServer(port) : old.movedTo(port);
        made.frameServers.put(port.name(), server);
        made.named.put(port.name(), server);
      }
      for (Config.DisHost host : config.disHosts()) {
        List<UdpPort> ports = addPorts(UdpPort.Side.HOST, host.name(), host.listens());
        ports.forEach(
            port ->
                made.hostsByPort
                    .computeIfAbsent(port, unused -> new ArrayList<>())
                    .add(host.name()));
        addOutlets(host.name(), ports, host.sendTo(), host.routes(), host.multicastTtl());
      }
      return made;
    }

    private List<UdpPort> addPorts(UdpPort.Side side, String owner, List<Listen> listens) {
      List<UdpPort> ports = new ArrayList<>();
      for (Listen listen : listens) {
        if (listens.stream().noneMatch(other -> other.covers(listen))) {
          String name = ports.isEmpty() ? owner : owner + "#" + (ports.size() + 1);
          UdpPort port =
              made.udpPorts.computeIfAbsent(
                  new PortKey(
                      side,
                      listen.toString(),
                      listen.address().getPort() == 0 ? name : "",
                      takesLoopbackBroadcasts(side, listen)),
                  key -> port(key, listen));
          made.named.put(name, port);
          ports.add(port);
        }
      }
      return ports;
    }

    /** They go to the first on loopback with that port, unless a rival names them. */
    private boolean takesLoopbackBroadcasts(UdpPort.Side side, Listen listen) {
      int number = listen.address().getPort();
      if (!listen.isLoopback()
          || listen.address().getAddress().equals(Addresses.LOOPBACK_BROADCAST)) {
        return false;
      }
      InetSocketAddress broadcast = new InetSocketAddress(Addresses.LOOPBACK_BROADCAST, number);
      // Only the LAN's listeners can hear the same datagram and count it once.
      boolean named =
          config.udpListens().stream()
              .skip(side == UdpPort.Side.LAN ? config.lan().listens().size() : 0)
              .anyMatch(other -> other.address().equals(broadcast));
      boolean first =
          config.udpListens().stream()
              .filter(other -> other.isLoopback() && other.address().getPort() == number)
              .filter(other -> !other.address().equals(broadcast))
              .limit(1)
              .anyMatch(listen::sameSocket);
      return number == 0 || (first && !named);
    }

    private UdpPort port(PortKey key, Listen listen) {
      UdpPort old = before.udpPorts.get(key);
      if (key.side == UdpPort.Side.LAN) {
        LanInlet.Listener inlet =
            old == null ? parts.lanListener() : requireNonNull(before.lanPorts.get(old));
        UdpPort port = old == null ? newPort(key, listen, inlet) : old;
        made.lanPorts.put(port, inlet);
        return port;
      }
      HostInlet inlet =
          old == null ? parts.hostInlet(listen) : requireNonNull(before.hostPorts.get(old));
      UdpPort port = old == null ? newPort(key, listen, inlet) : old;
      made.hostPorts.put(port, inlet);
      return port;
    }

    private UdpPort newPort(PortKey key, Listen listen, DatagramHandler inlet) {
      return new UdpPort(
          key.side,
          listen,
          key.takesLoopbackBroadcasts,
          config.lan().receiveBufferBytes(),
          stack,
          inlet);
    }

    private void addOutlets(
        String owner,
        List<UdpPort> ports,
        @Nullable InetSocketAddress usual,
        List<Config.Route> routes,
        int ttl) {
      Function<InetSocketAddress, UdpOutlet> outletTo =
          sendTo ->
              made.udpOutlets.computeIfAbsent(
                  new OutletKey(owner, bestPort(ports, sendTo), sendTo, ttl),
                  key ->
                      Objects.requireNonNullElseGet(
                          before.udpOutlets.get(key),
                          () -> new UdpOutlet(key.port, sendTo, ttl, parts::opened)));
      UdpOutlet usualOutlet = usual == null ? null : outletTo.apply(usual);
      Map<Integer, UdpOutlet> byType = new TreeMap<>();
      for (Config.Route route : routes) {
        UdpOutlet outlet = outletTo.apply(route.sendTo());
        route.pduTypes().forEach(type -> byType.put(type, outlet));
      }
      made.outlets.put(owner, new Router.Outlets(usualOutlet, byType));
    }

    /** The port on the destination's network, and of several, the one with its number. */
    private static UdpPort bestPort(List<UdpPort> ports, InetSocketAddress sendTo) {
      return Collections.max(
          ports,
          Comparator.<UdpPort>comparingInt(port -> port.listen().nearness(sendTo.getAddress()))
              .thenComparing(port -> port.listen().address().getPort() == sendTo.getPort()));
    }
  }
}
