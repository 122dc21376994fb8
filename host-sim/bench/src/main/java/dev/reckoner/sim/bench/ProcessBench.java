package dev.reckoner.sim.bench;

import dev.reckoner.math.Nanos;
import dev.reckoner.sim.box.BoxProcess;
import dev.reckoner.world.WorldSettings;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The real box in its own process, fed over loopback. */
final class ProcessBench {
  static final int ENTITIES = 10_000;
  static final int STATES_PER_SECOND = 50_000;

  static final String PERCENT = "% of a core";
  static final String ON_TIME = "Frames begun within 2 ms and written before the next";

  private ProcessBench() {}

  static List<Row> footprint(int seconds) throws IOException {
    long startNanos = System.nanoTime();
    try (BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK)) {
      double readyS = Nanos.toSeconds(System.nanoTime() - startNanos);
      ProcessUsage.of(box);
      LiveRun.pause(LiveRun.SETTLE_S);
      ProcessUsage before = ProcessUsage.of(box.process(), 0, 0, 0, 0);
      LiveRun.pause(seconds);
      return List.of(
          Row.atMost("From launch to ready", "s", readyS, 2),
          Row.atMost(
              "Idle",
              PERCENT,
              ProcessUsage.of(box.process(), 0, 0, 0, 0).since(before).cpuPercent(),
              1));
    }
  }

  /** The box first, then its one frame host. */
  static LiveRun withOneHost(String toml, int entities, int statesPerSecond, int seconds)
      throws IOException {
    try (BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK + toml);
        ReceiverProcess host = ReceiverProcess.frameHost(box, "frames")) {
      return LiveRun.measure(
          box.address("lan"),
          entities,
          statesPerSecond,
          seconds,
          List.of(() -> ProcessUsage.of(box), host::usage));
    }
  }

  private static LiveRun peer(Receiver.Role role, int entities, int statesPerSecond, int seconds)
      throws IOException {
    try (ReceiverProcess peer = new ReceiverProcess(ReceiverProcess.command(role, ""))) {
      return LiveRun.measure(
          peer.address(), entities, statesPerSecond, seconds, List.of(peer::usage));
    }
  }

  static List<Row> besidePeer(int seconds) throws IOException {
    LiveRun run = withOneHost("", ENTITIES, STATES_PER_SECOND, seconds);
    ProcessUsage box = run.first();
    ProcessUsage host = run.usages().get(1);
    ProcessUsage peer = peer(Receiver.Role.OPEN_DIS, ENTITIES, STATES_PER_SECOND, seconds).first();
    ProcessUsage draining =
        peer(Receiver.Role.OPEN_DIS_DRAINING, ENTITIES, STATES_PER_SECOND, seconds).first();
    return List.of(
        Row.versus(
            "Box: 10,000 entities, 50,000 PDU/s, 60 Hz",
            PERCENT,
            box.cpuPercent(),
            peer.cpuPercent(),
            5),
        Row.atMost("Lost, from ready on", "PDUs", (double) run.lost(), 0),
        Row.atMost("Box's peak resident memory", "MB", box.peakResidentMb(), 128),
        Row.plain(
            "Frames run", "a second", box.perSecond(box.frames()), peer.perSecond(peer.frames())),
        Row.versus("Its frame host", PERCENT, host.cpuPercent(), peer.cpuPercent(), 20),
        Row.plain(
            "Host's wake-ups",
            "a frame",
            (double) host.wakeups() / host.frames(),
            (double) peer.wakeups() / peer.frames()),
        Row.plain(
            "Frame host, beside Open-DIS draining once a frame",
            PERCENT,
            host.cpuPercent(),
            draining.cpuPercent()),
        Row.plain(
            "Their wake-ups",
            "a frame",
            (double) host.wakeups() / host.frames(),
            (double) draining.wakeups() / draining.frames()));
  }

  private static String settingsFor(int entities) {
    return "world.max_entities = " + Math.max(entities, WorldSettings.DEFAULT.maxEntities()) + "\n";
  }

  static List<Row> capacity(int entities, int seconds) throws IOException {
    LiveRun run = withOneHost(settingsFor(entities), entities, 2 * entities, seconds);
    List<Row> rows =
        held(
            String.format(Locale.ROOT, "%,d entities, %,d PDU/s, 60 Hz", entities, 2 * entities),
            run);
    rows.add(Row.atMost("Box's peak resident memory", "MB", run.first().peakResidentMb(), 256));
    rows.add(Row.plain("Its frame host", PERCENT, run.usages().get(1).cpuPercent()));
    rows.add(cable(settingsFor(entities), entities));
    return rows;
  }

  /**
   * Loopback hides what a cable would have to carry, so the same load is counted in virtual time.
   */
  private static Row cable(String toml, int entities) {
    long bytes = new LoadedBox(toml, 1, entities, 2 * entities, Algorithms.RVW).runFor(1);
    return Row.plain(
        "On the hosts' cable, without packet headers", "Mbit/s", bytes * Byte.SIZE / 1e6);
  }

  private static List<Row> held(String work, LiveRun run) {
    ProcessUsage box = run.first();
    return new ArrayList<>(
        List.of(
            Row.plain("Box: " + work, PERCENT, box.cpuPercent()),
            Row.plain("Received", "PDU/s", box.perSecond(box.pdus())),
            lostOnceSettled(box),
            Row.atMost("Lost, from ready on", "PDUs", (double) run.lost(), 0),
            Row.atLeast("Frames run", "a second", box.perSecond(box.frames()), 59.9),
            Row.atLeast(ON_TIME, "%", box.onTimePercent(), 99.9)));
  }

  static Row lostOnceSettled(ProcessUsage box) {
    return Row.atMost(
        "Lost after the first " + LiveRun.SETTLE_S + " s", "PDUs", (double) box.kernelDrops(), 0);
  }

  static Row slowestHost(String work, Stream<ProcessUsage> hosts) {
    double least = hosts.mapToDouble(host -> host.perSecond(host.frames())).min().orElseThrow();
    return Row.atLeast(work, "a second", least, 59.9);
  }

  /** The peer is only asked to keep 99% of its frames, however late they start. */
  static List<Row> peerCapacity() throws IOException {
    int holds = 0;
    int fails = 32_000;
    while (fails - holds > 1000) {
      int entities = (holds + fails) / 2;
      LiveRun run = peer(Receiver.Role.OPEN_DIS, entities, 2 * entities, 3);
      if (run.lost() == 0 && run.first().onTimePercent() >= 99) {
        holds = entities;
      } else {
        fails = entities;
      }
    }
    return List.of(
        Row.plain(
            "The most that Open-DIS holds at 60 Hz, to 1,000 (up to 31,000)",
            "entities",
            Double.NaN,
            holds));
  }

  static List<Row> fourHosts(int entities, int seconds) throws IOException {
    try (DatagramSocket unread = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      String hosts =
          """
          frames.coordinates = "geodetic"
          frames.interest = { forces = [2] }

          [[frame_host]]
          name = "local"
          listen = "127.0.0.1:0"
          coordinates = "local"
          origin = [36, -117, 0]
          smoothing_s = 0.5
          interest = { range_m = 40000, land_range_m = 10000, ownship_position = [36, -117, 0] }

          [[dis_host]]
          name = "old"
          listen = "127.0.0.1:0"
          send_to = "127.0.0.1:PORT"
          max_packets_per_second = 1000
          interest = { ownship = "1:1:1" }

          [[dis_host]]
          name = "newer"
          listen = "127.0.0.1:0"
          send_to = "127.0.0.1:PORT"
          max_packets_per_second = 5000
          interest = { entity_types = ["1:2"], nearest = 5000, ownship = "1:2:1" }
          """
              .replace("PORT", Integer.toString(unread.getLocalPort()));
      try (BoxProcess box = BoxProcess.start(BoxProcess.LOOPBACK + settingsFor(entities) + hosts);
          ReceiverProcess geodetic = ReceiverProcess.frameHost(box, "frames");
          ReceiverProcess local = ReceiverProcess.frameHost(box, "local")) {
        LiveRun run =
            LiveRun.measure(
                box.address("lan"),
                entities,
                2 * entities,
                seconds,
                List.of(() -> ProcessUsage.of(box), geodetic::usage, local::usage));
        List<Row> rows =
            held(
                String.format(
                    Locale.ROOT, "%,d entities, two frame hosts and two DIS hosts", entities),
                run);
        rows.add(cable(settingsFor(entities) + hosts, entities));
        rows.add(slowestHost("Frames at the slower frame host", run.usages().stream().skip(1)));
        return rows;
      }
    }
  }
}
