package dev.reckoner.sim.fuzz;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.reckoner.box.Box;
import dev.reckoner.box.VirtualRun;
import dev.reckoner.config.Config;
import dev.reckoner.dis.Endpoint;
import dev.reckoner.framefeed.FrameFeed;
import dev.reckoner.framefeed.PictureSink;
import dev.reckoner.math.Nanos;
import dev.reckoner.metrics.CoreFigure;
import dev.reckoner.metrics.HostFigure;
import dev.reckoner.sim.faults.Ledger;
import dev.reckoner.sim.faults.Soundness;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A small box with hosts of both kinds, which fails if anything unsound leaves it. */
final class WatchedBox {
  static final long SOURCE = Endpoint.of(0x7F00_0001, 3000);

  private static final Config CONFIG =
      Config.parse(
          """
          name = "fuzz"
          lan.exercises = [1, 2]
          diagnosis.recorder_mib = 0
          [world]
          max_entities = 6
          heartbeat_s = 0.5
          stationary_heartbeat_s = 1
          max_freeze_s = 2
          transmitter_timeout_s = 3
          iff_timeout_s = 2
          emission_timeout_s = 2
          designator_timeout_s = 1
          total_acceleration_senders = ["1:2"]
          [frames]
          rate_hz = 10
          [[frame_host]]
          name = "geodetic"
          listen = "127.0.0.1:0"
          coordinates = "geodetic"
          smoothing_s = 0.5
          interest = { range_m = 1e6, nearest = 3, follow_own_radios = true, radio_range_m = 5 }
          [[dis_host]]
          name = "capped"
          listen = "127.0.0.1:0"
          send_to = "127.0.0.1:9"
          max_packets_per_second = 10
          heartbeat_s = 0.5
          [dis_host.interest]
          ownship = "1:1:1"
          range_m = 1000
          nearest_munitions = 1
          threat_hold_s = 1
          radio_bands_mhz = [[250, 252]]
          management_for_others = false
          [[dis_host]]
          name = "bundled"
          listen = "127.0.0.1:0"
          send_to = "127.0.0.1:9"
          bundle = true
          interest = { forces = [1, 2] }
          """);

  /** Long enough for a chain of Stop and Start PDUs that wait for their time. */
  private static final long LONGEST_LIFE_NANOS = 3600 * Nanos.SECOND;

  final List<byte[]> toLan = new ArrayList<>();
  final Box box = new Box(CONFIG.box(), this::sendToLan, WatchedBox::checkLogLine);
  final VirtualRun run = new VirtualRun(box);
  final List<PictureSink> frameHosts = new ArrayList<>();
  final List<FrameFeed> frameFeeds = new ArrayList<>();
  final int[] framesSent = new int[CONFIG.framePorts().size()];

  WatchedBox() {
    for (Config.FramePort port : CONFIG.framePorts()) {
      int number = frameHosts.size();
      PictureSink host =
          new PictureSink(
              picture -> {
                framesSent[number]++;
                Soundness.check(picture);
              });
      frameHosts.add(host);
      frameFeeds.add(box.addFrameHost(port.name(), port.settings(), host, 0));
    }
    for (Config.DisHost host : CONFIG.disHosts()) {
      box.addDisHost(host.name(), host.settings(), this::sendToDisHost, 0);
    }
  }

  private boolean sendToLan(byte[] data, int at, int length, long nowNanos) {
    return toLan.add(Arrays.copyOfRange(data, at, at + length));
  }

  private boolean sendToDisHost(byte[] data, int at, int length, long nowNanos) {
    return box.isPassThrough() || !Soundness.pdusOf(data, at, length).isEmpty();
  }

  private static void checkLogLine(String line) {
    assertTrue(line.chars().allMatch(c -> c >= ' ' && c <= '~'), line);
  }

  /** False once the box has ended the connection, as it does when the same host comes again. */
  boolean isConnected(int host) {
    return frameHosts.get(host).abandonedBecause() == null;
  }

  /** Runs on, and checks the sums. */
  void pass(long nanos) {
    for (int host = 0; host < frameHosts.size(); host++) {
      if (!isConnected(host)) {
        box.removeHost(frameFeeds.get(host));
      }
    }
    Ledger.check(box, run.nowNanos());
    run.wake();
    run.runUntil(run.nowNanos() + nanos);
    Ledger.check(box, run.nowNanos());
  }

  /** In silence, every entity and emitter must go and every queue must empty. */
  void drain() {
    drain(() -> {});
  }

  /** The same, for hosts that must do something each second to get their frames. */
  void drain(Runnable eachSecond) {
    box.setPassThrough(false);
    long untilNanos = run.nowNanos() + LONGEST_LIFE_NANOS;
    do {
      assertTrue(run.nowNanos() < untilNanos, "the box never comes to rest");
      eachSecond.run();
      frameFeeds.forEach(feed -> feed.request(-1, 0));
      pass(Nanos.SECOND);
    } while (!isAtRest());
  }

  private boolean isAtRest() {
    return box.world().entities().size() == 0
        && Stream.of(
                CoreFigure.TRANSMITTERS,
                CoreFigure.IFF_SYSTEMS,
                CoreFigure.EMISSION_SYSTEMS,
                CoreFigure.DESIGNATORS)
            .allMatch(gauge -> box.counters().get(gauge) == 0)
        && frameHosts.stream()
            .allMatch(host -> host.picture().size() == 0 || host.abandonedBecause() != null)
        && box.hosts().stream()
            .allMatch(host -> host.counters(run.nowNanos()).get(HostFigure.PDUS_QUEUED) == 0);
  }
}
