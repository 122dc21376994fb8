package dev.reckoner.sim.hostmodel;

import dev.reckoner.sim.report.HtmlReport;
import dev.reckoner.sim.report.Numbers;
import dev.reckoner.sim.report.Plot;
import dev.reckoner.sim.report.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The measurements at some hosts, as a table and as plots. */
public final class HostReport {
  /** What people are shown in place of the name of the host that has no box. */
  private static final String NO_BOX = "(no box)";

  private static final List<Double> PERCENTILES =
      List.of(50.0, 75.0, 90.0, 95.0, 99.0, 99.9, 100.0);

  public static final String METHOD =
      "Packets are those on a cable that carries 1,500 bytes in each, so a frame may take many. Peaks are rates over the busiest 200 ms, so they may be above a cap, which limits whole seconds. "
          + "Error is how far the host's entity is from each new report of it, "
          + "just before that report arrives. Entities is the share of those reports for which the host had the entity at all. "
          + "Delays run from the LAN to the host; a state that is no news may wait for a heartbeat.";

  private final Audience audience;
  private final List<ModelHost> hosts = new ArrayList<>();
  private final long durationNanos;

  /** Reports on the host with no box, and then on the given ones. */
  public HostReport(Audience audience, List<ModelHost> withBox, long durationNanos) {
    this.audience = audience;
    this.durationNanos = durationNanos;
    hosts.add(audience.direct());
    hosts.addAll(withBox);
  }

  private boolean hasBox(ModelHost host) {
    return !host.equals(audience.direct());
  }

  private String label(ModelHost host) {
    return hasBox(host) ? host.name() : NO_BOX;
  }

  public Table<ModelHost> table() {
    double durationS = durationNanos / 1e9;
    Table<ModelHost> table =
        byHost()
            .detail("with_box", this::hasBox)
            .column("feed", "Feed", host -> host instanceof FrameReadingHost ? "frames" : "DIS")
            .detail("duration_s", host -> durationS)
            .detail("packets", host -> host.load().messages().total())
            .detail("packets_per_second", host -> host.load().messages().total() / durationS)
            .detail("packets_per_second_peak", host -> host.load().messages().peakPerSecond())
            .detail("most_packets_in_one_second", HostReport::mostInOneSecond)
            .detail("cable_packets", host -> host.load().cablePackets().total())
            .column(
                "cable_packets_per_second",
                "Packets/s\nmean",
                host -> host.load().cablePackets().total() / durationS)
            .column(
                "cable_packets_per_second_peak",
                "\npeak",
                host -> host.load().cablePackets().peakPerSecond())
            .column(
                "wakeups_per_second",
                "Wake-ups/s\nmean",
                host -> host.load().wakeUps().total() / durationS)
            .column(
                "wakeups_per_second_peak", "\npeak", host -> host.load().wakeUps().peakPerSecond())
            .column(
                "kilobytes_per_second",
                "Data\nkB/s",
                host -> host.load().bytes() == 0 ? null : host.load().bytes() / 1e3 / durationS)
            .column("events_delivered", "Events\ngot", host -> host.events().delivered())
            .column("events_offered", "\noffered", host -> host.events().offered())
            .column("entities_percent", "Entities\n%", host -> host.accuracy().heldPercent())
            .column("error_mean_m", "Error m\nmean", host -> host.accuracy().meanM())
            .column("error_p99_m", "\n99%", host -> host.accuracy().percentileM(99))
            .column("error_max_m", "\nmax", host -> host.accuracy().maxM());
    DeliveryColumns.DELAYS.forEach(column -> table.detail(column.key(), column.cell()));
    DeliveryColumns.LOSSES.forEach(column -> table.detail(column.key(), column.cell()));
    return table
        .detail("max_packets_per_second", audience::capOf)
        .detail("cap_held", this::capHeld);
  }

  private Optional<Conclusion.Cap> cap(ModelHost host) {
    return Optional.ofNullable(audience.capOf(host))
        .map(limit -> new Conclusion.Cap(host.name(), limit, mostInOneSecond(host)));
  }

