package dev.reckoner.sim.hostmodel;

import dev.reckoner.sim.report.Numbers;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Says in sentences whether the caps held, and what the box did for each host. */
final class Conclusion {
  /** A host's cap, and the most datagrams that it got in any one second. */
  record Cap(String host, int limit, int most) {
    boolean held() {
      return most <= limit;
    }

    double fullness() {
      return (double) most / limit;
    }

    String proof() {
      return String.format(
          Locale.ROOT,
          "%s got at most %,d packets in any one second, with a cap of %,d",
          host,
          most,
          limit);
    }
  }

  private Conclusion() {}

  /** One sentence on all the caps, beside the most that a host with no box got in a second. */
  static String of(List<Cap> caps, int mostWithNoBox) {
    List<Cap> broken = caps.stream().filter(cap -> !cap.held()).toList();
    if (!broken.isEmpty()) {
      return broken.stream()
          .map(Cap::proof)
          .collect(Collectors.joining("; ", "A cap did not hold: ", "."));
    }
    String noBox = String.format(Locale.ROOT, "a host with no box got up to %,d", mostWithNoBox);
    return switch (caps.size()) {
      case 0 -> "No host has a cap, and " + noBox + " packets in one second.";
      case 1 -> "The cap held: " + caps.get(0).proof() + ", where " + noBox + ".";
      default ->
          "%s caps held, even the fullest: %s, where %s."
              .formatted(
                  caps.size() == 2 ? "Both" : "All " + caps.size(),
                  Collections.max(caps, Comparator.comparingDouble(Cap::fullness)).proof(),
                  noBox);
    };
  }

  /** What a host gained and paid, beside one that has no box. */
  static String ofHost(ModelHost host, ModelHost noBox) {
    long without = Math.max(1, noBox.load().cablePackets().total());
    StringBuilder text =
        new StringBuilder(host.name())
            .append(" got ")
            .append(
                Numbers.brief(
                    Math.round(1000.0 * host.load().cablePackets().total() / without) / 10.0))
            .append("% as many packets as a host with no box");
    if (host.events().offered() > 0) {
      text.append(
          ", and " + host.events().delivered() + " of its " + host.events().offered() + " events");
    }
    if (Double.isFinite(host.accuracy().meanM())) {
      text.append(". Its mean error was " + Numbers.brief(host.accuracy().meanM()) + " m, against ")
          .append(Numbers.brief(noBox.accuracy().meanM()) + " m");
    }
    return text.append('.').toString();
  }
}
