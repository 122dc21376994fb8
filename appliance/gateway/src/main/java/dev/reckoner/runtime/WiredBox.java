package dev.reckoner.runtime;

import static java.util.Objects.requireNonNull;

import dev.reckoner.box.Box;
import dev.reckoner.box.Footprint;
import dev.reckoner.config.Config;
import dev.reckoner.config.Listen;
import dev.reckoner.config.MemoryRoom;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.memory.MemoryGuard;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.net.BoxLog;
import dev.reckoner.net.BoxLoop;
import dev.reckoner.net.FrameServer;
import dev.reckoner.net.UdpOutlet;
import dev.reckoner.net.UdpPort;
import dev.reckoner.net.UdpStack;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The core's {@link Box}, joined to the ports that its configuration names and to the guard on its
 * memory. But for {@link #plan}, only the box's thread may call it.
 */
final class WiredBox implements PortPlan.Parts {
  final Box box;
  final MemoryGuard memory;
  final UdpStack sockets;
  private final BoxLoop loop;
  private final Router toLan = new Router();
  private final LanInlet fromLan;
  private final DatagramBatch scratch = new DatagramBatch();
  private final Map<String, DisConnection> disHosts = new LinkedHashMap<>();
  private volatile PortPlan ports = new PortPlan();
  private int maxFrameHosts;

  /** A box with no ports and no hosts. */
  WiredBox(Config config, BoxLoop loop) {
    this.loop = loop;
    box = new Box(config.box(), toLan, BoxLog::warn);
    memory = new MemoryGuard(MemoryRoom.ofThisMachine(), box, config.box().recorderBytes());
    box.publishing().askForMemory(() -> memory.refusal(Footprint.PUBLISHED_ENTITY, 0));
    sockets = new UdpStack(loop);
    fromLan = new LanInlet(box, memory, sockets);
  }

  PortPlan ports() {
    return ports;
  }

  PortPlan plan(Config next) {
    return ports.changedTo(next, sockets, this);
  }

  /** Takes new settings, once the ports of their plan are open. */
  void use(Config config, PortPlan next, long nowNanos) {
    maxFrameHosts = config.maxFrameHosts();
    box.reconfigure(config.box(), nowNanos);
    memory.setAside(config.record().memoryBytes());
    dismissHostsNotIn(next);
    ports = next;
    for (UdpPort port : next.udpPorts()) {
      port.setBufferBytes(config.lan().receiveBufferBytes());
      port.setOutlets(next.outletsOf(port));
    }
    toLan.use(outletsOf(PortPlan.LAN));
    fromLan.use(List.copyOf(next.lanPorts.values()), !config.disHosts().isEmpty());
    for (Config.FramePort port : config.framePorts()) {
      requireNonNull(next.frameServers.get(port.name())).reconfigure(port.settings());
    }
    for (Config.DisHost host : config.disHosts()) {
      DisConnection known = disHosts.get(host.name());
      if (known == null) {
        disHosts.put(
            host.name(),
            new DisConnection(host, outletsOf(host.name()), box, memory, scratch, nowNanos));
      } else {
        known.reconfigure(host, outletsOf(host.name()), config.box().rateHz(), nowNanos);
      }
    }
    next.hostsByPort.forEach(
        (port, names) ->
            requireNonNull(next.hostPorts.get(port))
                .serve(
                    port, names.stream().map(name -> requireNonNull(disHosts.get(name))).toList()));
    opened();
    // A new host or a higher cap takes memory at once.
    memory.check(nowNanos);
  }

  private void dismissHostsNotIn(PortPlan next) {
    ports.frameServers.forEach(
        (name, server) -> {
          if (!next.frameServers.containsKey(name)) {
            server.dismissHosts();
          }
        });
    for (String name : List.copyOf(disHosts.keySet())) {
      if (!next.outlets.containsKey(name)) {
        requireNonNull(disHosts.remove(name)).stop();
        box.noteDeparture(name, loop.nowNanos());
      }
    }
  }

  private Router.Outlets outletsOf(String owner) {
    return requireNonNull(ports.outlets.get(owner));
  }

  /**
   * Brings back each DIS host that was suspended for lack of memory, if it now fits. Call it once a
   * second.
   */
  void resumeSuspendedHosts(long nowNanos) {
    disHosts.values().forEach(host -> host.resumeIfRoom(nowNanos));
  }

  /** Adds to the box's counter what the kernel has dropped at its sockets since the last call. */
  void countKernelDrops() {
    box.counters().add(CoreFigure.KERNEL_DROPS, sockets.takeKernelDrops());
  }

  @Override
  public LanInlet.Listener lanListener() {
    return fromLan.new Listener();
  }

  @Override
  public HostInlet hostInlet(Listen listen) {
    return new HostInlet(listen, box, memory, sockets);
  }

  @Override
  public FrameServer frameServer(Config.FramePort port) {
    return new FrameServer(port, box, loop, memory, this::hasRoomForFrameHost);
  }

  @Override
  public void opened() {
    UdpOutlet uplink = toLan.first();
    box.setLanAddress(uplink == null ? 0 : uplink.ownAddress());
    disHosts.values().forEach(DisConnection::describeNetwork);
  }

  private boolean hasRoomForFrameHost() {
    return ports.frameServers.values().stream().mapToInt(FrameServer::connected).sum()
        < maxFrameHosts;
  }
}
