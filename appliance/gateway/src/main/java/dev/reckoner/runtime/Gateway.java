package dev.reckoner.runtime;

import static java.util.Objects.requireNonNull;

import dev.reckoner.box.Box;
import dev.reckoner.config.Config;
import dev.reckoner.config.MemoryPlan;
import dev.reckoner.config.MemoryRoom;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.input.Addresses;
import dev.reckoner.input.BadInputException;
import dev.reckoner.math.Nanos;
import dev.reckoner.memory.FrameAbortedException;
import dev.reckoner.memory.MemoryGuard;
import dev.reckoner.metrics.Counter;
import dev.reckoner.net.BoxLog;
import dev.reckoner.net.BoxLoop;
import dev.reckoner.net.FrameServer;
import dev.reckoner.net.Port;
import dev.reckoner.net.PortKeeper;
import dev.reckoner.net.UdpPort;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A live box: the core's {@link Box} on its own thread, joined to its sockets. */
public final class Gateway implements AutoCloseable {
  private static final String LAN = "lan";

  private final BoxLoop loop = new BoxLoop(this::duty);
  private final FrameTimes frameTimes = new FrameTimes();
  private final Box box;
  private final MemoryGuard memory;
  private final UdpPort lan;
  private final UdpPort[] udpPorts;
  private final List<FrameServer> frameServers = new ArrayList<>();
  private final List<DisHost> disHosts = new ArrayList<>();
  private final Map<String, Port> ports = new LinkedHashMap<>();
  private final PortKeeper keeper;
  private volatile Config config;
  private volatile Runnable onFrame = () -> {};
  private volatile long framesRun;
  private long nextSecondNanos;
  private long readUntilNanos;

  private Gateway(Config config) {
    this.config = config;
    lan =
        new UdpPort(
            UdpPort.Side.LAN,
            config.lan().listen(),
            config.lan().sendTo(),
            config.lan().receiveBufferBytes(),
            loop,
            new FromLan());
    box = new Box(config.box(), lan, BoxLog::warn);
    memory =
        new MemoryGuard(
            MemoryRoom.ofThisMachine(), box.world().entities(), config.box().recorderBytes());
    ports.put(LAN, lan);
    for (Config.FramePort port : config.framePorts()) {
      FrameServer server = new FrameServer(port, box, loop, memory, this::hasRoomForFrameHost);
      frameServers.add(server);
      ports.put(port.name(), server);
    }
    config.disHosts().forEach(this::addDisHost);
    udpPorts = ports.values().stream().filter(UdpPort.class::isInstance).toArray(UdpPort[]::new);
    keeper = new PortKeeper(loop, box.counters());
  }

  /** Returns once every port listens; throws {@link BadInputException} if one cannot. */
  public static Gateway start(Config config) {
    Gateway gateway = new Gateway(config);
    gateway.loop.start();
    try {
      gateway.keeper.open(List.copyOf(gateway.ports.values()));
    } catch (BadInputException e) {
      gateway.close();
      throw e;
    }
    return gateway;
  }

  private void addDisHost(Config.DisHost host) {
    UdpPort port =
        new UdpPort(
            UdpPort.Side.HOST,
            host.listen(),
            host.sendTo(),
            config.lan().receiveBufferBytes(),
            loop,
            new FromHost(disHosts.size()));
    disHosts.add(new DisHost(host, box, memory, port));
    ports.put(host.name(), port);
  }

  /** A broadcast comes back to its sender, and would go round for ever if it were taken in. */
  private boolean isNotFromSelf(long source, UdpPort hearer) {
    for (UdpPort port : udpPorts) {
      if (port.hasSent(source, hearer)) {
        box.counters().increment(Counter.DATAGRAMS_FROM_SELF);
        return false;
      }
    }
    return true;
  }

  private final class FromLan implements UdpPort.Receiver {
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
    public void opened() {
      box.setLanAddress(lan.ownAddress());
    }
  }

  private final class FromHost implements UdpPort.Receiver {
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
    return frameServers.stream().mapToInt(FrameServer::connected).sum() < config.maxFrameHosts();
  }

