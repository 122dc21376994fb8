package dev.reckoner.net;

import dev.reckoner.box.Box;
import dev.reckoner.box.Footprint;
import dev.reckoner.config.Config;
import dev.reckoner.config.Listen;
import dev.reckoner.frame.FrameFormat;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.host.HostFeed;
import dev.reckoner.math.Nanos;
import dev.reckoner.memory.MemoryGuard;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.world.EntityTable;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.epoll.EpollChannelOption;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One TCP port of the frame feed. */
public final class FrameServer implements Port {
  /**
   * The kernel keeps no more than this waiting, so a slow host gets fresh frames, not a backlog.
   */
  private static final long MAX_UNSENT_BYTES = 128 << 10;

  private final String name;
  private final Listen listen;
  private final Box box;
  private final BoxLoop loop;
  private final MemoryGuard memory;
  private final BooleanSupplier hasRoom;
  private final List<FrameConnection> connections;
  private FrameSettings settings;
  private @Nullable Channel channel;
  private int number;

  public FrameServer(
      Config.FramePort port, Box box, BoxLoop loop, MemoryGuard memory, BooleanSupplier hasRoom) {
    this(port, box, loop, memory, hasRoom, new ArrayList<>());
  }

  private FrameServer(
      Config.FramePort port,
      Box box,
      BoxLoop loop,
      MemoryGuard memory,
      BooleanSupplier hasRoom,
      List<FrameConnection> connections) {
    this.connections = connections;
    name = port.name();
    listen = port.listen();
    settings = port.settings();
    number = listen.address().getPort();
    this.box = box;
    this.loop = loop;
    this.memory = memory;
    this.hasRoom = hasRoom;
  }

  @Override
  public Listen listen() {
    return listen;
  }

  @Override
  public int number() {
    return number;
  }

  /** This port if the address is its own, and otherwise a closed one that keeps its hosts. */
  public FrameServer movedTo(Config.FramePort port) {
    return listen.sameSocket(port.listen())
        ? this
        : new FrameServer(port, box, loop, memory, hasRoom, connections);
  }

  /** Disconnects the hosts of a port that the configuration no longer has. */
  public void dismissHosts() {
    List.copyOf(connections).forEach(FrameConnection::dismiss);
    // One that was lost before can no longer come back.
    box.noteDeparture(name, loop.nowNanos());
  }

  public int connected() {
    return connections.size();
  }

  public void reconfigure(FrameSettings newSettings) {
    settings = newSettings;
    connections.forEach(connection -> connection.reconfigure(newSettings));
  }

  @Override
  public void open(Link link) throws IOException {
    Channel server = Transport.newTcpServer();
    channel = server;
    server.config().setOption(ChannelOption.SO_REUSEADDR, true);
    Transport.bindToDevice(server, link.device());
    server
        .pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext context, Object accepted) {
                accept((Channel) accepted);
              }

              @Override
              public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                box.complaints()
                    .complain(
                        "cannot accept on " + listen + ": " + cause.getMessage(), loop.nowNanos());
              }
            });
    Transport.check(loop.events().register(server));
    Transport.check(server.bind(new InetSocketAddress(listen.address().getAddress(), number)));
    number = ((InetSocketAddress) server.localAddress()).getPort();
  }

  private void accept(Channel accepted) {
    InetSocketAddress from = (InetSocketAddress) accepted.remoteAddress();
    String refusal = from == null ? "it left at once" : refusal();
    if (from == null || refusal != null) {
      box.counters().increment(CoreFigure.FRAME_HOSTS_REFUSED);
      box.complaints()
          .complain("refused a frame host on " + listen + ": " + refusal, loop.nowNanos());
      Transport.close(accepted);
      return;
    }
    accepted.config().setAutoClose(false);
    accepted.config().setOption(ChannelOption.TCP_NODELAY, true);
    accepted.config().setOption(ChannelOption.SO_KEEPALIVE, true);
    if (Transport.NATIVE) {
      // These find a host that has vanished, whether or not frames are going to it.
      int patienceS = (int) (FrameFeed.MAX_STALL_NANOS / Nanos.SECOND) + 5;
      accepted.config().setOption(EpollChannelOption.TCP_USER_TIMEOUT, patienceS * 1000);
      accepted.config().setOption(EpollChannelOption.TCP_KEEPIDLE, patienceS / 3);
      accepted.config().setOption(EpollChannelOption.TCP_KEEPINTVL, patienceS / 3);
      accepted.config().setOption(EpollChannelOption.TCP_NOTSENT_LOWAT, MAX_UNSENT_BYTES);
    }
    FrameConnection connection =
        new FrameConnection(
            accepted, from, name, freeName(), settings, box, loop, memory, connections::remove);
    connections.add(connection);
    accepted
        .pipeline()
        .addLast(
            new LengthFieldBasedFrameDecoder(
                ByteOrder.LITTLE_ENDIAN,
                FrameFormat.MAX_MESSAGE_BYTES,
                0,
                Integer.BYTES,
                -Integer.BYTES,
                0,
                true),
            connection);
    var unused = loop.events().register(accepted);
  }

  /** Why one more host cannot be served; or null. */
  private @Nullable String refusal() {
    if (!hasRoom.getAsBoolean()) {
      return "frames.max_hosts are connected";
    }
    EntityTable table = box.world().entities();
    int entities = Math.min(table.size(), settings.interest().nearest());
    return memory.refusal(
        Footprint.frameHost(table.capacity(), entities)
            + (box.hasViewFor(settings)
                ? 0
                : Footprint.view(settings, table.capacity(), entities, memory.records(entities))),
        FrameConnection.firstBufferBytes(entities, memory));
  }

  /** The port's name for its first host, and with a number for further ones. */
  private String freeName() {
    Set<String> taken = box.hosts().stream().map(HostFeed::name).collect(Collectors.toSet());
    String free = name;
    for (int ordinal = 2; taken.contains(free); ordinal++) {
      free = name + "-" + ordinal;
    }
    return free;
  }

  @Override
  public void close() {
    if (channel != null) {
      Transport.close(channel);
      channel = null;
    }
  }
}
