package dev.reckoner.runtime;

import dev.reckoner.box.Box;
import dev.reckoner.config.Listen;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.input.Addresses;
import dev.reckoner.math.Nanos;
import dev.reckoner.memory.MemoryGuard;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.net.DatagramHandler;
import dev.reckoner.net.UdpPort;
import dev.reckoner.net.UdpStack;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.agrona.collections.IntHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Gives the box what one port hears from DIS hosts, each datagram as that of the host that sent it.
 */
final class HostInlet implements DatagramHandler {
  private static final int ANY = 0;

  /** One of the port's hosts, and the sources that stand for it. */
  private static final class Member {
    final DisConnection host;
    final int address;

    /** Empty for any. */
    final IntHashSet ports = new IntHashSet();

    long lastDestination;

    /** It is asked for no more than tells it from the others, or than its {@code from}. */
    Member(DisConnection connection, List<DisConnection> all) {
      host = connection;
      InetAddress own = connection.host().sourceAddress();
      InetSocketAddress from = connection.host().from();
      address = all.size() == 1 && from == null ? ANY : Addresses.bits(own);
      long atAddress =
          all.stream().filter(other -> other.host().sourceAddress().equals(own)).count();
      if (atAddress > 1 || (from != null && from.getPort() != 0)) {
        ports.addAll(connection.host().sourcePorts());
      }
    }

    boolean matches(long source) {
      return (address == ANY || address == Endpoint.address(source))
          && (ports.isEmpty() || ports.contains(Endpoint.port(source)));
    }
  }

  private final Listen listen;
  private final Box box;
  private final MemoryGuard memory;
  private final UdpStack stack;
  private @Nullable UdpPort port;
  private Member[] members = new Member[0];
  private long nextComplaintNanos;

  HostInlet(Listen listen, Box box, MemoryGuard memory, UdpStack stack) {
    this.listen = listen;
    this.box = box;
    this.memory = memory;
    this.stack = stack;
  }

  void serve(UdpPort newPort, List<DisConnection> hosts) {
    port = newPort;
    members = hosts.stream().map(host -> new Member(host, hosts)).toArray(Member[]::new);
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
      Member sender = memberAt(batch.source(i));
      if (sender == null) {
        refuse(batch.source(i), nowNanos);
      } else {
        receive(sender, batch, i, nowNanos);
      }
    }
    memory.check(nowNanos);
  }

  /**
   * A host that broadcasts to an address also listens there. So it has heard what another
   * broadcasts there, and a second copy of a Detonation would do its damage twice.
   */
  private void receive(Member sender, DatagramBatch batch, int i, long nowNanos) {
    long destination = batch.destination(i);
    sender.lastDestination = destination;
    boolean forAll = port != null && port.reachesOneNetwork(Endpoint.address(destination));
    for (Member other : members) {
      if (forAll
          && !other.equals(sender)
          && other.lastDestination == destination
          && other.host.canOverhear(sender.host, Endpoint.port(destination))) {
        other.host.overhear(sender.host);
      }
    }
    sender.host.receive(batch, i, nowNanos);
    for (Member other : members) {
      other.host.overhear(null);
    }
  }

  private @Nullable Member memberAt(long source) {
    for (Member member : members) {
      if (member.matches(source)) {
        return member;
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
