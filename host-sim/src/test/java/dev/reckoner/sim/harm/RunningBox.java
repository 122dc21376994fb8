package dev.reckoner.sim.harm;

import dev.reckoner.box.Box;
import dev.reckoner.box.HostNetwork;
import dev.reckoner.config.Config;
import dev.reckoner.dis.DatagramSink;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.frame.Greeting;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.host.HostFeed;
import java.util.Arrays;
import java.util.function.Consumer;

/** The production box from one start to the next, woken on the timeline whenever it asks. */
final class RunningBox {
  final int lanAddress;
  final int hostSideAddress;
  private final Timeline timeline;
  private final Config config;
  private final double startedAtS;
  private final Box box;
  private final HostFeed disFeed;
  private FrameFeed frameFeed;
  private Runnable afterFrame = () -> {};
  private long wakeAtNanos = Long.MAX_VALUE;
  private long nowNanos;
  private boolean off;

  /** {@code hostAddress} is where the DIS feed goes, or 0 if it is broadcast. */
  RunningBox(
      Timeline timeline,
      Config config,
      int number,
      int hostAddress,
      Consumer<byte[]> toLan,
      Consumer<byte[]> toHost) {
    this.timeline = timeline;
    this.config = config;
    lanAddress = Site.LAN + 100 + number;
    hostSideAddress = Site.HOST_NETWORK + number;
    startedAtS = timeline.nowS();
    box = new Box(config.box(), into(toLan), line -> {});
    disFeed = box.addDisHost("dis", config.disHosts().get(0).settings(), into(toHost), 0);
    box.setLanAddress(lanAddress);
    box.setHostNetwork(
        disFeed, new HostNetwork(HostNetwork.turnOf(hostSideAddress, 0), hostAddress, 3000, 3000));
    advance();
  }

  static int broadcastFeedPort() {
    return HostNetwork.FIRST_FEED_PORT;
  }

  private static DatagramSink into(Consumer<byte[]> wire) {
    return (data, at, length, nanos) -> {
      wire.accept(Arrays.copyOfRange(data, at, at + length));
      return true;
    };
  }

  private long nowNanos() {
    nowNanos = Math.max(nowNanos, Math.round((timeline.nowS() - startedAtS) * 1e9));
    return nowNanos;
  }

  void afterEachFrame(Runnable action) {
    afterFrame = action;
  }

  /** With no greeting, the host gets whole poses. */
  void connectFrameHost(PictureSink sink, Greeting greeting) {
    frameFeed = box.addFrameHost("frames", config.framePorts().get(0).settings(), sink, nowNanos());
    if (greeting != null) {
      box.greet(frameFeed, greeting, nowNanos());
    }
  }

  void disconnectFrameHost() {
    box.removeHost(frameFeed);
  }

  void switchOff() {
    off = true;
  }

  boolean isOff() {
    return off;
  }

  void fromLan(byte[] bytes, int address, int port) {
    if (!off) {
      box.receiveFromLan(bytes, 0, bytes.length, Endpoint.of(address, port), nowNanos());
      advance();
    }
  }

  void fromHostNetwork(byte[] bytes, int address, int port) {
    fromHost(disFeed, bytes, Endpoint.of(address, port));
  }

  void fromFrameHost(Datagram datagram) {
    fromHost(frameFeed, datagram.bytes(), Endpoint.of(datagram.address(), datagram.port()));
  }

  private void fromHost(HostFeed host, byte[] bytes, long source) {
    if (!off) {
      box.receiveFromHost(host, bytes, 0, bytes.length, source, nowNanos());
      advance();
    }
  }

  private void advance() {
    boolean isFrame = nowNanos() >= box.nextFrameNanos();
    long dueNanos = box.advance(nowNanos);
    if (isFrame) {
      afterFrame.run();
    }
    if (dueNanos < wakeAtNanos || wakeAtNanos <= nowNanos) {
      wakeAtNanos = dueNanos;
      timeline.at(startedAtS + dueNanos / 1e9, () -> wake(dueNanos));
    }
  }

  private void wake(long dueNanos) {
    if (!off && dueNanos == wakeAtNanos) {
      nowNanos = Math.max(nowNanos, dueNanos);
      advance();
    }
  }
}
