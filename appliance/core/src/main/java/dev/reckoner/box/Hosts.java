package dev.reckoner.box;

import dev.reckoner.disfeed.DisFeed;
import dev.reckoner.host.HostFeed;
import dev.reckoner.world.Entity;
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
    feeds =
        Stream.of(feeds).filter(other -> other.number() != feed.number()).toArray(HostFeed[]::new);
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

  void offer(byte[] data, int at, int length, int attributeAt, int origin, long nowNanos) {
    for (HostFeed feed : feeds) {
      if (feed.number() != origin) {
        feed.offer(data, at, length, attributeAt, nowNanos);
      }
    }
  }

  void forwardToDisHosts(byte[] data, int at, int length, int origin, long nowNanos) {
    for (HostFeed feed : feeds) {
      if (feed.number() != origin && feed instanceof DisFeed disFeed) {
        disFeed.forward(data, at, length, nowNanos);
      }
    }
  }
}
