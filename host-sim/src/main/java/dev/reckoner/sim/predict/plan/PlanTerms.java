package dev.reckoner.sim.predict.plan;

import dev.reckoner.sim.report.Term;
import java.util.List;
import java.util.Map;

/**
 * Puts the keys of a scenario and of its results into words. A key ends in its unit, if it has one.
 */
final class PlanTerms {
  private static final List<Map.Entry<String, String>> UNITS =
      List.of(
          Map.entry("_per_second", "a second"),
          Map.entry("_percent", "%"),
          Map.entry("_packets", "packets"),
          Map.entry("_bits", "bits"),
          Map.entry("_mbps", "Mbit/s"),
          Map.entry("_deg", "degrees"),
          Map.entry("_hz", "Hz"),
          Map.entry("_km", "km"),
          Map.entry("_us", "µs"),
          Map.entry("_ms", "ms"),
          Map.entry("_m", "m"),
          Map.entry("_s", "s"));

  /** The settings whose keys do not say enough. */
  private static final Map<String, Term> SETTINGS =
      Map.ofEntries(
          Map.entry("seconds", new Term("time measured", "s")),
          Map.entry("late_ms", new Term("delay that counts as late", "ms")),
          Map.entry("interim_s", new Term("time between interim results", "s")),
          Map.entry("position_m", new Term("position threshold", "m")),
          Map.entry("orientation_deg", new Term("orientation threshold", "degrees")),
          Map.entry("scale", new Term("scale of the thresholds", "")),
          Map.entry("per_simulator", new Term("entities in each simulator", "")),
          Map.entry("packet_bits", new Term("packet size", "bits")),
          Map.entry("low_mean_s", new Term("mean time at the low rate", "s")),
          Map.entry("high_mean_s", new Term("mean time at the high rate", "s")),
          Map.entry("propagation_us", new Term("propagation time", "µs")),
          Map.entry("ring_km", new Term("ring length", "km")),
          Map.entry("max_packets_per_second", new Term("limit", "packets/s")),
          Map.entry("layout", new Term("cable layout", "")),
          Map.entry("resend", new Term("resending of dropped PDUs", "")),
          Map.entry("reckoner", new Term("box", "")));

  /** The results whose keys do not say enough. */
  private static final Map<String, Term> FIGURES =
      Map.ofEntries(
          Map.entry("late_percent", new Term("PDUs late or lost", "%")),
          Map.entry("lost_percent", new Term("PDUs lost", "%")),
          Map.entry("saved_percent", new Term("PDUs saved", "%")),
          Map.entry("dropped_percent", new Term("packets dropped", "%")),
          Map.entry("unseen_percent", new Term("entities unseen", "%")),
          Map.entry("useful_percent", new Term("useful load", "%")),
          Map.entry("free_percent", new Term("free capacity", "%")),
          Map.entry("pdus_per_second", new Term("total rate", "PDU/s")),
          Map.entry("wakeups_per_second", new Term("wake-ups", "a second")),
          Map.entry("packets_per_second", new Term("mean rate", "packets/s")),
          Map.entry("peak_packets_per_second", new Term("peak rate", "packets/s")),
          Map.entry("lan_packets_per_second", new Term("LAN rate", "packets/s")));

  private static final String OF_HOST = "host_";

  private PlanTerms() {}

  /** {@code link.trunk.distance_km} is the "distance of link trunk", in km. */
  static Term ofSetting(String key) {
    String[] parts = key.split("\\.", -1);
    String last = parts[parts.length - 1];
    Term term = SETTINGS.getOrDefault(last, spelledOut(last));
    if (parts.length < 3) {
      return term;
    }
    String name = parts[1];
    if (!parts[0].equals("entities")) {
      String owner = parts[0].equals("site") ? "at site" : "of " + parts[0];
      return new Term(term.words() + " " + owner + " " + name, term.unit());
    }
    // A group that has no name is known by its number.
    String group = name.matches("\\d+") ? "entities in group " + name : name;
    return new Term((last.equals("count") ? "number" : term.words()) + " of " + group, term.unit());
  }

  /** {@code host_max_error_m} is the "worst host's largest error", in m. */
  static Term ofFigure(String key) {
    if (key.startsWith(OF_HOST)) {
      Term term = ofFigure(key.substring(OF_HOST.length()));
      return new Term("worst host's " + term.words(), term.unit());
    }
    Term term = FIGURES.getOrDefault(key, spelledOut(key));
    if (key.matches(".*(send|receive)_per_second")) {
      return new Term(term.words() + " rate", "PDU/s");
    }
    return new Term(
        term.words()
            .replace("max ", "largest ")
            .replace("p99 ", "99th-percentile ")
            .replace("pdus", "PDUs"),
        term.unit());
  }

  private static Term spelledOut(String key) {
    for (Map.Entry<String, String> unit : UNITS) {
      if (key.endsWith(unit.getKey())) {
        String words = key.substring(0, key.length() - unit.getKey().length());
        return new Term(words.replace('_', ' '), unit.getValue());
      }
    }
    return new Term(key.replace('_', ' '), "");
  }
}
