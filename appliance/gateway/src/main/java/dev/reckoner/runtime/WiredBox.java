package dev.reckoner.runtime;

import dev.reckoner.box.Box;
import dev.reckoner.box.Footprint;
import dev.reckoner.config.Config;
import dev.reckoner.config.MemoryRoom;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.math.Nanos;
import dev.reckoner.memory.MemoryGuard;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.net.BoxLog;
import dev.reckoner.net.BoxLoop;
import dev.reckoner.net.FrameServer;
import dev.reckoner.net.Port;
import dev.reckoner.net.UdpPort;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The core's {@link Box}, joined to the ports that its configuration names and to the guard on its
 * memory. Once the ports are open, only the box's thread may call it.
 */
final class WiredBox {
  static final String LAN = "lan";

  final Box box;
  final MemoryGuard memory;
  final UdpPort lan;

  /**
   * Every port by its name, in the order of the configuration. It never changes, so any thread may
   * read it.
   */
  final Map<String, Port> ports = new LinkedHashMap<>();

  private final UdpPort[] udpPorts;
  private final List<FrameServer> frameServers = new ArrayList<>();
  private final List<DisConnection> disHosts = new ArrayList<>();
  private int maxFrameHosts;

  WiredBox(Config config, BoxLoop loop) {
    maxFrameHosts = config.maxFrameHosts();
    int bufferBytes = config.lan().receiveBufferBytes();
    lan =
        new UdpPort(
            UdpPort.Side.LAN,
            config.lan().listen(),
            config.lan().sendTo(),
            bufferBytes,
            loop,
            new FromLan());
    box = new Box(config.box(), lan, BoxLog::warn);
    memory = new MemoryGuard(MemoryRoom.ofThisMachine(), box, config.box().recorderBytes());
    box.publishing().askForMemory(() -> memory.refusal(Footprint.PUBLISHED_ENTITY, 0));
    ports.put(LAN, lan);
    loop.catchUpBy(lan::catchUp);
    for (Config.FramePort port : config.framePorts()) {
      FrameServer server = new FrameServer(port, box, loop, memory, this::hasRoomForFrameHost);
      frameServers.add(server);
      ports.put(port.name(), server);
    }
    for (Config.DisHost host : config.disHosts()) {
      UdpPort port =
          new UdpPort(
              UdpPort.Side.HOST,
              host.listen(),
              host.sendTo(),
              bufferBytes,
              loop,
              new FromHost(disHosts.size()));
      disHosts.add(new DisConnection(host, box, memory, port));
      ports.put(host.name(), port);
    }
    udpPorts = ports.values().stream().filter(UdpPort.class::isInstance).toArray(UdpPort[]::new);
  }

  /** Takes settings that name the same ports and hosts, in the same order. */
  void reconfigure(Config next, long nowNanos) {
    maxFrameHosts = next.maxFrameHosts();
    box.reconfigure(next.box(), nowNanos);
    for (int i = 0; i < frameServers.size(); i++) {
      frameServers.get(i).reconfigure(next.framePorts().get(i).settings());
    }
    for (int i = 0; i < disHosts.size(); i++) {
      disHosts.get(i).reconfigure(next.disHosts().get(i).settings(), next.box().rateHz(), nowNanos);
    }
  }

  /**
   * Brings back each DIS host that was suspended for lack of memory, if it now fits. Call it once a
   * second.
   */
  void resumeSuspendedHosts(long nowNanos) {
    disHosts.forEach(host -> host.resumeIfRoom(nowNanos));
  }

  /** Listens again on each UDP port whose pause is over, and returns when the next pause ends. */
  long resumeReading(long nowNanos) {
    long dueNanos = Nanos.NEVER;
    for (UdpPort port : udpPorts) {
      dueNanos = Math.min(dueNanos, port.resume(nowNanos));
    }
    return dueNanos;
  }

  /** Adds to the box's counter what the kernel has dropped at its sockets since the last call. */
  void countKernelDrops() {
    for (UdpPort port : udpPorts) {
      box.counters().add(CoreFigure.KERNEL_DROPS, port.takeKernelDrops());
    }
  }

  /** A broadcast comes back to its sender, and would go round for ever if it were taken in. */
  private boolean isNotFromSelf(long source, UdpPort hearer) {
    for (UdpPort port : udpPorts) {
      if (port.hasSent(source, hearer)) {
        box.counters().increment(CoreFigure.DATAGRAMS_FROM_SELF);
        return false;
      }
    }
    return true;
  }

  private final class FromLan implements UdpPort.DatagramHandler {
    @Override
    public boolean accepts(long source) {
      return isNotFromSelf(source, lan);
    }

    @Override
    public void receive(DatagramBatch batch, long nowNanos) {
      box.receiveFromLan(batch, nowNanos);
      memory.check(nowNanos);
    }

    @Override
    public boolean isUrgent() {
      return !disHosts.isEmpty();
    }

    @Override
    public void opened() {
      box.setLanAddress(lan.ownAddress());
    }
  }

  private final class FromHost implements UdpPort.DatagramHandler {
    private final int index;

    FromHost(int index) {
      this.index = index;
    }

    @Override
    public boolean accepts(long source) {
      return isNotFromSelf(source, disHosts.get(index).port());
    }

    @Override
    public void receive(DatagramBatch batch, long nowNanos) {
      disHosts.get(index).receive(batch, nowNanos);
    }

    @Override
    public void opened() {
      disHosts.get(index).describeNetwork();
    }
  }

  private boolean hasRoomForFrameHost() {
    return frameServers.stream().mapToInt(FrameServer::connected).sum() < maxFrameHosts;
  }
}
