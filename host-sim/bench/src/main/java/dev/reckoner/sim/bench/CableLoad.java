package dev.reckoner.sim.bench;

import dev.reckoner.framefeed.FrameSettings;
import dev.reckoner.sim.bench.LanPlayer.Kind;
import dev.reckoner.sim.bench.LanPlayer.Work;
import dev.reckoner.sim.bench.Programs.MissingException;
import dev.reckoner.sim.box.BoxProcess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a frame host's cable carries, by the counters of the host's own interface. */
final class CableLoad {
  private static final String OTHER_PORTS =
      """
      frame_host = [
        { name = 'geodetic', listen = '0.0.0.0:3101', coordinates = 'geodetic' },
        { name = 'smoothed', listen = '0.0.0.0:3102', smoothing_s = 0.5 },
        { name = 'geodetic-smoothed', listen = '0.0.0.0:3103', coordinates = 'geodetic', smoothing_s = 0.5 },
      ]
      """;

  private static final String DEFAULT_PORT = "frames";
  private static final List<String> EVERY_PORT =
      List.of(DEFAULT_PORT, "geodetic", "smoothed", "geodetic-smoothed");
  private static final double NEARLY_ALL = 0.98;

  /** Any traffic to any port must take under half of the LAN's packets. */
  private static final double LEAST_TIMES_FEWER = 2;

  private static final int CAPACITY_ENTITIES = 100_000;

  /** Two hosts of one port, each on a cable of its own. */
  private record Pair(String port, Rig.Host compact, Rig.Host whole) {}

  private final Programs programs;
  private final int seconds;

  CableLoad(Programs programs, int seconds) {
    this.programs = programs;
    this.seconds = seconds;
  }

  List<Row> packets() throws IOException, MissingException {
    List<Row> rows = new ArrayList<>();
    rows.addAll(packets("Default mix", Work.byThresholds(Kind.DEFAULT_MIX, 1000), EVERY_PORT, 5));
    rows.addAll(packets("Default mix", Work.byThresholds(Kind.DEFAULT_MIX, 10_000), EVERY_PORT, 8));
    rows.addAll(
        packets("Fighters", Work.byThresholds(Kind.FIGHTERS, 1000), EVERY_PORT, LEAST_TIMES_FEWER));
    // Eight hosts of this many would leave a small machine no time to send every frame.
    rows.addAll(
        packets(
            "Fighters",
            Work.byThresholds(Kind.FIGHTERS, 10_000),
            List.of(DEFAULT_PORT),
            LEAST_TIMES_FEWER));
    return rows;
  }

  /** The default port's host must get {@code timesFewer} times fewer packets than the LAN has. */
  private List<Row> packets(String name, Work work, List<String> ports, double timesFewer)
      throws IOException, MissingException {
    var compact = programs.cHost("compact");
    var whole = programs.cHost("whole");
    try (Rig rig = new Rig(work, seconds)) {
      BoxProcess box = rig.startBox(OTHER_PORTS);
      Meter<ProcessUsage> meter = rig.meter(Meter.ofProcess(() -> ProcessUsage.of(box)));
      List<Pair> pairs = new ArrayList<>();
      for (String port : ports) {
        pairs.add(new Pair(port, rig.addHost(box, port, compact), rig.addHost(box, port, whole)));
      }
      rig.run();
      String traffic = String.format(Locale.ROOT, "%s, %,d entities", name, work.entities());
      List<Row> rows = new ArrayList<>();
      for (Pair pair : pairs) {
        rows.addAll(
            pair.port.equals(DEFAULT_PORT)
                ? rows(traffic + ", ECEF", pair, rig.lan(), timesFewer)
                : rows(traffic + ", " + pair.port, pair, rig.lan(), LEAST_TIMES_FEWER));
      }
      rows.add(
          ProcessBench.slowestHost(
              traffic + ": frames at the slowest compact host",
              pairs.stream().map(pair -> pair.compact.process().growth())));
      rows.add(
          Row.plain(
              traffic + ": the box, with all " + 2 * pairs.size() + " hosts",
              ProcessBench.PERCENT,
              meter.growth().cpuPercent()));
      return rows;
    }
  }

  /** A host that misses frames is sent less, which must not pass for a saving. */
  private static boolean keptUp(Rig.Host host) {
    ProcessUsage usage = host.process().growth();
    return usage.perSecond(usage.frames()) >= NEARLY_ALL * FrameSettings.DEFAULT.rateHz();
  }

  private static List<Row> rows(String work, Pair pair, PortCounts lan, double timesFewer) {
    PortCounts compact = pair.compact.port().growth();
    PortCounts whole = pair.whole.port().growth();
    return List.of(
        Row.versus(
                work + ": to the host, beside the LAN",
                "packets/s",
                compact.packetsInPerSecond(),
                lan.packetsInPerSecond(),
                timesFewer)
            .metOnlyIf(keptUp(pair.compact)),
        Row.plain(
            work + ": to the host, beside whole poses",
            "packets/s",
            compact.packetsInPerSecond(),
            whole.packetsInPerSecond()),
        Row.plain(
            work + ": from the host, beside whole poses",
            "packets/s",
            compact.packetsOutPerSecond(),
            whole.packetsOutPerSecond()),
        Row.versus(
                work + ": data, beside whole poses",
                "Mbit/s",
                compact.megabitsInPerSecond(),
                whole.megabitsInPerSecond(),
                1)
            .metOnlyIf(keptUp(pair.compact)));
  }

  List<Row> capacity() throws IOException, MissingException {
    var command = programs.cHost("compact");
    Work work = new Work(Kind.ROTATING, CAPACITY_ENTITIES, 2 * CAPACITY_ENTITIES);
    try (Rig rig = new Rig(work, seconds)) {
      BoxProcess box = rig.startBox("");
      Meter<ProcessUsage> meter = rig.meter(Meter.ofProcess(() -> ProcessUsage.of(box)));
      Rig.Host host = rig.addHost(box, DEFAULT_PORT, command);
      rig.run();
      ProcessUsage usage = meter.growth();
      PortCounts cable = host.port().growth();
      boolean tookTheLoad = usage.perSecond(usage.pdus()) >= NEARLY_ALL * work.statesPerSecond();
      return List.of(
          Row.atMost(
                  "100,000 rotating entities, 200,000 PDU/s: data to the host",
                  "Mbit/s",
                  cable.megabitsInPerSecond(),
                  300)
              .metOnlyIf(keptUp(host) && tookTheLoad),
          Row.plain(
              "To the host, beside the LAN",
              "packets/s",
              cable.packetsInPerSecond(),
              rig.lan().packetsInPerSecond()),
          Row.plain("From the host", "packets/s", cable.packetsOutPerSecond()),
          Row.atLeast(ProcessBench.ON_TIME, "%", usage.onTimePercent(), 100),
          ProcessBench.slowestHost("Frames at the host", Stream.of(host.process().growth())),
          ProcessBench.lostOnceSettled(usage),
          Row.plain("The box", ProcessBench.PERCENT, usage.cpuPercent()),
          Row.plain("Its C host", ProcessBench.PERCENT, host.process().growth().cpuPercent()));
    }
  }
}
