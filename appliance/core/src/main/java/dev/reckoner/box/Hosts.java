package dev.reckoner.box;

import dev.reckoner.host.HostFeed;
import dev.reckoner.world.Arrival;
import dev.reckoner.world.Entity;
import dev.reckoner.world.Origin;
import dev.reckoner.world.WorldListener;
import java.util.stream.Stream;

/** The box's hosts, to each of which it passes every change and every other PDU. */
final class Hosts implements WorldListener {
  /** Replaced whole on each change, so that a feed may be removed while they are being visited. */
  private HostFeed[] feeds = new HostFeed[0];

  HostFeed[] all() {
    return feeds;
  }

  void add(HostFeed feed) {
    feeds = Stream.concat(Stream.of(feeds), Stream.of(feed)).toArray(HostFeed[]::new);
  }

  void remove(HostFeed feed) {
    feeds = Stream.of(feeds).filter(other -> !other.equals(feed)).toArray(HostFeed[]::new);
  }

  @Override
  public void updated(Entity entity, int changes, long nowNanos) {
    for (HostFeed feed : feeds) {
      feed.updated(entity, changes, nowNanos);
    }
  }

  @Override
  public void removed(Entity entity, boolean deactivated, long nowNanos) {
    for (HostFeed feed : feeds) {
      feed.removed(entity, deactivated, nowNanos);
    }
  }

  /** Offers a PDU to every host that has not had it, as {@link HostFeed#offer} describes. */
  void offer(Arrival pdu, int attributeAt) {
    for (HostFeed feed : feeds) {
      if (feed.origin().id() == pdu.origin.id()) {
        feed.interest().noticeOwn(pdu.data, pdu.at, pdu.length);
      } else if (!feed.interest().overhears(pdu.origin)) {
        feed.offer(pdu.data, pdu.at, pdu.length, attributeAt, pdu.nowNanos);
      }
    }
  }

  void forward(byte[] data, int at, int length, Origin origin, long nowNanos) {
    for (HostFeed feed : feeds) {
      if (feed.origin().id() != origin.id() && !feed.interest().overhears(origin)) {
        feed.forward(data, at, length, nowNanos);
      }
    }
  }
}