  private long duty(long nowNanos) {
    // When the box cannot do both, reading gets as much time as frames, so that neither starves.
    if (lan.takeBehind() && nowNanos < readUntilNanos) {
      return nowNanos;
    }
    long frameDueNanos = box.nextFrameNanos();
    boolean isFrame = nowNanos >= frameDueNanos;
    if (isFrame) {
      onFrame.run();
    }
    if (nowNanos >= nextSecondNanos) {
      nextSecondNanos = (nowNanos / Nanos.SECOND + 1) * Nanos.SECOND;
      box.world()
          .setUtcOffsetNanos(
              java.time.temporal.ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now())
                  - loop.nowNanos());
      frameTimes.endSecond(nowNanos);
      disHosts.forEach(host -> host.resumeIfRoom(nowNanos));
    }
    long dueNanos = advance(nowNanos);
    long tookNanos = loop.nowNanos() - nowNanos;
    readUntilNanos = nowNanos + 2 * tookNanos;
    if (isFrame) {
      frameTimes.record(nowNanos - frameDueNanos, tookNanos);
      framesRun = box.counters().get(Counter.FRAMES);
    }
    for (UdpPort port : udpPorts) {
      dueNanos = Math.min(dueNanos, port.resume(nowNanos));
    }
    return dueNanos;
  }

  private long advance(long nowNanos) {
    memory.check(nowNanos);
    try {
      return box.advance(nowNanos);
    } catch (FrameAbortedException e) {
      // The hosts after the evicted one are still due.
      return nowNanos;
    }
  }

  MemoryGuard memory() {
    return memory;
  }

  public Config config() {
    return config;
  }

  /** The box's time, which any thread may read. */
  public long nowNanos() {
    return loop.nowNanos();
  }

  /** Runs a brief task on the box's thread, the only one that may touch the box. */
  public <T> CompletableFuture<T> call(Function<Box, T> task) {
    return loop.call(() -> task.apply(box));
  }

  /** Frames run so far. It stands still if the box's thread does. */
  public long framesRun() {
    return framesRun;
  }

  /** Sets what the box's thread calls as each frame starts. It must not block. */
  public void onFrame(Runnable listener) {
    onFrame = listener;
  }

  /** Completes when the box stops; exceptionally, if a fault stopped it. */
  public CompletableFuture<Void> ended() {
    return loop.ended();
  }

  /** The figures of {@link Box#status}, and the frame times. */
  public CompletableFuture<Map<String, Object>> figures() {
    return loop.call(
        () -> {
          for (UdpPort port : udpPorts) {
            box.counters().add(Counter.KERNEL_DROPS, port.takeKernelDrops());
          }
          Map<String, Object> figures = new LinkedHashMap<>();
          frameTimes.copyTo(figures);
          figures.putAll(box.status(loop.nowNanos()));
          return figures;
        });
  }

  public InetSocketAddress lanAddress() {
    return address(LAN);
  }

  /** Where the frame port or DIS host of this name listens; the first frame port is "frames". */
  public InetSocketAddress address(String name) {
    Port port = requireNonNull(ports.get(name), name);
    return new InetSocketAddress(
        port.listen().address().getAddress(), loop.call(port::number).join());
  }

  /** Every listener, as {@code lan=ADDRESS frames=ADDRESS ...}. */
  public String describePorts() {
    return ports.keySet().stream()
        .map(name -> name + "=" + Addresses.format(address(name)))
        .collect(Collectors.joining(" "));
  }

  public int grantedBufferBytes() {
    return loop.call(lan::grantedBufferBytes).join();
  }

  /** Applies new filters, caps, rates and rules, keeping the entities; or throws and keeps all. */
  public synchronized void reconfigure(Config next) {
    Reload.refuseWhatNeedsRestart(config, next);
    MemoryPlan.onThisMachine(next).refuseWhatCannotFit("the new settings");
    loop.call(
            () -> {
              long nowNanos = loop.nowNanos();
              box.reconfigure(next.box(), nowNanos);
              for (int i = 0; i < frameServers.size(); i++) {
                frameServers.get(i).reconfigure(next.framePorts().get(i).settings());
              }
              for (int i = 0; i < disHosts.size(); i++) {
                disHosts
                    .get(i)
                    .reconfigure(next.disHosts().get(i).settings(), next.box().rateHz(), nowNanos);
              }
              config = next;
              return next;
            })
        .join();
  }

  @Override
  public void close() {
    keeper.close();
    loop.close();
  }
}
