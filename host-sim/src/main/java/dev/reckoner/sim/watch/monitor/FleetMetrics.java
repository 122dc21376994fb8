package dev.reckoner.sim.watch.monitor;

import dev.reckoner.metrics.Figure;
import dev.reckoner.metrics.SenderFigure;
import dev.reckoner.telemetry.Alarm;
import dev.reckoner.telemetry.FigureGroup;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The fleet's figures for Prometheus. A box that is not live shows only as {@code up} = 0. */
final class FleetMetrics implements MultiCollector {
  private final Fleet fleet;
  private final BooleanSupplier connected;

  FleetMetrics(Fleet fleet, BooleanSupplier connected) {
    this.fleet = fleet;
    this.connected = connected;
  }

  @Override
  public MetricSnapshots collect() {
    Map<Labels, Double> up = new HashMap<>();
    Map<Labels, Double> sharedNames = new HashMap<>();
    Map<Labels, Double> alarms = new HashMap<>();
    Map<Labels, Map<String, Object>> boxes = new HashMap<>();
    Map<Labels, Map<String, Object>> hosts = new HashMap<>();
    Map<Labels, Map<String, Object>> senders = new HashMap<>();
    for (WatchedBox.View view : fleet.views(Moment.now())) {
      Labels box = Labels.of("box", view.name());
      up.put(box, view.health().isLive() ? 1.0 : 0);
      if (view.health().isLive()) {
        Reading reading = view.reading();
        sharedNames.put(box, view.sharedName() ? 1.0 : 0);
        boxes.put(box, reading.box());
        Stream.of(Alarm.values()).forEach(alarm -> alarms.put(box.add("alarm", alarm.key()), 0.0));
        reading.alarms().forEach(alarm -> alarms.put(box.add("alarm", alarm), 1.0));
        reading.hosts().forEach((name, host) -> hosts.put(box.add("host", name), host));
        reading.senders().forEach(sender -> senders.put(senderLabels(box, sender), sender));
      }
    }
    List<MetricSnapshot> metrics = new ArrayList<>();
    metrics.add(gauge("reckoner_up", "1 while the box's telemetry is arriving", up));
    metrics.add(
        gauge("reckoner_shared_name", "1 while two boxes publish under the name", sharedNames));
    metrics.add(gauge("reckoner_alarm", "1 while the alarm stands", alarms));
    metrics.add(
        gauge(
            "reckoner_monitor_connected",
            "1 while the monitor is connected to the broker",
            Map.of(Labels.EMPTY, connected.getAsBoolean() ? 1.0 : 0)));
    addFigures(metrics, "reckoner_", FigureGroup.BOX, boxes);
    addFigures(metrics, "reckoner_host_", FigureGroup.HOST, hosts);
    addFigures(metrics, "reckoner_sender_", FigureGroup.SENDER, senders);
    return new MetricSnapshots(metrics);
  }

  /** A sender's rank changes, so its series is named by who it is. */
  private static Labels senderLabels(Labels box, Map<String, Object> sender) {
    return box.add("exercise", Reading.text(sender, SenderFigure.EXERCISE))
        .add("sender", Reading.text(sender, SenderFigure.ID));
  }

  private static void addFigures(
      List<MetricSnapshot> metrics,
      String prefix,
      FigureGroup group,
      Map<Labels, Map<String, Object>> members) {
    // The writer sorts each metric's points, which is quick if they are in order already.
    Map<Labels, Map<String, Object>> sorted = new TreeMap<>(members);
    for (Figure figure : group.figures()) {
      String key = figure.key();
      Map<Labels, Double> values = new LinkedHashMap<>();
      sorted.forEach(
          (labels, figures) -> {
            if (figures.get(key) instanceof Number number) {
              values.put(labels, number.doubleValue());
            }
          });
      if (!values.isEmpty()) {
        metrics.add(
            figure.kind() == Figure.Kind.TOTAL
                ? counter(prefix + key, figure.help(), values)
                : gauge(prefix + key, figure.help(), values));
      }
    }
  }

  private static MetricSnapshot gauge(String name, String help, Map<Labels, Double> values) {
    GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(help);
    values.forEach(
        (labels, value) ->
            gauge.dataPoint(new GaugeSnapshot.GaugeDataPointSnapshot(value, labels, null)));
    return gauge.build();
  }

  private static MetricSnapshot counter(String name, String help, Map<Labels, Double> values) {
    CounterSnapshot.Builder counter = CounterSnapshot.builder().name(name).help(help);
    values.forEach(
        (labels, value) ->
            counter.dataPoint(
                new CounterSnapshot.CounterDataPointSnapshot(value, labels, null, 0)));
    return counter.build();
  }
}
