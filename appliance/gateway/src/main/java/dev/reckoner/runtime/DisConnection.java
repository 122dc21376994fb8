package dev.reckoner.runtime;

import dev.reckoner.box.Box;
import dev.reckoner.box.Footprint;
import dev.reckoner.config.Config;
import dev.reckoner.dis.BundleCursor;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.disfeed.DisFeed;
import dev.reckoner.interest.Verdict;
import dev.reckoner.memory.MemoryGuard;
import dev.reckoner.memory.Tenant;
import dev.reckoner.net.BoxLog;
import dev.reckoner.net.UdpOutlet;
import dev.reckoner.world.EntityTable;
import org.jspecify.annotations.Nullable;

/** A DIS host's feed. Such a host cannot reconnect, so the box resumes an evicted one by itself. */
final class DisConnection implements Tenant {
  private static final int RETRY_AFTER_S = 5;

  private final Box box;
  private final MemoryGuard memory;
  private final Router router = new Router();
  private final BundleCursor parts = new BundleCursor();
  private final DatagramBatch part;
  private Config.DisHost host;
  private @Nullable DisFeed feed;
  private int secondsSuspended;

  /** {@code part} is a batch to work in, which hosts may share. */
  DisConnection(
      Config.DisHost host,
      Router.Outlets outlets,
      Box box,
      MemoryGuard memory,
      DatagramBatch part,
      long nowNanos) {
    this.host = host;
    this.box = box;
    this.memory = memory;
    this.part = part;
    router.use(outlets);
    start(nowNanos);
  }

  private void start(long nowNanos) {
    feed = box.addDisHost(host.name(), host.settings(), router, nowNanos);
    describeNetwork();
    memory.add(this);
  }

  Config.DisHost host() {
    return host;
  }

  /** Tells the box what the outlet has found out about the host's network. */
  void describeNetwork() {
    UdpOutlet outlet = router.first();
    if (feed != null && outlet != null) {
      box.setHostNetwork(feed, outlet.hostNetwork());
    }
  }

  /** Whether this host listens at that port, and would understand what the other sends as it is. */
  boolean canOverhear(DisConnection other, int port) {
    boolean listens = host.sendTo().getPort() == port;
    for (int i = 0; i < host.routes().size(); i++) {
      listens |= host.routes().get(i).sendTo().getPort() == port;
    }
    return listens && host.settings().translation().equals(other.host.settings().translation());
  }

  /** As {@link Interest#overhear}. */
  void overhear(@Nullable DisConnection other) {
    if (feed != null) {
      feed.interest().overhear(other == null || other.feed == null ? null : other.feed.origin());
    }
  }

  /** Takes one of the host's own datagrams. */
  void receive(DatagramBatch batch, int i, long nowNanos) {
    if (feed == null) {
      return;
    }
    if (!host.unbundle()) {
      box.receiveFromHost(feed, batch, i, nowNanos);
      return;
    }
    for (parts.reset(batch.data(), batch.offset(i), batch.length(i)); parts.next(); ) {
      part.setOne(batch.data(), parts.at(), parts.length(), batch.source(i), batch.destination(i));
      box.receiveFromHost(feed, part, 0, nowNanos);
    }
  }

  /** A host at a new address has been told nothing, so its feed starts afresh. */
  void reconfigure(Config.DisHost next, Router.Outlets outlets, double rateHz, long nowNanos) {
    boolean moved = !next.sendTo().equals(host.sendTo()) || !next.routes().equals(host.routes());
    host = next;
    router.use(outlets);
    if (feed != null && moved) {
      stop();
      start(nowNanos);
    } else if (feed != null) {
      feed.reconfigure(next.settings(), rateHz, nowNanos);
    }
  }

  void stop() {
    if (feed != null) {
      box.removeHost(feed);
      feed = null;
      memory.remove(this);
    }
  }

  /** Call once a second. */
  void resumeIfRoom(long nowNanos) {
    if (feed != null || ++secondsSuspended % RETRY_AFTER_S != 0) {
      return;
    }
    EntityTable table = box.world().entities();
    String refusal =
        memory.refusal(Footprint.disHost(host.settings(), table.capacity(), table.size()), 0);
    if (refusal == null) {
      start(nowNanos);
      BoxLog.info("resumed DIS host " + host.name());
    } else {
      box.complaints()
          .complain("DIS host " + host.name() + " stays suspended: " + refusal, nowNanos);
    }
  }

  @Override
  public long surgeBytes() {
    int entities = feed == null ? 0 : feed.interest().count(Verdict.DELIVERED);
    return Footprint.disHostSurge(entities, memory.records(entities));
  }

  @Override
  public long frameBytes() {
    return 0;
  }

  @Override
  public void evict(String reason) {
    if (feed != null) {
      stop();
      secondsSuspended = 0;
      BoxLog.warn("suspending DIS host " + host.name() + ": " + reason);
    }
  }
}
