package dev.reckoner.sim.bench;

import static dev.reckoner.sim.bench.ProcessBench.ENTITIES;
import static dev.reckoner.sim.bench.ProcessBench.PERCENT;
import static dev.reckoner.sim.bench.ProcessBench.STATES_PER_SECOND;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.reckoner.math.Nanos;
import dev.reckoner.sim.bench.LanPlayer.Kind;
import dev.reckoner.sim.bench.LanPlayer.Work;
import dev.reckoner.sim.bench.Programs.MissingException;
import dev.reckoner.sim.box.BoxProcess;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The CPU of the box and of its hosts over cables, beside a plain C receiver. That takes the box's
 * place in a run of its own, with the same cable, traffic and measured time.
 */
final class CableCpu {
  static final Work ROTATING = new Work(Kind.ROTATING, ENTITIES, STATES_PER_SECOND);
  static final Work WITH_TURRETS =
      new Work(Kind.ROTATING_WITH_TURRETS, ENTITIES, STATES_PER_SECOND);

  private static final double PYTHON_TARGET_MS = 0.7;

  /** The machine under test. Its loss counts from the first datagram. */
  private record Taken(ProcessUsage usage, long lost) {}

  private record BoxRun(Taken box, ProcessUsage host, double lanPacketsPerSecond) {}

  private final Programs programs;
  private final int seconds;
  private final Map<Work, Taken> receivers = new HashMap<>();

  CableCpu(Programs programs, int seconds) {
    this.programs = programs;
    this.seconds = seconds;
  }

  List<Row> boxAndCHost(Work work, String remark) throws IOException, MissingException {
    BoxRun run = runBox(work, programs.cHost("compact"));
    List<Row> rows = new ArrayList<>();
    String box = "The box beside the C receiver: 10,000 rotating entities, 50,000 PDU/s" + remark;
    String host = "A C host that reads every pose, beside the C receiver";
    ProcessUsage usage = run.box.usage;
    try {
      Taken peer = receiver(work);
      double peerPercent = peer.usage.cpuPercent();
      rows.add(Row.versus(box, PERCENT, usage.cpuPercent(), peerPercent, 2));
      rows.add(
          Row.plain(
              "Their wake-ups",
              "a second",
              usage.perSecond(usage.wakeups()),
              peer.usage.perSecond(peer.usage.wakeups())));
      rows.add(Row.plain("Lost by each", "PDUs", (double) run.box.lost, (double) peer.lost));
      rows.add(Row.versus(host, PERCENT, run.host.cpuPercent(), peerPercent, 11));
    } catch (MissingException e) {
      rows.add(Row.peerSkipped(box, PERCENT, usage.cpuPercent(), e.reason()));
      rows.add(Row.peerSkipped(host, PERCENT, run.host.cpuPercent(), e.reason()));
    }
    rows.addAll(pace("The C host", run.host));
    rows.add(Row.plain("The LAN", "packets/s", run.lanPacketsPerSecond));
    return rows;
  }

  List<Row> javaHost() throws IOException {
    ProcessUsage host = runBox(ROTATING, ReceiverProcess::javaHost).host;
    String work = "A Java host that reads every pose, beside the C receiver";
    List<Row> rows = new ArrayList<>();
    try {
      rows.add(Row.plain(work, PERCENT, host.cpuPercent(), receiver(ROTATING).usage.cpuPercent()));
    } catch (MissingException e) {
      rows.add(Row.peerSkipped(work, PERCENT, host.cpuPercent(), e.reason()));
    }
    rows.addAll(pace("The Java host", host));
    return rows;
  }

  private static List<Row> pace(String name, ProcessUsage host) {
    return List.of(
        Row.plain(name + "'s wake-ups", "a frame", (double) host.wakeups() / host.frames()),
        ProcessBench.slowestHost(name + "'s frames", Stream.of(host)));
  }

  List<Row> pythonHosts() throws IOException, MissingException {
    List<Row> rows = new ArrayList<>();
    rows.addAll(pythonHosts("the default mix", Work.byThresholds(Kind.DEFAULT_MIX, ENTITIES)));
    rows.addAll(pythonHosts("rotating entities at 50,000 PDU/s", ROTATING));
    return rows;
  }

  /** All of each host's CPU counts, with that of reading the socket. */
  private List<Row> pythonHosts(String traffic, Work work) throws IOException, MissingException {
    var positions = programs.pythonHost("positions");
    var records = programs.pythonHost("pose_records");
    try (Rig rig = new Rig(work, seconds)) {
      BoxProcess box = rig.startBox("");
      Meter<ProcessUsage> byPositions = rig.addHost(box, "frames", positions).process();
      Meter<ProcessUsage> byRecords = rig.addHost(box, "frames", records).process();
      rig.run();
      return List.of(
          pythonRow("A Python host with 10,000 of " + traffic + ": positions()", byPositions),
          pythonRow("The same by numpy.frombuffer(pose_records())", byRecords),
          ProcessBench.slowestHost(
              "Frames at the slower of them", Stream.of(byPositions.growth(), byRecords.growth())));
    }
  }

  private static Row pythonRow(String work, Meter<ProcessUsage> host) {
    double cpuMs = (double) host.growth().cpuNanos() / Nanos.MILLISECOND;
    return Row.atMost(work, "ms a frame", cpuMs / host.growth().frames(), PYTHON_TARGET_MS);
  }

  private BoxRun runBox(Work work, Function<InetSocketAddress, ProcessBuilder> command)
      throws IOException {
    try (Rig rig = new Rig(work, seconds)) {
      BoxProcess box = rig.startBox("");
      Meter<ProcessUsage> meter = rig.meter(Meter.ofProcess(() -> ProcessUsage.of(box)));
      Rig.Host host = rig.addHost(box, "frames", command);
      long sent = rig.run();
      LiveRun.pause(LiveRun.DRAIN_S);
      return new BoxRun(
          new Taken(meter.growth(), sent - ProcessUsage.of(box).pdus()),
          host.process().growth(),
          rig.lan().packetsInPerSecond());
    }
  }

  private Taken receiver(Work work) throws IOException, MissingException {
    Taken taken = receivers.get(work);
    if (taken == null) {
      taken = runReceiver(programs.receiver(), work);
      receivers.put(work, taken);
    }
    return taken;
  }

  /** The receiver prints a line when it listens, and its count as JSON when its time is up. */
  private Taken runReceiver(String program, Work work) throws IOException {
    try (Rig rig = new Rig(work, seconds)) {
      String lifeS = Long.toString(Math.round(rig.loadS()) + 1);
      Child receiver =
          rig.start(
              new ProcessBuilder(program, Rig.LAN_ADDRESS, Integer.toString(Rig.LAN_PORT), lifeS));
      receiver.readLine();
      Meter<ProcessUsage> meter =
          rig.meter(Meter.ofProcess(() -> ProcessUsage.of(receiver.process(), 0, 0, 0, 0)));
      long sent = rig.run();
      long received = new ObjectMapper().readTree(receiver.readLine()).path("datagrams").asLong();
      return new Taken(meter.growth(), sent - received);
    }
  }
}
