package dev.reckoner.sim.watch.monitor;

import dev.reckoner.math.Nanos;
import dev.reckoner.telemetry.Topic;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A fleet that a test gives messages to, at times in seconds from a made-up start. */
final class FedFleet {
  /** A whole number of every chart's steps. */
  static final double EPOCH = 1_800_000_000;

  final Fleet fleet;

  FedFleet(HistoryStore history, double timeS) {
    fleet = new Fleet(history, at(timeS));
  }

  static Moment at(double timeS) {
    return new Moment(Nanos.ofSeconds(timeS), EPOCH + timeS);
  }

  void publish(Topic topic, String box, String payload, double timeS) {
    fleet.accept(topic.of(box), payload.getBytes(StandardCharsets.UTF_8), at(timeS));
  }

  /** The fields are JSON with single quotes. */
  void telemetry(String box, String fields, double timeS) {
    publish(Topic.TELEMETRY, box, json(fields), timeS);
  }

  void event(String box, String fields, double timeS) {
    publish(Topic.EVENTS, box, json(fields), timeS);
  }

  private static String json(String fields) {
    return "{\"schema\":1," + fields.replace('\'', '"') + "}";
  }

  /** Every page's rows, the oldest first, each as its time, its box and its words. */
  List<String> rows(String box) {
    List<String> lines = new ArrayList<>();
    long beforeId = 0;
    HistoryStore.Page page;
    do {
      page = fleet.rows(box, beforeId);
      for (HistoryStore.Entry entry : page.rows()) {
        HistoryRow row = entry.row();
        String words = String.join(" ", row.box(), row.alarm(), row.state());
        lines.add(0, (Math.round(row.time() - EPOCH) + " " + words).replaceAll(" +", " "));
        beforeId = entry.id();
      }
    } while (page.more());
    return lines;
  }
}