  private @Nullable Boolean capHeld(ModelHost host) {
    return cap(host).map(Conclusion.Cap::held).orElse(null);
  }

  private static int mostInOneSecond(ModelHost host) {
    return host.load().messages().mostInOneSecond();
  }

  private List<Conclusion.Cap> caps() {
    return hosts.stream().flatMap(host -> cap(host).stream()).toList();
  }

  /** One sentence on whether the caps held. */
  public String verdict() {
    return Conclusion.of(caps(), mostInOneSecond(audience.direct()));
  }

  /** A line on what the box did for each of its hosts. */
  public List<String> effects() {
    return hosts.stream()
        .filter(this::hasBox)
        .map(host -> Conclusion.ofHost(host, audience.direct()))
        .toList();
  }

  private Table<ModelHost> capTable() {
    return new Table<>(
            hosts.stream().filter(host -> !hasBox(host) || cap(host).isPresent()).toList())
        .keyColumn("host", "Host", this::label)
        .column("cap", "Cap\npackets/s", audience::capOf)
        .column("most", "Most in any\none second", HostReport::mostInOneSecond)
        .column("held", "Cap\nheld", this::capHeld);
  }

  /** The same figures for people, who cannot read them all on one line. */
  public List<Table<ModelHost>> tables() {
    List<Table<ModelHost>> tables =
        new ArrayList<>(List.of(table(), shown(DeliveryColumns.DELAYS)));
    if (!caps().isEmpty()) {
      tables.add(0, capTable());
    }
    if (hosts.stream().anyMatch(DeliveryColumns::hadVoiceOrThreats)) {
      tables.add(shown(DeliveryColumns.LOSSES));
    }
    return tables;
  }

  private Table<ModelHost> shown(List<DeliveryColumns.Column> columns) {
    Table<ModelHost> table = byHost();
    columns.forEach(column -> table.column(column.key(), column.heading(), column.cell()));
    return table;
  }

  private Table<ModelHost> byHost() {
    return new Table<>(hosts).keyColumn("host", "Host", this::label);
  }

  public HtmlReport addTo(HtmlReport report) {
    Plot packets = overTime("Packets on the cable", "a second").logIfWide();
    Plot wakeUps = overTime("Wake-ups", "a second").logIfWide();
    Plot error = overTime("Mean position error", "m").logIfWide();
    Plot held = overTime("Entities that the host has", "%");
    Plot spread =
        new Plot("Position error by percentile", "Percentile", "m")
            .logIfWide()
            .categories(PERCENTILES.stream().map(Numbers::brief).toList());
    for (ModelHost host : hosts) {
      Accuracy accuracy = host.accuracy();
      addRate(packets, host, host.load().cablePackets().series());
      addRate(wakeUps, host, host.load().wakeUps().series());
      addRatio(error, host, accuracy.errorSumM(), accuracy.held(), 1);
      addRatio(held, host, accuracy.held(), accuracy.reports(), 100);
      spread.line(label(host), PERCENTILES, PERCENTILES::indexOf, accuracy::percentileM);
    }
    tables().forEach(report::table);
    return report.paragraph(METHOD).plot(packets).plot(wakeUps).plot(error).plot(spread).plot(held);
  }

  private static Plot overTime(String title, String unit) {
    return new Plot(title, "Time, s", unit);
  }

  private void addRate(Plot plot, ModelHost host, Series series) {
    plot.line(
        label(host),
        series.bins(durationNanos),
        Series.Bin::startS,
        bin -> bin.sum() / bin.widthS());
  }

  private void addRatio(Plot plot, ModelHost host, Series above, Series below, double scale) {
    List<Series.Bin> tops = above.bins(durationNanos);
    List<Series.Bin> bottoms = below.bins(durationNanos);
    plot.line(
        label(host),
        IntStream.range(0, tops.size()).boxed().toList(),
        i -> tops.get(i).startS(),
        i -> scale * tops.get(i).sum() / bottoms.get(i).sum());
  }
}
