package dev.reckoner.runtime;

import dev.reckoner.box.Box;
import dev.reckoner.config.Config;
import dev.reckoner.config.Listen;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.input.Addresses;
import dev.reckoner.math.Nanos;
import dev.reckoner.memory.MemoryGuard;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.net.DatagramHandler;
import dev.reckoner.net.UdpStack;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives the box what one port hears from DIS hosts, each datagram as that of the host that sent it.
 */
final class HostInlet implements DatagramHandler {
  private static final int ANY = 0;

  /** A source that stands for a host. {@link #ANY} matches every address, or every port. */
  private record Source(int address, int port, DisConnection host) {
    boolean matches(long source) {
      return (address == ANY || address == Endpoint.address(source))
          && (port == ANY || port == Endpoint.port(source));
    }
  }

  private final Listen listen;
  private final Box box;
  private final MemoryGuard memory;
  private final UdpStack stack;
  private Source[] sources = new Source[0];
  private long nextComplaintNanos;

  HostInlet(Listen listen, Box box, MemoryGuard memory, UdpStack stack) {
    this.listen = listen;
    this.box = box;
    this.memory = memory;
    this.stack = stack;
  }

  /** A host is asked for no more than it takes to tell it from the others, or than its `from`. */
  void serve(List<DisConnection> hosts) {
    sources = hosts.stream().flatMap(host -> sourcesOf(host, hosts)).toArray(Source[]::new);
  }

  private static Stream<Source> sourcesOf(DisConnection connection, List<DisConnection> all) {
    Config.DisHost host = connection.host();
    InetSocketAddress from = host.from();
    if (all.size() == 1 && from == null) {
      return Stream.of(new Source(ANY, ANY, connection));
    }
    int address = Addresses.bits(host.sourceAddress());
    long atAddress =
        all.stream()
            .filter(other -> other.host().sourceAddress().equals(host.sourceAddress()))
            .count();
    boolean byPort = atAddress > 1 || (from != null && from.getPort() != ANY);
    return (byPort ? host.sourcePorts() : Set.of(ANY))
        .stream().map(port -> new Source(address, port, connection));
  }

  @Override
  public boolean acceptsLast(DatagramBatch batch, long nowNanos) {
    boolean own = stack.hasSentLast(batch, nowNanos);
    if (own) {
      box.counters().increment(CoreFigure.DATAGRAMS_FROM_SELF);
    }
    return !own;
  }

  @Override
  public void receive(DatagramBatch batch, long nowNanos) {
    for (int i = 0; i < batch.size(); i++) {
      DisConnection host = hostAt(batch.source(i));
      if (host == null) {
        refuse(batch.source(i), nowNanos);
      } else {
        host.receive(batch, i, nowNanos);
      }
    }
    memory.check(nowNanos);
  }

  private @Nullable DisConnection hostAt(long source) {
    for (Source known : sources) {
      if (known.matches(source)) {
        return known.host;
      }
    }
    return null;
  }

  private void refuse(long source, long nowNanos) {
    box.counters().increment(CoreFigure.DATAGRAMS_FROM_NO_HOST);
    if (nowNanos >= nextComplaintNanos) {
      nextComplaintNanos = nowNanos + Nanos.SECOND;
      box.complaints()
          .complain(
              "%s sends to %s, but is none of the DIS hosts there; add a [[dis_host]] for it, or name it in its host's `from`"
                  .formatted(Endpoint.format(source), listen),
              nowNanos);
    }
  }
}
