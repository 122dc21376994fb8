package dev.reckoner.runtime;

import dev.reckoner.box.Box;
import dev.reckoner.box.Footprint;
import dev.reckoner.box.HostNetwork;
import dev.reckoner.config.Config;
import dev.reckoner.dis.DatagramBatch;
import dev.reckoner.disfeed.DisFeed;
import dev.reckoner.disfeed.DisHostSettings;
import dev.reckoner.interest.Verdict;
import dev.reckoner.memory.MemoryGuard;
import dev.reckoner.memory.Tenant;
import dev.reckoner.net.BoxLog;
import dev.reckoner.net.UdpPort;
import dev.reckoner.world.EntityTable;
import org.jspecify.annotations.Nullable;

/** A DIS host's feed. Such a host cannot reconnect, so the box resumes an evicted one by itself. */
final class DisConnection implements Tenant {
  private static final int RETRY_AFTER_S = 5;

  private final String name;
  private final Box box;
  private final MemoryGuard memory;
  private final UdpPort port;
  private DisHostSettings settings;
  private @Nullable DisFeed feed;
  private int secondsSuspended;

  DisConnection(Config.DisHost host, Box box, MemoryGuard memory, UdpPort port) {
    name = host.name();
    settings = host.settings();
    this.box = box;
    this.memory = memory;
    this.port = port;
    start(0);
  }

  private void start(long nowNanos) {
    feed = box.addDisHost(name, settings, port, nowNanos);
    describeNetwork();
    memory.add(this);
  }

  UdpPort port() {
    return port;
  }

  /** Tells the box what the port has found out about the host's network. */
  void describeNetwork() {
    HostNetwork network = port.hostNetwork();
    if (feed != null && network != null) {
      box.setHostNetwork(feed, network);
    }
  }

  /** Takes the host's own datagrams. */
  void receive(DatagramBatch batch, long nowNanos) {
    for (int i = 0; feed != null && i < batch.size(); i++) {
      box.receiveFromHost(feed, batch, i, nowNanos);
    }
    memory.check(nowNanos);
  }

  void reconfigure(DisHostSettings newSettings, double rateHz, long nowNanos) {
    settings = newSettings;
    if (feed != null) {
      feed.reconfigure(newSettings, rateHz, nowNanos);
    }
    // A higher cap takes memory at once.
    memory.check(nowNanos);
  }

  /** Call once a second. */
  void resumeIfRoom(long nowNanos) {
    if (feed != null || ++secondsSuspended % RETRY_AFTER_S != 0) {
      return;
    }
    EntityTable table = box.world().entities();
    String refusal = memory.refusal(Footprint.disHost(settings, table.capacity(), table.size()), 0);
    if (refusal == null) {
      start(nowNanos);
      BoxLog.info("resumed DIS host " + name);
    } else {
      box.complaints().complain("DIS host " + name + " stays suspended: " + refusal, nowNanos);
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
      box.removeHost(feed);
      feed = null;
      secondsSuspended = 0;
      memory.remove(this);
      BoxLog.warn("suspending DIS host " + name + ": " + reason);
    }
  }
}
